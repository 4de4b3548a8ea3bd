package document

import (
	"fmt"
	"strings"
	"testing"
)

func readPages(t *testing.T, pages ...string) *Document {
	t.Helper()
	return mustRead(t, "a.pdf", pdfOf("", nil, pages...), Options{})
}

// prose is a paragraph of two full lines and a short one.
func prose(y int) string {
	return set("R", 10, 72, y, "The harbour board met on Monday and agreed to mend the north pier before the winter",
		"storms, since the divers had found that more than half of the piles were cracked below", "the water line.")
}

const proseBlock = "P The harbour board met on Monday and agreed to mend the north pier before the winter " +
	"storms, since the divers had found that more than half of the piles were cracked below the water line."

func TestPDFOutline(t *testing.T) {
	first := set("R", 17, 200, 720, "The Harbour:", "A Short History") + set("R", 12, 230, 670, "Ana Berg") + set("R", 12, 230, 645, "May 2020") +
		set("B", 14, 72, 610, "1 Piers") + prose(590) + set("R", 10, 72, 540, "1.1 The north pier") + prose(520) +
		"BT /B 9 Tf 72 470 Td (1.2. Who pays for all of the work on the piers.) Tj /R 10 Tf ( The town does, and the board of the) Tj ET " +
		set("R", 10, 72, 458, "Harbour Trust does not.") + set("B", 12, 230, 420, "Ships by year") + set("R", 7, 230, 400, "1990")
	second := set("B", 24, 72, 700, "Appendix") + prose(660) + set("R", 10, 72, 600, "2.1 The tenant pays the rent.") + set("R", 10, 72, 570, "2.2 The owner mends the roof; and")
	d := readPages(t, first, second)
	wantBlocks(t, d, "H The Harbour: A Short History", "N Ana Berg", "N May 2020", "H 1 Piers", proseBlock, "H 1.1 The north pier", proseBlock,
		"H 1.2. Who pays for all of the work on the piers", "P The town does, and the board of the Harbour Trust does not.", "N Ships by year", "N 1990",
		"H Appendix", proseBlock, "P 2.1 The tenant pays the rent.", "P 2.2 The owner mends the roof; and")
	wantLevels(t, d, 1, 0, 0, 3, 0, 4, 0, 4, 0, 0, 0, 2, 0, 0, 0)
}

func TestPDFContentsAreNoProse(t *testing.T) {
	d := readPages(t, set("B", 10, 72, 700, "1 Piers")+set("R", 10, 72, 680, "1.1 The north pier . . . . . . . . 2",
		"1.2 Why the board did not mend the south pier in", "the spring . . . . . . . . . . . 3")+prose(600))
	wantBlocks(t, d, "N 1 Piers", "T 1.1 The north pier . . . . . . . . 2", "N 1.2 Why the board did not mend the south pier in", "T the spring . . . . . . . . . . . 3", proseBlock)
}

func TestPDFHeaderThatTouchesTheText(t *testing.T) {
	var pages []string
	for i, text := range []string{"The board met on Monday and agreed to mend the", "north pier before the storms, since half of the", "piles were cracked below the water line."} {
		pages = append(pages, set("R", 10, 72, 760, fmt.Sprint("Harbour report, page ", i+1), text))
	}
	wantBlocks(t, readPages(t, pages...), "P The board met on Monday and agreed to mend the north pier before the storms, since half of the piles were cracked below the water line.")
}

func TestPDFTightListWithTags(t *testing.T) {
	texts := []string{"sails to all the ports on the list, even those that the", "master has closed for the winter, and waits there", "takes as many cars on board as the lower deck can",
		"hold without a risk to the passengers or the crew", "stops the engine and lets the ship drift with the tide", "until the pilot comes on board at the outer buoy"}
	content := set("R", 10, 172, 700, texts...) + set("R", 10, 72, 700, "all") + set("R", 10, 72, 676, "cars") + set("R", 10, 72, 652, "stop engine at once")
	text := mustRead(t, "a.pdf", pdfOf("", nil, content), Options{}).Text
	want := "all " + texts[0] + " " + texts[1] + "\n\ncars " + texts[2] + " " + texts[3] + "\n\nstop engine at once " + texts[4] + " " + texts[5]
	if strings.ReplaceAll(text, " |", "") != want {
		t.Errorf("got %q", text)
	}
}

func TestPDFSmallJustifiedTypeWithWideLeading(t *testing.T) {
	const line = "The board of the harbour has at last agreed with the"
	content := set("R", 8, 72, 700, line) + set("R", 8, 72, 687, "Trust on the fares.")
	wantBlocks(t, readPages(t, content, prose(500)), "P "+line+" Trust on the fares.", proseBlock)
}

func TestPDFBarOverALetter(t *testing.T) {
	line := set("M", 10, 72, 700, "The mean x is small.")
	const bar = " 126 705.5 6 .4 re f "
	for content, want := range map[string]string{
		bar + line:                     "x\u0304",
		line + bar:                     "x\u0304",
		line + " 126 698.5 6 .4 re f":  "x", // underlined
		line + " 72 708 120 .4 re f":   "x", // the edge of a table
		line + " 126 710.5 6 .4 re f ": "x", // under a letter of the line above
	} {
		wantBlocks(t, readPages(t, content+" "+prose(600)), "X The mean "+want+" is small.", proseBlock)
	}
}

func TestPDFTextUnderAnImage(t *testing.T) {
	words := set("R", 10, 72, 600, "Secret words.")
	const bar, picture = " q 33 0 0 11 70 597 cm /Im Do Q ", " q 200 0 0 100 60 550 cm /Im Do Q "
	for _, c := range []struct{ name, image, content, want string }{
		{"a bar", "", words + bar, "█ words."},
		{"a picture", "", words + picture, ""},
		{"a large picture", "", words + " q 612 0 0 400 0 220 cm /Im Do Q ", ""},
		{"an inline bar", "", words + " q 33 0 0 11 70 597 cm BI /W 1 ID x EI Q ", "█ words."},
		{"a mask that hides nothing", "/SMask 4 0 R", words + bar, "█ words."},
		{"a mask with holes", "/SMask 5 0 R", words + picture, "Secret words."},
		{"a stencil", "/ImageMask true", words + picture, "Secret words."},
		{"a faded picture", "", words + "/Half gs" + picture, "Secret words."},
		{"text on the picture", "", picture + words, "Secret words."},
	} {
		objects := []string{pdfStream("/Subtype/Image"+c.image, "x"), pdfStream("", "\xff\xff"), pdfStream("", "\xff\x80")}
		file := pdfOf("/XObject<</Im 3 0 R>>/ExtGState<</Half<</ca 0.5>>>>", objects, set("R", 10, 72, 700, "The ferry sailed at noon today.")+c.content)
		got := mustRead(t, "a.pdf", file, Options{}).Text
		if got != strings.TrimSpace("The ferry sailed at noon today.\n\n"+c.want) {
			t.Errorf("%s gave %q", c.name, got)
		}
	}
	scan := wholePageImage + "3 Tr " + words
	wantBlocks(t, mustRead(t, "a.pdf", pdfWithImage(scan+bar, scan+"70 597 33 11 re f", words+wholePageImage+bar), Options{}), "P █ words.", "P █ words.", "P █ words.")
}

func TestPDFWordBrokenInCapitals(t *testing.T) {
	wantBlocks(t, readPages(t, set("R", 10, 72, 700, "ALL WARRANTIES FOR THE FERRY ARE DIS-", "CLAIMED BY ITS OWNER.")), "P ALL WARRANTIES FOR THE FERRY ARE DISCLAIMED BY ITS OWNER.")
}

func TestPDFLabelThatRunsIntoItsText(t *testing.T) {
	inBold := func(y int, label, rest string) string {
		return fmt.Sprintf("BT /B 10 Tf 72 %d Td (%s) Tj /R 10 Tf ( %s) Tj ET\n", y, label, rest)
	}
	content := prose(700) + inBold(640, "Impact", "The pier may fall.") + inBold(610, "Selkie", "sails at noon.") +
		set("R", 10, 72, 580, "berths") + set("R", 10, 130, 580, "Returns a list of berths.") +
		set("B", 10, 72, 550, "Abstract") + set("R", 10, 72, 538, "tide draws the tables.")
	wantTurns(t, readPages(t, content), "|"+strings.TrimPrefix(proseBlock, "P "),
		"#|Impact", "|The pier may fall.", "|Selkie sails at noon.", "#|berths", "|Returns a list of berths.", "#|Abstract", "|tide draws the tables.")
}
