package pdf

import (
	"math"
	"slices"
)

const (
	maxShapes    = 50_000 // on one page; more are a map or a plot
	maxInBand    = 256    // shapes that one glyph is compared with
	bandCount    = 128
	thickestRule = 3.0  // points
	widestLetter = 14.0 // points, in running text
	smallestType = 1.5  // points; on a small page, less in proportion
	// A line strikes text out if it runs this near to the middle of the small
	// letters, in ems, and if this share of its length lies over text.
	strikeReach, strikeShare = 0.14, 0.8
	scanShare                = 0.25 // of the page; a smaller image is a logo or an ornament
	letterMiddle             = 0.3  // ems above the baseline
)

// shape is something on the page that is not text.
type shape struct {
	box
	color    color
	straight bool // it has only level and upright edges
	solid    bool // nothing shows through any part of its box
	image    bool
	// A short rule that has text just under it and none on it is the bar of a letter.
	hasTextUnder, hasTextOn bool
	overText                float64 // how much of a rule's length crosses the middle of letters
}

func (s *shape) isRule() bool {
	thickness := min(s.width(), s.height())
	return s.straight && thickness <= thickestRule && s.length() > 2*thickness && !s.color.looksLike(gray(1))
}

// crossing returns the length for which a rule runs through the middle of text, or -1.
func (s *shape) crossing(middle box, size float64) float64 {
	x, y := (s.x0+s.x1)/2, (s.y0+s.y1)/2
	reach := box{s.x0, y, s.x1, y}.grown(0, strikeReach*size)
	if s.height() > s.width() {
		reach = box{x, s.y0, x, s.y1}.grown(strikeReach*size, 0)
	}
	if !reach.meets(middle) || !s.isRule() {
		return -1
	}
	common := reach.intersection(middle)
	if s.height() > s.width() {
		return common.height()
	}
	return common.width()
}

func (b box) isDot() bool {
	const smallest, largest = 2, 9 // points
	return b.width() > smallest && b.width() < largest && math.Abs(b.width()-b.height()) < b.width()/4
}

func (s *shape) mayBeLetterBar() bool {
	return s.straight && s.width() < widestLetter && s.width() > 2*s.height()
}

// measureBar notes where a short level rule lies from the line through the middle of some text.
func (s *shape) measureBar(middle box, size float64) {
	const underline, numerator = 0.58, 1.1 // ems from the middle of the text on the rule
	if s.x0 > middle.x1 || s.x1 < middle.x0 || !s.isRule() {
		return
	}
	drop := (middle.y0 - s.y1) / size
	isWithin := middle.x0 > s.x0-leastGap*size && middle.x1 < s.x1+leastGap*size
	s.hasTextOn = s.hasTextOn || drop > 0 && (drop < underline || drop < numerator && isWithin)
	s.hasTextUnder = s.hasTextUnder || s.isJustOver(middle, size)
}

func (s *shape) isJustOver(middle box, size float64) bool {
	const lowest, highest = 0.15, 0.7 // ems
	return s.y0 > middle.y1+lowest*size && s.y0 < middle.y1+highest*size
}

func (s *shape) isLetterBar() bool { return s.hasTextUnder && !s.hasTextOn }

// hasBarOver takes a glyph by the line through its middle. The bar is about as wide as the glyph.
func (c *canvas) hasBarOver(middle box, size float64) bool {
	const slack = 0.2 // ems
	shapes, _ := c.near(middle.y0)
	at := slices.IndexFunc(shapes, func(i int32) bool {
		s := &c.shapes[i]
		return s.isLetterBar() && s.isJustOver(middle, size) && math.Abs(s.x0-middle.x0) < slack*size && math.Abs(s.x1-middle.x1) < slack*size
	})
	// A longer line may be drawn in pieces.
	return at >= 0 && !slices.ContainsFunc(shapes, func(i int32) bool {
		return i != shapes[at] && c.shapes[i].isRule() && c.shapes[i].meets(c.shapes[shapes[at]].box)
	})
}

func (s *shape) isStrike() bool { return s.overText > strikeShare*s.length() }

// ink is how some text is drawn.
type ink struct {
	color       color
	clip        box
	size        float64
	shapesBelow int // those drawn before it
	invisible   bool
}

// stroke is a stretch of text in one ink, known by the line through its middle.
type stroke struct {
	ink
	middle box
}

// canvas is all that a page draws, as far as it decides which text can be seen.
type canvas struct {
	bounds    box
	shapes    []shape
	strokes   []stroke
	imageArea float64
	crowded   bool      // some shapes were left out
	bands     [][]int32 // the shapes that reach into each strip of the page
	isScan    bool      // its invisible text, or that under its images, is what OCR read in them
}

func (c *canvas) add(s shape) {
	if s.image {
		c.imageArea += s.area()
	}
	if len(c.shapes) == maxShapes {
		c.crowded = true
		return
	}
	c.shapes = append(c.shapes, s)
}

func (c *canvas) addText(k ink, middle box) {
	last := len(c.strokes) - 1
	if last >= 0 {
		s := &c.strokes[last]
		if last == maxSpans || s.middle.y0 == middle.y0 && s.middle.y1 == middle.y1 && s.ink == k {
			s.middle = s.middle.union(middle)
			return
		}
	}
	c.strokes = append(c.strokes, stroke{k, middle})
}

func (c *canvas) bandAt(y float64) int {
	return min(max(int((y-c.bounds.y0)/c.bounds.height()*bandCount), 0), bandCount-1)
}

// near returns the topmost shapes at a height, from the bottom up, and whether those are all.
func (c *canvas) near(y float64) (shapes []int32, all bool) {
	if c.bands == nil {
		return nil, true
	}
	band := c.bands[c.bandAt(y)]
	return band[max(0, len(band)-maxInBand):], len(band) <= maxInBand && !c.crowded
}

// finish prepares a complete canvas for judge, and reports whether any text may be hidden or have a bar.
func (c *canvas) finish() (mayHide bool) {
	if len(c.shapes) > 0 {
		c.bands = make([][]int32, bandCount)
	}
	for i, s := range c.shapes {
		reach := thickestRule
		if s.mayBeLetterBar() {
			reach = widestLetter
		}
		for band, last := c.bandAt(s.y0-reach), c.bandAt(s.y1+reach); band <= last; band++ {
			c.bands[band] = append(c.bands[band], int32(i))
		}
	}
	var visibleArea, invisibleArea float64
	for i := range c.strokes {
		t := &c.strokes[i]
		if t.invisible || c.isUnderPicture(t) {
			invisibleArea += t.middle.length() * t.size
			continue
		}
		visibleArea += t.middle.length() * t.size
		mayHide = c.compare(t) || mayHide
	}
	// The lines of an OCR layer may overlap, and so add up to more than the image.
	c.isScan = invisibleArea > visibleArea && 2*c.imageArea > invisibleArea
	return mayHide || invisibleArea > 0 || slices.ContainsFunc(c.shapes, func(s shape) bool { return s.isStrike() || s.isLetterBar() })
}

// isUnderPicture reports whether a stroke may be the OCR layer of a scan, which some scanners put below the image.
func (c *canvas) isUnderPicture(t *stroke) bool {
	if c.imageArea < scanShare*c.bounds.area() {
		return false
	}
	shapes, _ := c.near(t.middle.y0)
	return slices.ContainsFunc(shapes, func(i int32) bool { return c.shapes[i].image && int(i) >= t.shapesBelow && c.shapes[i].meets(t.middle) })
}

// compare measures the rules that cross a stroke, and reports whether anything else may hide it.
func (c *canvas) compare(t *stroke) (mayHide bool) {
	mayHide = !t.clip.holds(t.middle) || c.isTiny(t.size) || t.color.looksLike(gray(1))
	shapes, _ := c.near((t.middle.y0 + t.middle.y1) / 2)
	for _, i := range shapes {
		s := &c.shapes[i]
		if s.x0 > t.middle.x1+t.size || s.x1 < t.middle.x0-t.size {
			continue
		}
		if s.mayBeLetterBar() {
			s.measureBar(t.middle, t.size)
		}
		s.overText += max(0, s.crossing(t.middle, t.size))
		mayHide = mayHide || s.solid && s.meets(t.middle) && (int(i) >= t.shapesBelow || s.color.looksLike(t.color))
	}
	return mayHide
}

func (c *canvas) isTiny(size float64) bool {
	const usualWidth = 600 // points
	return size < smallestType*min(1, c.bounds.width()/usualWidth)
}

// visibility is what a reader sees of a glyph.
type visibility uint8

const (
	shown  visibility = iota
	hidden            // or struck out
	barred            // a bar is in its place
)

// judge takes a glyph by its middle.
func (c *canvas) judge(k *ink, middle box) visibility {
	const tallestBar = 2.5 // ems
	switch {
	case !k.clip.holds(middle), k.invisible && !c.isScan:
		return hidden
	case c.isTiny(k.size) && !k.invisible:
		return hidden
	}
	shapes, all := c.near(middle.y0)
	for _, i := range shapes {
		s := &c.shapes[i]
		if s.isStrike() && !k.invisible && s.crossing(middle, k.size) >= 0 {
			return hidden
		}
	}
	for _, i := range slices.Backward(shapes) {
		s := &c.shapes[i]
		isBar, isBelow := s.height() < tallestBar*k.size, int(i) < k.shapesBelow
		switch {
		case !s.holds(middle) || min(s.width(), s.height()) < k.size/2:
		case s.image && (isBelow || c.isScan && (!isBar || s.width() > c.bounds.width()/2)): // a scan may come in strips
			return shown
		case isBelow && (k.invisible || !s.color.looksLike(k.color)):
			return shown
		case s.solid && isBar && (s.image || s.color.isDark()):
			return barred
		case s.solid:
			return hidden
		}
	}
	if all && !k.invisible && k.color.looksLike(gray(1)) {
		return hidden
	}
	return shown
}

// dots returns the small round or square shapes, which may be the bullets of a list.
func (c *canvas) dots(direction int) (dots []box) {
	for i := range c.shapes {
		s := &c.shapes[i]
		if s.isDot() && !s.image {
			dots = append(dots, s.turned(direction))
		}
	}
	return dots
}

// rules returns the level and the upright lines, as text in the given direction meets them.
func (c *canvas) rules(direction int) (level, upright []box) {
	for i := range c.shapes {
		s := &c.shapes[i]
		if !s.isRule() || s.isStrike() {
			continue
		}
		b := s.turned(direction)
		if b.width() > b.height() {
			level = append(level, b)
		} else {
			upright = append(upright, b)
		}
	}
	return level, upright
}
