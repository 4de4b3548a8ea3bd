package document

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// builder assembles the document of a format with markup. Within a block, each
// run of white space becomes one space; blocks are parted by a blank line.
// A line end stays only before what may be a speaker's name.
type builder struct {
	text   []byte
	blocks []Block
	marks  []mark

	speakers []string
	turns    turnColumns
	notes    []string
	included int   // files that the document takes in, which are not opened
	speaker  int32 // of the blocks that are opened next
	level    uint8 // of the next block that is opened

	open       bool // the last block is still being written
	spaceDue   bool
	lineEnded  bool // what was written last ended a line of the source
	isMessage  bool // the open block starts with a name and a time, so it keeps its lines
	marksItems bool // the reader calls startItem
	itemDue    bool // the next block is the first of an item
	markDue    bool
	origin     mark
}

// from gives the origin of whatever is written next.
func (b *builder) from(line, place int) {
	if origin := (mark{line: int32(line), place: int32(place)}); origin != b.origin || b.marks == nil {
		b.origin, b.markDue = origin, true
	}
}

// write adds to the open block, or opens one of the given kind.
func (b *builder) write(kind Kind, text string) {
	text, _ = clean(text)
	trimmed := strings.TrimSpace(text)
	if text != "" && text[0] <= ' ' {
		b.spaceDue = true
	}
	if trimmed == "" {
		return
	}
	switch {
	case !b.open:
		b.begin(kind)
	case b.lineEnded && isProse(kind) && (b.inMessage() || needsOwnLine(trimmed)):
		b.text = append(b.text, '\n')
	case b.spaceDue:
		b.text = append(b.text, ' ')
	case trimmed[0] >= firstCombiningByte:
		trimmed = b.composeAcross(trimmed)
	}
	b.placeMark()
	b.text = appendFolded(b.text, trimmed)
	b.blocks[len(b.blocks)-1].End = int32(len(b.text))
	b.spaceDue, b.lineEnded = text[len(text)-1] <= ' ', text[len(text)-1] == '\n'
}

func (b *builder) begin(kind Kind) {
	if len(b.text) > 0 {
		b.text = append(b.text, "\n\n"...)
	}
	b.blocks = append(b.blocks, Block{Start: int32(len(b.text)), Speaker: b.speaker, Kind: kind, Level: b.level, laterInItem: kind == Item && b.marksItems && !b.itemDue})
	b.itemDue = false
	b.open, b.isMessage, b.level = true, false, 0
}

// startItem says that the next block is the first of a list's item.
func (b *builder) startItem() { b.marksItems, b.itemDue = true, true }

// inMessage reports whether the open block is a message of a chat. It is called at the end of each line.
func (b *builder) inMessage() bool {
	last := b.text[len(b.text)-1]
	if !b.isMessage && (isDigit(last) || last == 'M' || last == 'm' || last == ']' || last == ')') {
		b.isMessage = isNameAndTime(asString(b.text[b.blocks[len(b.blocks)-1].Start:]))
	}
	return b.isMessage
}

func (b *builder) placeMark() {
	if b.markDue {
		b.marks = append(b.marks, mark{int32(len(b.text)), b.origin.line, b.origin.place})
		b.markDue = false
	}
}

// firstCombiningByte starts U+0300 in UTF-8.
const firstCombiningByte = 0xcc

// composeAcross moves the accents at the start of text onto the letter that was
// written last, and returns the rest.
func (b *builder) composeAcross(text string) string {
	accents := norm.NFC.FirstBoundaryInString(text)
	if accents < 0 {
		accents = len(text)
	}
	b.text = norm.NFC.AppendString(b.text, text[:accents])
	return text[accents:]
}

// appendFolded copies clean text and makes each run of white space one space.
func appendFolded(out []byte, text string) []byte {
	copied := 0
	for i := 0; i < len(text); i++ {
		for ; i+8 <= len(text); i += 7 { // the words overlap, so no pair of bytes is missed
			word := binary.LittleEndian.Uint64(asBytes(text[i:]))
			control, blank := ^(word | (word&^highs + (0x80-' ')*ones)), ^(word | (word&^highs + (0x80-'!')*ones))
			if (control|blank&(blank>>8))&highs != 0 {
				break
			}
		}
		if text[i] < ' ' || text[i] == ' ' && i+1 < len(text) && text[i+1] <= ' ' {
			out = append(append(out, text[copied:i]...), ' ')
			for i+1 < len(text) && text[i+1] <= ' ' {
				i++
			}
			copied = i + 1
		}
	}
	return append(out, text[copied:]...)
}

// notef records something that could not be used.
func (b *builder) notef(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}

// noteCount records how many things could not be used, unless there were none.
func (b *builder) noteCount(count int, one, several string) {
	b.notes = appendCount(b.notes, count, one, several)
}

func appendCount(notes []string, count int, one, several string) []string {
	if count == 0 {
		return notes
	}
	return append(notes, countedNote(count, one, several))
}

func countedNote(count int, one, several string) string {
	return fmt.Sprintf("%d %s", count, pick(count == 1, one, several))
}

// end closes the open block, if there is one.
func (b *builder) end() { b.open = false }

// add writes a whole block.
func (b *builder) add(kind Kind, text string) {
	b.end()
	b.write(kind, text)
	b.end()
}

// addAt writes a whole block that has a level.
func (b *builder) addAt(kind Kind, level int, text string) {
	b.level = levelOf(level)
	b.add(kind, text)
	b.level = 0
}

func levelOf(depth int) uint8 { return uint8(min(max(depth, 0), math.MaxUint8)) }

// heading writes a heading, whose rank counts from 1.
func (b *builder) heading(rank int, text string) { b.addAt(Heading, rank, text) }

// code writes a block that keeps its lines and their indentation.
func (b *builder) code(text string) {
	text, _ = clean(text)
	text = strings.TrimRight(text, " \t\n")
	blank := len(text) - len(strings.TrimLeft(text, " \t\n"))
	text = text[strings.LastIndexByte(text[:blank], '\n')+1:]
	b.end()
	if text == "" {
		return
	}
	b.level = 0
	b.begin(Code)
	b.placeMark()
	b.text = append(b.text, text...)
	b.blocks[len(b.blocks)-1].End = int32(len(b.text))
	b.end()
}

// The levels of a table's rows.
const (
	headerRowLevel = 1
	bodyRowLevel   = 2
)

// row writes a row of a table. An empty cell keeps its place, unless it is at the end.
func (b *builder) row(cells []string, isHeader bool) {
	for len(cells) > 0 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	level := bodyRowLevel
	if isHeader {
		level = headerRowLevel
	}
	b.addAt(Table, level, strings.Join(cells, " | "))
}

func (b *builder) document(places placeKind) *Document {
	return &Document{Text: asString(b.text), Blocks: b.blocks, Speakers: b.speakers, Notes: b.notes, marks: b.marks, places: places}
}

// endsClause reports whether the text so far ends as a sentence or a label does.
func (b *builder) endsClause() bool { return endsClause(asString(b.text)) }

func endsClause(text string) bool { return endsInStop(text) || strings.HasSuffix(text, ":") }

func endsInStop(text string) bool {
	return strings.ContainsRune(`.!?"”»…。！？।؟`, finalRune(text))
}
