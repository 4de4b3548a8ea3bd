package document

import (
	"math"
	"strconv"
	"strings"
)

// A page is judged as a desktop browser shows it. The sizes are in pixels.
const (
	windowWidth    = 1280
	windowHeight   = 800
	usualFontSize  = 16
	pixelsPerPoint = 96.0 / 72
)

// matchMedia judges a list of media queries, such as "screen and (min-width: 40em), print".
func matchMedia(list string) (holds certainty) {
	if strings.TrimSpace(list) == "" {
		return yes
	}
	for query := range strings.SplitSeq(strings.ToLower(list), ",") {
		query, isNegated := strings.CutPrefix(strings.TrimSpace(query), "not ")
		all := yes
		for term := range strings.SplitSeq(strings.TrimPrefix(query, "only "), " and") {
			all = min(all, matchMediaTerm(strings.ReplaceAll(strings.TrimSpace(term), " ", "")))
		}
		holds = max(holds, pick(isNegated, all.not(), all))
	}
	return holds
}

func matchMediaTerm(term string) certainty {
	if !strings.Contains(term, "(") {
		return certainly(term == "all" || term == "screen")
	}
	term = strings.Replace(strings.Trim(term, "()"), "device-", "", 1)
	limit := strings.TrimLeft(term, "abcdefghijklmnopqrstuvwxyz-")
	length := pixels(strings.TrimLeft(limit, ":<=>"), usualFontSize)
	feature := term[:len(term)-len(strings.TrimLeft(limit, ":<=>"))]
	switch {
	case feature == "prefers-color-scheme:":
		return certainly(limit == ":light")
	case math.IsNaN(length):
	case feature == "min-width:", feature == "width>=", feature == "width>":
		return certainly(windowWidth >= length)
	case feature == "max-width:", feature == "width<=", feature == "width<":
		return certainly(windowWidth <= length)
	}
	return maybe
}

// pixels reads a length. It gives NaN, for which no comparison holds, if there is none.
// A percentage is taken of em.
func pixels(length string, em float64) float64 {
	digits := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz%")
	if digits == "" {
		return math.NaN()
	}
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return math.NaN()
	}
	switch length[len(digits):] {
	case "", "px":
		return number
	case "pt":
		return number * pixelsPerPoint
	case "in":
		return number * 96
	case "cm":
		return number * 96 / 2.54
	case "em":
		return number * em
	case "%":
		return number * em / 100
	case "rem":
		return number * usualFontSize
	case "vw":
		return number * windowWidth / 100
	case "vh":
		return number * windowHeight / 100
	}
	return pick(number == 0, 0, math.NaN())
}

func isZero(length string) bool { return pixels(length, 1) == 0 }

// argumentsOf gives those of the first call of a function in value, or nil.
func argumentsOf(value, function string) []string {
	_, rest, found := strings.Cut(value, function+"(")
	if !found {
		return nil
	}
	inner, _ := cutOutsideBrackets(rest, ')')
	return strings.FieldsFunc(inner, func(r rune) bool { return r == ',' || r == '/' || r <= ' ' })
}

// cssColor reads a color in lower case.
func cssColor(value string) color {
	var c color
	opacity := 1.0
	switch {
	case value == "transparent":
		return transparent
	case strings.HasPrefix(value, "#"):
		digits := value[1:]
		if len(digits) <= 4 {
			digits = ""
			for _, digit := range value[1:] {
				digits += string(digit) + string(digit)
			}
		}
		if len(digits) == 8 {
			alpha, _ := strconv.ParseUint(digits[6:], 16, 8)
			digits, opacity = digits[:6], float64(alpha)/255
		}
		c = hexColor(digits)
	case strings.HasSuffix(value, ")"):
		c, opacity = functionColor(value)
	default:
		c = namedColor(value)
	}
	return c.withOpacity(opacity)
}

// functionColor reads rgb(…), and the grays of hsl(…).
func functionColor(value string) (c color, opacity float64) {
	function, _, _ := strings.Cut(value, "(")
	parts := argumentsOf(value, function)
	if len(parts) < 3 || len(parts) > 4 {
		return unknownColor, 1
	}
	opacity = pixels(append(parts, "1")[3], 1)
	var channels [3]float64
	switch strings.TrimSuffix(function, "a") {
	case "rgb":
		channels = [3]float64{pixels(parts[0], 255) / 255, pixels(parts[1], 255) / 255, pixels(parts[2], 255) / 255}
	case "hsl":
		lightness := pixels(strings.TrimSuffix(parts[2], "%"), 1) / 100
		if !isZero(parts[1]) && lightness != 0 && lightness != 1 {
			return unknownColor, opacity
		}
		channels = [3]float64{lightness, lightness, lightness}
	default:
		return unknownColor, 1
	}
	if math.IsNaN(channels[0] + channels[1] + channels[2]) {
		return unknownColor, opacity
	}
	return rgbColor(channels), opacity
}
