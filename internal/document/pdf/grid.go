package pdf

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// ruleSlack is how far apart, in points, two rules may be and still meet.
const ruleSlack = 2.5

// grid is the rules of a table.
type grid struct {
	box
	level, upright []box // from the top down, and from left to right
}

// findGrids groups the rules that meet, and keeps the groups with two rows and two columns.
func findGrids(level, upright []box) (grids []grid) {
	const most = 300 // more rules are a drawing
	if len(level) < 3 || len(upright) == 0 {
		return nil
	}
	level, upright = joinRules(level), transposed(joinRules(transposed(upright)))
	if len(level) > most || len(upright) > most {
		return nil
	}
	for len(upright) > 0 {
		g := grid{box: upright[0]}
		take := func(rules []box, taken *[]box) []box {
			return slices.DeleteFunc(rules, func(rule box) bool {
				meets := g.grown(ruleSlack, ruleSlack).meets(rule)
				if meets {
					g.box, *taken = g.union(rule), append(*taken, rule)
				}
				return meets
			})
		}
		for count := -1; count < len(g.level)+len(g.upright); {
			count = len(g.level) + len(g.upright)
			upright, level = take(upright, &g.upright), take(level, &g.level)
		}
		g.upright = slices.DeleteFunc(g.upright, func(rule box) bool { return rule.x0 < g.x0+2*ruleSlack || rule.x1 > g.x1-2*ruleSlack })
		if len(g.level) >= 3 && len(g.upright) > 0 {
			slices.SortFunc(g.level, func(a, b box) int { return cmp.Compare(a.y0, b.y0) })
			slices.SortFunc(g.upright, func(a, b box) int { return cmp.Compare(a.x0, b.x0) })
			grids = append(grids, g)
		}
	}
	return grids
}

func transposed(boxes []box) []box {
	for i, b := range boxes {
		boxes[i] = box{b.y0, b.x0, b.y1, b.x1}
	}
	return boxes
}

// joinRules joins the pieces of level rules, which are often drawn a cell at a time.
func joinRules(rules []box) (joined []box) {
	slices.SortFunc(rules, func(a, b box) int { return cmp.Compare(a.y0, b.y0) })
	for len(rules) > 0 {
		n := sort.Search(len(rules), func(i int) bool { return rules[i].y0 > rules[0].y0+ruleSlack })
		slices.SortFunc(rules[:n], func(a, b box) int { return cmp.Compare(a.x0, b.x0) })
		for i, rule := range rules[:n] {
			last := len(joined) - 1
			if i > 0 && rule.x0 < joined[last].x1+ruleSlack {
				joined[last] = joined[last].union(rule)
			} else {
				joined = append(joined, rule)
			}
		}
		rules = rules[n:]
	}
	return joined
}

// takeTables takes out the spans within grids, and returns a span for each of their rows.
func (w *spanWriter) takeTables(spans []span, grids []grid) (rest, rows []span) {
	for _, g := range grids {
		isInside := func(s span) bool { return g.holds(point((s.left+s.right)/2, s.y-letterMiddle*s.size)) }
		bands := make([][]span, len(g.level)+1)
		for _, s := range spans {
			if isInside(s) {
				band := sort.Search(len(g.level), func(i int) bool { return g.level[i].y0 > s.y-letterMiddle*s.size })
				bands[band] = append(bands[band], s)
			}
		}
		found, isTable := w.rowsOf(g, bands)
		if isTable {
			rows, spans = append(rows, found...), slices.DeleteFunc(spans, isInside)
		}
	}
	return spans, rows
}

// rowsOf reads the text between each two level rules. Rules that only frame the
// columns of a page, or a drawing, make no table.
func (w *spanWriter) rowsOf(g grid, bands [][]span) (rows []span, isTable bool) {
	const tallestCell = 20 // lines
	filled := 0
	for _, band := range bands {
		if band == nil {
			continue
		}
		for _, cells := range splitUnruled(w.cellsOf(g, band)) {
			var row span
			var texts []string
			for _, cell := range cells {
				if len(cell) > tallestCell {
					return nil, false
				}
				for _, l := range cell {
					if texts == nil || l.y < row.y {
						row = l.span
					}
					texts = append(texts, l.text)
				}
			}
			if len(texts) > len(slices.MaxFunc(cells, func(a, b []line) int { return len(a) - len(b) })) {
				filled++
			}
			if texts != nil {
				row.text, row.left, row.right, row.cells = strings.Join(texts, " "), g.x0, g.x1, &cells
				rows = append(rows, row)
			}
		}
	}
	return rows, filled >= 2 || filled == len(rows)
}

// cellsOf parts a band's text at the upright rules that run through it.
func (w *spanWriter) cellsOf(g grid, band []span) [][]line {
	var walls []float64
	y := band[0].y - letterMiddle*band[0].size
	for _, rule := range g.upright {
		if rule.y0 < y && y < rule.y1 && (walls == nil || rule.x0 > walls[len(walls)-1]+2*ruleSlack) {
			walls = append(walls, (rule.x0+rule.x1)/2)
		}
	}
	pieces := make([][]span, len(walls)+1)
	for _, s := range band {
		for at := sort.SearchFloat64s(walls, s.left); at < len(walls) && walls[at] < s.right; at++ {
			before, after, found := w.split(s, walls[at])
			if found {
				pieces[at], s = append(pieces[at], before), after
			}
		}
		at := sort.SearchFloat64s(walls, (s.left+s.right)/2)
		pieces[at] = append(pieces[at], s)
	}
	cells := make([][]line, len(pieces))
	for i, spans := range pieces {
		cells[i] = appendLines(nil, sortedDown(joinTouching(spans)))
	}
	return cells
}

// splitUnruled parts a band that holds several rows with no rule between them. In
// such a band, each cell has a line beside each line of the first, and no text wraps.
func splitUnruled(cells [][]line) [][][]line {
	first, others := cells[0], 0
	for _, cell := range cells[1:] {
		wraps := len(cell) > 1 && startsLower(cell[1].text) && !startsLower(cell[0].text)
		if len(cell) >= len(first) && (!wraps || len(cell) > len(first)) {
			others++
		}
	}
	if len(first) < 3 || 2*others < len(cells)-1 || others == 0 || startsLower(first[1].text) && strings.Contains(first[0].text, " ") && !startsLower(first[0].text) {
		return [][][]line{cells}
	}
	rows := make([][][]line, len(first))
	for i := range rows {
		rows[i] = make([][]line, len(cells))
	}
	for column, cell := range cells {
		for _, l := range cell {
			row := max(0, sort.Search(len(first), func(i int) bool { return first[i].y > l.y+l.size/2 })-1)
			rows[row][column] = append(rows[row][column], l)
		}
	}
	return rows
}
