package document

import (
	"math"
	"strconv"
	"strings"
)

// color is the color of text, or of what lies behind it. The zero value means that none is given.
type color uint32

const (
	black        color = 1 << 24 // the low bytes of a solid color are its red, green and blue
	white              = black | 0xffffff
	transparent  color = 2 << 24
	unknownColor color = 3 << 24 // such as a picture or a gradient; any text shows on it
)

// faintestOpacity is the least at which black text shows on white.
const faintestOpacity = 0.05

// blackBar stands for words that are blacked out, so that the sentence shows its gap.
const blackBar = "█"

// hexColor reads six hexadecimal digits, with or without "#".
func hexColor(digits string) color {
	digits = strings.TrimPrefix(digits, "#")
	rgb, err := strconv.ParseUint(digits, 16, 24)
	if err != nil || len(digits) != 6 {
		return unknownColor
	}
	return black | color(rgb)
}

// rgbColor takes red, green and blue from 0 to 1.
func rgbColor(channels [3]float64) color {
	var c color
	for _, channel := range channels {
		c = c<<8 | color(uint8(math.Round(255*min(max(channel, 0), 1))))
	}
	return black | c
}

func (c color) isSolid() bool { return c>>24 == black>>24 }

func (c color) channels() [3]float64 {
	return [3]float64{float64(uint8(c>>16)) / 255, float64(uint8(c>>8)) / 255, float64(uint8(c)) / 255}
}

// over gives what is seen where a fill lies on a background.
func (c color) over(background color) color {
	return pick(c == 0 || c == transparent, background, c)
}

// vanishesOn reports whether text of this color cannot be read on a background.
func (c color) vanishesOn(background color) bool {
	const faintest = 15.5 / 255 // difference in a channel; #F0F0F0 does not show on white
	if !c.isSolid() || !background.isSolid() {
		return c == transparent
	}
	behind := background.channels()
	for i, channel := range c.channels() {
		if math.Abs(channel-behind[i]) > faintest {
			return false
		}
	}
	return true
}

// withOpacity takes a share from 0 to 1. What shows through a color makes it unknown.
func (c color) withOpacity(opacity float64) color {
	switch {
	case opacity < faintestOpacity:
		return transparent
	case opacity >= 1:
		return c
	}
	return unknownColor
}

// withLightness changes the L of a color's hue, saturation and lightness, as Office does to the colors of a theme.
func (c color) withLightness(factor, offset float64) color {
	if !c.isSolid() {
		return c
	}
	rgb := c.channels()
	old := (max(rgb[0], rgb[1], rgb[2]) + min(rgb[0], rgb[1], rgb[2])) / 2
	lightness := min(max(old*factor+offset, 0), 1)
	spread := 0.0
	if old > 0 && old < 1 {
		spread = min(lightness, 1-lightness) / min(old, 1-old)
	}
	for i := range rgb {
		rgb[i] = lightness + spread*(rgb[i]-old)
	}
	return rgbColor(rgb)
}

// namedColor knows the basic names of CSS and Office, and those that are nearly white.
func namedColor(name string) color {
	const names = " black:000000 white:ffffff gray:808080 grey:808080 silver:c0c0c0 red:ff0000 maroon:800000 yellow:ffff00 olive:808000 lime:00ff00" +
		" green:008000 aqua:00ffff cyan:00ffff teal:008080 blue:0000ff navy:000080 fuchsia:ff00ff magenta:ff00ff purple:800080 orange:ffa500" +
		" snow:fffafa ivory:fffff0 azure:f0ffff ghostwhite:f8f8ff whitesmoke:f5f5f5 floralwhite:fffaf0 mintcream:f5fffa aliceblue:f0f8ff"
	_, rest, _ := strings.Cut(names, " "+name+":")
	digits, _, _ := strings.Cut(rest, " ")
	return hexColor(digits)
}
