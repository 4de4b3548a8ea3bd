package report

import (
	"fmt"
	"slices"

	"dppsum/internal/passage"
)

// mostRows is how many records are shown under a point. A browser is slow with many more.
const mostRows = 500

// largestShare returns the share of its records that the page's commonest point
// has. All bars have that scale, so that groups can be compared.
func largestShare(sections []SummarySection) (largest float64) {
	for _, section := range sections {
		for _, pick := range section.Summary.Picks {
			if section.Summary.Records > 0 {
				largest = max(largest, float64(len(pick.Supporters))/float64(section.Summary.Records))
			}
		}
	}
	return largest
}

// writePoints lists the points of records, each with a bar. With sources, each has its rows.
func (w summaryWriter) writePoints(fullBar float64) {
	w.printf("<div class=\"muted\">%s from %s. A record counts only if its words show that it makes the point.</div>\n",
		counted(len(w.Picks), "point"), counted(w.Records, "record"))
	w.printf("<section class=\"summary card\">\n<ol>\n")
	isCounted := make([]bool, w.Text.Units)
	rest := w.Records
	for _, pick := range w.Picks {
		w.printf("<li>")
		w.writePick(pick)
		if len(pick.Supporters) > 0 {
			width := 100 * float64(len(pick.Supporters)) / float64(w.Records) / fullBar
			w.printf("<div class=\"tally\"><div class=\"bar\" aria-hidden=\"true\"><span style=\"width: %.1f%%\"></span></div><div class=\"count\">%s</div></div>",
				width, w.shareOf(len(pick.Supporters)))
		}
		w.printf("<span class=\"from\">%s</span>\n", w.rowOf(pick.Sentence))
		w.writeRows(pick.Supporters, len(pick.Supporters))
		w.printf("</li>\n")
		for _, supporter := range pick.Supporters {
			unit := w.Text.Sentences[supporter].Unit
			if !isCounted[unit] {
				isCounted[unit] = true
				rest--
			}
		}
	}
	w.printf("</ol>\n<div class=\"rest\">No point speaks for %s.\n", w.shareOf(rest))
	w.writeRows(w.uncounted(isCounted), rest)
	w.printf("</div>\n")
	w.writeNotes()
	w.printf("</section>\n")
}

// shareOf gives a count as "37 of 412 (9%)".
func (w summaryWriter) shareOf(count int) string {
	percent := 100 * float64(count) / float64(w.Records)
	if count > 0 && percent < 1 {
		return fmt.Sprintf("%d of %d (<1%%)", count, w.Records)
	}
	return fmt.Sprintf("%d of %d (%.0f%%)", count, w.Records, percent)
}

// rowOf cites a record. The title names the file if there is only one.
func (w summaryWriter) rowOf(sentence int32) string {
	if len(w.Text.Documents) == 1 && w.Text.Documents[0].Sheet(0) == "" {
		return passage.Place(w.Text, int(sentence))
	}
	return passage.Cite(w.Text, int(sentence))
}

// uncounted returns a sentence of each of the first records that support no pick.
func (w summaryWriter) uncounted(isCounted []bool) (rows []int32) {
	sentences := w.Text.Sentences
	for i := 0; i < len(sentences) && len(rows) < mostRows; i++ {
		opensRecord := i == 0 || sentences[i-1].Unit != sentences[i].Unit
		if opensRecord && !isCounted[sentences[i].Unit] {
			rows = append(rows, int32(i))
		}
	}
	return rows
}

// writeRows shows the whole record of each sentence, if sources are asked for. There are total in all.
func (w summaryWriter) writeRows(rows []int32, total int) {
	if !w.sources || len(rows) == 0 {
		return
	}
	rows = slices.Sorted(slices.Values(rows))[:min(len(rows), mostRows)]
	shown := counted(len(rows), "record")
	if len(rows) < total {
		shown = "the first " + shown
	}
	w.printf("<details lang=\"%s\"><summary lang=\"en\">Show %s</summary>\n", w.Text.Language, shown)
	sentences := w.Text.Sentences
	for _, row := range rows {
		first, last := int(row), int(row)
		for first > 0 && sentences[first-1].Unit == sentences[row].Unit {
			first--
		}
		for last+1 < len(sentences) && sentences[last+1].Unit == sentences[row].Unit {
			last++
		}
		record := w.Text.Documents[sentences[row].Document].Text[sentences[first].Start:sentences[last].End]
		w.printf("<p><span class=\"muted\">%s</span> <bdi>%s</bdi></p>\n", w.rowOf(row), record)
	}
	if total > len(rows) {
		w.printf("<p class=\"muted\" lang=\"en\">and %d more</p>\n", total-len(rows))
	}
	w.printf("</details>\n")
}
