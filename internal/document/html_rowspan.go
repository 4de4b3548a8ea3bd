package document

import (
	"strconv"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Limits on the copies of merged cells, so that a small page cannot make a huge text.
const (
	widestSpread  = 16  // columns
	longestSpread = 100 // bytes
)

// spreadDown gives the next row its part of each cell that is merged over several
// rows. Without it, that row's values would stand under the wrong headers.
func spreadDown(row *html.Node) {
	below := row.NextSibling
	for below != nil && below.DataAtom != atom.Tr {
		below = below.NextSibling
	}
	if below == nil || below.FirstChild == nil {
		return
	}
	column, next, nextColumn := 0, below.FirstChild, 0
	for cell := row.FirstChild; cell != nil && column < widestSpread; cell = cell.NextSibling {
		rows, _ := strconv.Atoi(attribute(cell, "rowspan"))
		if rows > 1 {
			for ; next != nil && nextColumn < column; next = next.NextSibling {
				nextColumn += widthOfCell(next)
			}
			below.InsertBefore(lowerPart(cell, rows-1), next)
			nextColumn += widthOfCell(cell)
		}
		column += widthOfCell(cell)
	}
}

func widthOfCell(cell *html.Node) int {
	if cell.Type != html.ElementNode {
		return 0
	}
	columns, _ := strconv.Atoi(attribute(cell, "colspan"))
	return min(max(columns, 1), widestSpread)
}

// lowerPart repeats a cell's text if that is short and in one piece, and is otherwise empty.
func lowerPart(cell *html.Node, rows int) *html.Node {
	part := &html.Node{Type: html.ElementNode, DataAtom: cell.DataAtom, Data: cell.Data, Attr: []html.Attribute{
		{Key: "rowspan", Val: strconv.Itoa(rows)}, {Key: "colspan", Val: strconv.Itoa(widthOfCell(cell))},
	}}
	inner := cell
	for inner.FirstChild != nil && inner.FirstChild == inner.LastChild {
		inner = inner.FirstChild
	}
	if inner.Type == html.TextNode && len(inner.Data) <= longestSpread {
		part.AppendChild(&html.Node{Type: html.TextNode, Data: inner.Data})
	}
	return part
}
