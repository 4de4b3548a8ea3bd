package document

import (
	"cmp"
	"context"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"dppsum/internal/document/notation"
)

// This file writes equations on one line: MathML, and the OMML of Word and PowerPoint.

// mathML writes the equation that an element holds.
func mathML(n *html.Node) string {
	if n.Type == html.TextNode {
		return strings.Map(withoutInvisibleOperator, strings.Trim(n.Data, " \t\r\n"))
	}
	var parts []string
	for child := range n.ChildNodes() {
		if child.Type == html.ElementNode || child.Type == html.TextNode && strings.TrimSpace(child.Data) != "" {
			parts = append(parts, mathML(child))
		}
	}
	all := parts
	parts = append(parts, "", "", "") // a damaged equation may lack some
	switch name := n.Data[strings.IndexByte(n.Data, ':')+1:]; name {
	case "annotation", "annotation-xml", "mphantom":
		return ""
	case "semantics", "maction":
		return parts[0]
	case "mfrac":
		return fraction(parts[0], parts[1], strings.Trim(attribute(n, "linethickness"), "0.ptxem") != "" || attribute(n, "linethickness") == "")
	case "msup", "mover":
		if name == "mover" && parts[1] != "" && strings.Contains("¯‾―_\u0304\u0305", parts[1]) {
			return enclosed(parts[0]) + "\u0304"
		}
		return withScripts(parts[0], "", parts[1])
	case "msub", "munder", "msubsup", "munderover":
		return withScripts(parts[0], parts[1], parts[2])
	case "mmultiscripts":
		return withScripts("", parts[len(all)-min(2, len(all))], parts[len(all)-min(1, len(all))]) + parts[0]
	case "msqrt":
		return root("", joinTerms(all))
	case "mroot":
		return root(parts[1], parts[0])
	case "mfenced":
		return cmp.Or(attribute(n, "open"), "(") + strings.Join(all, ", ") + cmp.Or(attribute(n, "close"), ")")
	case "mtable":
		return strings.Join(all, "; ")
	case "mtr":
		return strings.Join(all, " ")
	case "mspace":
		return " "
	}
	return joinTerms(all)
}

// equationIn writes the first equation in some XML, and gives "" if there is none.
func equationIn(ctx context.Context, source string) string {
	if !strings.Contains(source, "<math") {
		return ""
	}
	page, err := parseHTML(ctx, strings.NewReplacer("<math:", "<", "</math:", "</").Replace(source))
	if err != nil || firstInside(page, atom.Math) == nil {
		return ""
	}
	return mathML(firstInside(page, atom.Math))
}

// withoutInvisibleOperator drops the characters that stand for "applied to" and "times".
func withoutInvisibleOperator(r rune) rune {
	if r >= '\u2061' && r <= '\u2064' {
		return -1
	}
	return r
}

// officeMath writes the equation that the cursor's element holds.
func officeMath(c *xmlCursor) string {
	element := c.name
	var terms []string
	var named map[string]string // the parts that have a role, and the element's properties
	for name := range c.children() {
		switch {
		case name == "t":
			terms = append(terms, c.ownText())
		case name == "del" || name == "moveFrom" || name == "rPr":
		case strings.HasSuffix(name, "Pr"):
			for property := range c.children() {
				named = withEntry(named, property, c.attribute("val"))
			}
		case name == "num" || name == "den" || name == "sub" || name == "sup" || name == "deg" || name == "lim":
			named = withEntry(named, name, officeMath(c))
		default:
			terms = append(terms, officeMath(c))
		}
	}
	return officeTerm(element, terms, named)
}

func officeTerm(element string, terms []string, named map[string]string) string {
	property := func(name, usual string) string {
		value, isSet := named[name]
		if !isSet {
			return usual
		}
		return value
	}
	switch element {
	case "f":
		return fraction(named["num"], named["den"], named["type"] != "noBar")
	case "sSup", "sSub", "sSubSup":
		return withScripts(joinTerms(terms), named["sub"], named["sup"])
	case "sPre":
		return withScripts("", named["sub"], named["sup"]) + joinTerms(terms)
	case "limLow":
		return withScripts(joinTerms(terms), named["lim"], "")
	case "limUpp":
		return withScripts(joinTerms(terms), "", named["lim"])
	case "acc":
		return joinTerms(terms) + property("chr", "\u0302")
	case "bar":
		return enclosed(joinTerms(terms)) + "\u0305"
	case "rad":
		return root(named["deg"], joinTerms(terms))
	case "nary":
		return withScripts(property("chr", "∫"), named["sub"], named["sup"]) + " " + joinTerms(terms)
	case "d":
		return property("begChr", "(") + strings.Join(terms, property("sepChr", "|")) + property("endChr", ")")
	case "m", "eqArr", "oMathPara":
		return strings.Join(terms, "; ")
	case "mr", "func":
		return strings.Join(terms, " ")
	}
	return joinRuns(terms)
}

// termEnd closes a term that the next one must not run into: "1/2 x" is not "1/2x".
const termEnd = " "

func fraction(numerator, denominator string, hasBar bool) string {
	if !hasBar {
		return numerator + "; " + denominator // a binomial coefficient
	}
	return termEnd + enclosed(numerator) + "/" + enclosed(denominator) + termEnd
}

func root(degree, radicand string) string {
	if degree != "" {
		return "(" + strings.TrimSpace(radicand) + ")^(1/" + enclosed(degree) + ")"
	}
	return "√" + enclosed(radicand) + termEnd
}

func withScripts(base, below, above string) string {
	base, below, above = enclosed(base), strings.TrimSpace(below), strings.TrimSpace(above)
	// After a variable, raised text is an exponent and never the mark of a note.
	power := notation.Raised("x", above)
	isSign := strings.Trim(above, "′″‴'*∗†°˙¨¯→^~") == "" // is raised by nature
	if !isSign && (power == "" || power == above || strings.Contains(above, "/")) {
		power = "^" + enclosed(above)
	}
	scripts := notation.Lowered(below) + power
	if strings.ContainsAny(scripts, "_^") {
		scripts += termEnd
	}
	return base + scripts
}

// enclosed puts parentheses around what is more than one number, name or bracket.
func enclosed(term string) string {
	term = strings.TrimSpace(term)
	isNumber := strings.Trim(term, "0123456789.,") == ""
	isName := !strings.ContainsFunc(term, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) })
	isSign := len(term) == len(string(initialRune(term)))
	if isNumber || isName || isSign || isOneBracket(term) {
		return term
	}
	return "(" + term + ")"
}

// isOneBracket knows "(a+(b))", but not "(a)(b)".
func isOneBracket(term string) bool {
	depth := 0
	for i := range len(term) {
		depth += strings.Count("([{", term[i:i+1]) - strings.Count(")]}", term[i:i+1])
		if depth <= 0 {
			return i > 0 && i == len(term)-1
		}
	}
	return false
}

// joinTerms puts terms side by side, and keeps two numbers from becoming one.
func joinTerms(terms []string) string {
	var out []byte
	for _, term := range terms {
		out = appendTerm(out, spacedFrom(asString(out), term))
	}
	return asString(out)
}

// joinRuns puts side by side the pieces of an equation, which may part a number.
func joinRuns(runs []string) string {
	var out []byte
	for _, text := range runs {
		out = appendTerm(out, text)
	}
	return asString(out)
}

// appendTerm drops the termEnd that a bracket or an operator makes needless.
func appendTerm(out []byte, term string) []byte {
	const signs = "()[]{}+−-=<>≤≥,;.×·"
	if strings.HasSuffix(asString(out), termEnd) && strings.ContainsRune(signs[1:], initialRune(term)) {
		out = out[:len(out)-len(termEnd)]
	}
	if strings.ContainsRune(signs+termEnd, finalRune(asString(out))) {
		term = strings.TrimPrefix(term, termEnd)
	}
	return append(out, term...)
}

// spacedFrom puts a space before a term that starts with a digit, if a digit is before it.
func spacedFrom(before, term string) string {
	if unicode.IsDigit(finalRune(before)) && unicode.IsDigit(initialRune(term)) {
		return " " + term
	}
	return term
}
