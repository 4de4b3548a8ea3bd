package report

import (
	_ "embed"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/themes"
)

//go:embed topics.css
var topicsStyle string

// TopicsHTML writes a page that charts the themes' shares, overall and by group, and then each theme's words.
func TopicsHTML(w io.Writer, r *themes.Result) error {
	folder := ""
	if r.Text != nil {
		folder = sharedFolder(r.Text.Documents)
	}
	p := newPage(w, "Themes", markup(topicsStyle))
	p.printf("<h1>Themes</h1>\n<div class=\"muted\">%s in %s, found by %s", counted(len(r.Themes), "theme"), counted(r.Rows(), string(r.Unit)), r.Model.Method)
	if r.Applied {
		p.printf(" in an earlier set of %d", r.FittedRows)
	}
	if r.WithoutTheme() > 0 {
		p.printf(". Without a theme: %d", r.WithoutTheme())
	}
	p.printf(".</div>\n<nav class=\"card bars shares\" aria-label=\"Shares\">\n")
	for i, theme := range r.Themes {
		p.printf("<a href=\"#theme%d\">%[1]d. <bdi>%s</bdi></a>", i+1, themeTitle(theme))
		writeThemeBar(p, theme.Share, slices.Max(r.Model.Shares))
		p.printf("<span class=\"figure\">%s</span>\n", percentOf(theme.Share))
	}
	p.printf("</nav>\n")
	if r.Groups != nil {
		writeGroupsHTML(p, r)
	}
	for i, theme := range r.Themes {
		p.printf("<section class=\"card\" id=\"theme%d\">\n<h2>%[1]d. <bdi>%s</bdi> <span class=\"muted\">%s · %s</span></h2>\n",
			i+1, themeTitle(theme), percentOf(theme.Share), counted(theme.Size, string(r.Unit)))
		s := theme.Sentence
		if s.Text != "" {
			p.printf("<blockquote><div lang=\"%s\" dir=\"auto\">%s</div><cite class=\"muted\">%s</cite></blockquote>\n", r.Text.Language, s.Text, strings.TrimPrefix(s.Source, folder))
		}
		p.printf("<div class=\"sides\">\n<div><h3 class=\"muted\">Words</h3><div class=\"bars\">\n")
		for _, word := range theme.Words {
			p.printf("<bdi>%s</bdi>", word.Name)
			writeThemeBar(p, word.Weight, theme.Words[0].Weight)
		}
		p.printf("</div></div>\n<div><h3 class=\"muted\">Main %ss</h3><ol>\n", string(r.Unit))
		for _, member := range theme.Documents {
			p.printf("<li><bdi>%s</bdi></li>\n", strings.TrimPrefix(member.Name, folder))
		}
		p.printf("</ol></div>\n</div>\n</section>\n")
	}
	return p.close()
}

func writeThemeBar(p *page, weight, largest float64) {
	p.printf("<div class=\"bar\" style=\"width:%.1f%%\" title=\"%.3g\"></div>", 100*partOf(weight, largest), weight)
}

// partOf is value / whole, and 0 where there is no whole.
func partOf(value, whole float64) float64 {
	if whole <= 0 {
		return 0
	}
	return value / whole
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
