package document

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"
)

// withTagsAsHTML rewrites the tags of MDX that CommonMark would take for text. It keeps the number of lines.
func withTagsAsHTML(source string) string {
	w := rewriter{source: source}
	at, fence := 0, ""
	for line := range strings.Lines(source) {
		start := at
		at += len(line)
		content := strings.TrimSpace(line)
		marks := content[:len(content)-len(strings.TrimLeft(content, "`~"))]
		if len(marks) >= len("```") && strings.HasPrefix(marks, fence) {
			fence = pick(fence == "", marks, "")
		}
		inCode := false
		for i := max(start, w.done); i < at && fence == ""; i++ {
			inCode = inCode != (source[i] == '`')
			if inCode || source[i] != '<' || i+1 == len(source) || source[i+1] < 'a' || source[i+1] > 'z' {
				continue
			}
			tag := source[i : i+componentLength(source[i:])]
			if strings.Contains(tag, "=") && !strings.Contains(tag, "\n\n") {
				w.replace(i, i+len(tag), tagAsHTML(tag))
				i += len(tag) - 1
			}
		}
	}
	return w.result()
}

// tagAsHTML puts code in braces between quotation marks. It moves up a ">" that starts a line, and would start a quotation.
func tagAsHTML(tag string) string {
	var out []byte
	braces, quoted := 0, false
	for _, c := range []byte(tag[:len(tag)-len(">")]) {
		switch {
		case c == '"' && braces == 0:
			quoted = !quoted
		case quoted:
		case c == '{':
			braces++
			if braces == 1 && !strings.HasSuffix(asString(out), "=") { // as in {...props}
				out = append(out, "props="...)
			}
			if braces == 1 {
				out = append(out, '"')
			}
		case c == '}':
			braces--
			if braces == 0 {
				out, c = append(out, c), '"'
			}
		case braces > 0 && (c == '"' || c == '>'):
			c = '\''
		}
		out = append(out, c)
	}
	inner := strings.TrimRight(asString(out), " \t\n")
	return inner + ">" + asString(out[len(inner):])
}

// fromJSX rewrites className and style={{display: 'none'}}, which HTML parts at its spaces.
func fromJSX(attributes []html.Attribute) []html.Attribute {
	for i, a := range attributes {
		if a.Key == "classname" {
			attributes[i].Key = "class"
		}
		if a.Key != "style" || !strings.HasPrefix(a.Val, "{{") {
			continue
		}
		for _, piece := range attributes[i+1:] {
			a.Val += piece.Key
		}
		attributes[i].Val = strings.NewReplacer("{", "", "}", ";", ",", ";", "'", "", `"`, "").Replace(a.Val)
	}
	return attributes
}

// codeOfMDX measures a component's tag or an expression in braces. What an expression
// shows is known only if it is a string; U+FFFD marks the gap that any other leaves.
func codeOfMDX(line string) (length int, shown string) {
	name := strings.TrimPrefix(line[1:], "/")
	if line[0] == '<' && unicode.IsUpper(initialRune(name)) {
		return componentLength(line), ""
	}
	if line[0] != '{' {
		return 0, ""
	}
	depth := 0
	for i, c := range []byte(line) {
		depth += oneIf(c == '{') - oneIf(c == '}')
		if depth > 0 {
			continue
		}
		code := strings.TrimSpace(line[1:i])
		if len(code) >= len(`""`) && strings.ContainsAny(code[:1], `"'`) && strings.IndexByte(code[1:], code[0]) == len(code)-len(`""`) {
			return i + 1, code[1 : len(code)-1]
		}
		return i + 1, "\ufffd"
	}
	return 0, ""
}
