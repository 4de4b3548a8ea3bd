package report

import (
	_ "embed"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/infer"
)

//go:embed html.css
var summaryStyle string

// SummaryPage is what a page of summaries shows.
type SummaryPage struct {
	Sections []SummarySection // not empty; one for each group
	Sources  bool             // include the source texts
}

// SummarySection is one summary of a page.
type SummarySection struct {
	Group   string
	Summary *infer.Summary
}

// SummaryHTML writes a page with the summary on top, each sentence linked to its
// highlighted place in the sources below, which are shaded by quality.
func SummaryHTML(w io.Writer, content SummaryPage) error {
	summary := content.Sections[0].Summary
	text, title := summary.Text, "Summary"
	names := shortNames(text.Documents)
	if len(names) == 1 {
		title += " of " + names[0]
	}
	p := newPage(w, title, markup(summaryStyle))
	p.printf("<h1>%s</h1>\n<div class=\"muted\">%d of %s, from %s. Follow a sentence to its source.</div>\n",
		title, len(summary.Picks), counted(len(text.Sentences), "sentence"), counted(len(names), "document"))
	p.printf("<section id=\"summary\" class=\"card\">\n<ol>\n")
	for i, pick := range summary.Picks {
		p.printf("<li id=\"pick%d\"><a href=\"#source%[1]d\"><div lang=\"%s\" dir=\"auto\">%s</div><span class=\"from\">%s</span></a></li>\n",
			i+1, text.Language, pick.Text, provenance(summary, pick, names))
	}
	p.printf("</ol>\n")
	for _, note := range summary.Notes {
		p.printf("<p class=\"muted\">Note: %s.</p>\n", note)
	}
	p.printf("</section>\n")
	if content.Sources {
		writeSources(p, summary, names)
	}
	return p.close()
}

// sharedFolder returns the folder that all the documents' names start with.
func sharedFolder(docs []*document.Document) string {
	shared, _ := filepath.Split(docs[0].Name)
	for _, d := range docs {
		for !strings.HasPrefix(d.Name, shared) {
			shared, _ = filepath.Split(shared[:len(shared)-1])
		}
	}
	return shared
}

func shortNames(docs []*document.Document) []string {
	names, folder := make([]string, len(docs)), sharedFolder(docs)
	for i, d := range docs {
		names[i] = d.Name[len(folder):]
	}
	return names
}

func provenance(summary *infer.Summary, pick infer.Pick, names []string) string {
	s := summary.Text.Sentences[pick.Sentence]
	place := names[s.Document]
	switch at := summary.Text.Documents[s.Document].Locate(int(s.Start), int(s.End)); {
	case at.Time != "":
		place += ", at " + at.Time
	case at.Page > 0:
		place += ", page " + strconv.Itoa(at.Page)
	case at.Row > 0:
		place += ", row " + strconv.Itoa(at.Row)
	case at.Line > 0:
		place += ", line " + strconv.Itoa(at.Line)
	}
	if len(pick.Supporters) > 1 {
		place += " · much the same in " + counted(len(pick.Supporters)-1, "other")
	}
	return place
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
