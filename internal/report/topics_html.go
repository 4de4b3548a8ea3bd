package report

import (
	_ "embed"
	"io"
	"strings"

	"dppsum/internal/themes"
)

//go:embed topics.css
var topicsStyle string

// TopicsHTML writes a page that charts the themes' shares and then each theme's words.
func TopicsHTML(w io.Writer, r *themes.Result) error {
	const titleWords = 3
	title := func(theme themes.Theme) string { return joinLabels(theme.Words[:min(len(theme.Words), titleWords)]) }
	folder := ""
	if r.Text != nil {
		folder = sharedFolder(r.Text.Documents)
	}
	p := newPage(w, "Themes", markup(topicsStyle))
	p.printf("<h1>Themes</h1>\n<div class=\"muted\">%s in %s, found by %s.</div>\n<nav class=\"card bars shares\" aria-label=\"Shares\">\n",
		counted(len(r.Themes), "theme"), counted(len(r.Model.Main), string(r.Unit)), r.Model.Method)
	for i, theme := range r.Themes {
		p.printf("<a href=\"#theme%d\">%[1]d. <bdi>%s</bdi></a>", i+1, title(theme))
		writeThemeBar(p, theme.Share, r.Themes[0].Share)
		p.printf("<span class=\"figure\">%s</span>\n", themeShare(theme))
	}
	p.printf("</nav>\n")
	for i, theme := range r.Themes {
		p.printf("<section class=\"card\" id=\"theme%d\">\n<h2>%[1]d. <bdi>%s</bdi> <span class=\"muted\">%s · %s</span></h2>\n",
			i+1, title(theme), themeShare(theme), counted(theme.Size, string(r.Unit)))
		if s := theme.Sentence; s.Text != "" {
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
	percent := 0.0
	if largest > 0 {
		percent = 100 * weight / largest
	}
	p.printf("<div class=\"bar\" style=\"width:%.1f%%\" title=\"%.3g\"></div>", percent, weight)
}
