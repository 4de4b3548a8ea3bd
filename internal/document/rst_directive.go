package document

import (
	"math"
	"strconv"
	"strings"
)

// directive is ".. name:: argument", with its options and its content.
type directive struct {
	name, argument string
	options        map[string]string
	content        []rstLine
}

// explicitMarkup writes a block that starts with "..". Comments, link targets
// and the definitions of substitutions are not seen.
func (r *rstReader) explicitMarkup(block []rstLine, at textPlace) {
	text := strings.TrimSpace(block[0].text[len(".."):])
	if label, _, found := strings.Cut(text+" ", "] "); found && text[0] == '[' && !strings.Contains(label, " ") {
		r.body(withoutMarker(block, len(block[0].text)-len(text)+len(label)+len("]")), textPlace{kind: Note})
		return
	}
	name, argument, found := strings.Cut(text, "::")
	name = strings.TrimSuffix(name, " ")
	if !found || name == "" || !isASCIILetter(name[0]) || strings.Contains(name, " ") || argument != "" && argument[0] != ' ' {
		return
	}
	name = strings.ToLower(name[strings.LastIndexByte(name, ':')+1:]) // without a domain such as "py:"
	if isAdmonition(name) {
		block = withoutMarker(block, len(block[0].text)-len(argument))
		if block[0].text == "" {
			_, block = cutOptions(block[1:])
		}
		r.body(block, at)
		return
	}
	d := directive{name: name, argument: strings.TrimSpace(argument)}
	d.options, d.content = cutOptions(block[1:])
	r.directive(d, block[0], at)
}

// isAdmonition knows the directives whose text may start on their first line.
func isAdmonition(name string) bool {
	switch name {
	case "note", "warning", "tip", "hint", "important", "caution", "danger", "error", "attention", "seealso", "epigraph", "highlights", "pull-quote":
		return true
	}
	return false
}

func cutOptions(lines []rstLine) (options map[string]string, rest []rstLine) {
	for len(lines) > 0 && fieldMarkerLength(lines[0].text) > 0 {
		length := fieldMarkerLength(lines[0].text)
		options = withEntry(options, lines[0].text[1:length-1], strings.TrimSpace(lines[0].text[length:]))
		following := lines[1:untilBlankOrLevel(lines)]
		lines = lines[1+len(following):]
	}
	return options, lines
}

// untilBlankOrLevel counts the first line and those directly under it that are indented further.
func untilBlankOrLevel(lines []rstLine) int {
	length := 1
	for length < len(lines) && lines[length].text != "" && lines[length].indent > lines[0].indent {
		length++
	}
	return length
}

func (r *rstReader) directive(d directive, first rstLine, at textPlace) {
	if d.name == "include" || d.name == "literalinclude" || d.name == "csv-table" && d.options["file"] != "" {
		r.included++
	}
	if isUnseenDirective(d.name) || d.name == "only" && d.argument == "comment" || (d.name == "container" || d.name == "rst-class") && hasUnseenClass(d.argument, false) {
		return
	}
	if isVersionNote(d.name) {
		first.text = versionNote(d.name, strings.TrimSpace(d.argument+" "+joinRSTLines(d.content[:leadingText(d.content)])))
		r.prose([]rstLine{first}, at)
		r.body(d.content[leadingText(d.content):], at)
		return
	}
	switch d.name {
	case "code", "code-block", "sourcecode", "parsed-literal", "doctest", "testcode", "testoutput", "math", "productionlist", "ipython", "prompt", "example", "run":
		if d.name == "math" {
			r.code(d.argument)
		}
		r.literal(d.content)
	case "figure":
		r.body(d.content, textPlace{kind: Caption})
	case "table", "list-table", "csv-table":
		r.add(Caption, r.plainText(d.argument))
		r.tableDirective(d, at)
	case "only", "container", "compound", "glossary", "hlist", "rst-class", "cssclass", "tabs", "tab-set", "grid":
		r.body(d.content, at)
	default: // it describes something, such as a function, an option or a variable of the environment
		r.term(pick(strings.ContainsRune(d.argument, '`'), r.plainText(d.argument), d.argument), at)
		r.body(d.content, pick(d.argument == "", at, at.inItem()))
	}
}

func isUnseenDirective(name string) bool {
	switch name {
	case "toctree", "contents", "index", "include", "literalinclude", "image", "raw", "meta", "highlight", "role", "default-role", "sectnum", "todo", "comment",
		"module", "currentmodule", "program", "testsetup", "testcleanup", "autosummary", "tabularcolumns", "graphviz", "digraph", "mermaid", "ifconfig",
		"sectionauthor", "moduleauthor", "codeauthor", "header", "footer", "title":
		return true
	}
	return false
}

func isVersionNote(name string) bool {
	return name == "versionadded" || name == "versionchanged" || name == "versionremoved" || name == "deprecated"
}

// versionNote starts a note with the words that Sphinx gives it, since it is untrue without them.
func versionNote(name, text string) string {
	label := "Deprecated since"
	change, found := strings.CutPrefix(name, "version")
	if found {
		label = strings.ToUpper(change[:1]) + change[1:] + " in"
	}
	end := strings.IndexAny(text, " \n")
	if end < 0 {
		return label + " version " + text + "."
	}
	return label + " version " + text[:end] + ": " + strings.TrimSpace(text[end:])
}

// leadingText counts the lines to the end of the first paragraph, if that is plain text.
func leadingText(lines []rstLine) int {
	blank := indentedAfter(lines, math.MaxInt)
	length := untilBlank(lines[blank:])
	if length == 0 || listMarker(lines[blank:]) > 0 || strings.HasSuffix(lines[blank+length-1].text, "::") {
		return 0
	}
	return blank + length
}

// substitutionsIn gives the text of each "|name|" that stands for text. A picture gives "".
func substitutionsIn(lines []rstLine) (substitutions map[string]string) {
	const longest = 200 // bytes, so that a few lines cannot grow without limit
	for i, line := range lines {
		definition, found := strings.CutPrefix(line.text, ".. |")
		if !found {
			continue
		}
		name, definition, _ := strings.Cut(definition, "|")
		kind, text, _ := strings.Cut(definition, "::")
		switch strings.TrimSpace(kind) {
		case "replace":
			for next := i + 1; next < len(lines) && len(text) < longest && lines[next].text != "" && lines[next].indent > line.indent; next++ {
				text += " " + lines[next].text
			}
		case "unicode":
			text = charactersOf(text)
		default:
			text = ""
		}
		if len(text) <= 2*longest {
			substitutions = withEntry(substitutions, name, strings.TrimSpace(text))
		}
	}
	return substitutions
}

// charactersOf reads codes such as "U+00B5" and "0xA9", which a comment may follow.
func charactersOf(codes string) string {
	codes, _, _ = strings.Cut(codes, " .. ")
	var characters []rune
	for code := range strings.FieldsSeq(codes) {
		digits := strings.TrimLeft(strings.TrimPrefix(strings.TrimSuffix(code, ";"), "0x"), `Uu+\x&#`)
		number, err := strconv.ParseInt(digits, pick(digits == code, 10, 16), 32)
		if err == nil {
			characters = append(characters, rune(number))
		}
	}
	return string(characters)
}
