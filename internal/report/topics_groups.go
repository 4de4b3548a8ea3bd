package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/linalg"
	"dppsum/internal/themes"
)

const (
	// A page shows at most this many groups, the largest. Text and JSON have all.
	mostGroupsOnPage = 132
	// The charts' scale ends at a round share: a multiple of 1/scaleSteps.
	scaleSteps = 10
	// The darkest cell of the table has this opacity, which keeps its text readable.
	darkestShade = 0.55
)

func groupsTitle(b *themes.Breakdown) string {
	if b.ByMonth {
		return "Share by month of " + oneLine(b.Column)
	}
	return "Share by " + oneLine(b.Column)
}

func groupName(group themes.Group) string { return cmp.Or(oneLine(group.Value), "(blank)") }

// groupShare is a dash for a group in which no row has a theme.
func groupShare(group themes.Group, theme int) string {
	if floats.Sum(group.Shares) == 0 {
		return "–"
	}
	return percentOf(group.Shares[theme])
}

// writeGroupsText writes a line for each group and a column for each theme. The
// names come last, since a terminal gives some scripts two columns a character.
func writeGroupsText(out io.Writer, r *themes.Result) {
	const shareWidth = len(" 100.0%")
	units := string(r.Unit) + "s"
	fmt.Fprintf(out, "\n%s:\n", groupsTitle(r.Groups))
	for t := range r.Themes {
		fmt.Fprintf(out, "%*s", shareWidth, strconv.Itoa(t+1)+".")
	}
	fmt.Fprintf(out, "  %s\n", units)
	for _, group := range r.Groups.Groups {
		for t := range r.Themes {
			fmt.Fprintf(out, "%*s", shareWidth, groupShare(group, t))
		}
		fmt.Fprintf(out, "  %*d  %s\n", len(units), group.Rows, groupName(group))
	}
}

// largestGroups returns at most mostGroupsOnPage groups, in their own order.
func largestGroups(all []themes.Group) []themes.Group {
	places := linalg.UpTo(len(all))
	slices.SortStableFunc(places, func(a, b int) int { return all[b].Rows - all[a].Rows })
	places = places[:min(len(places), mostGroupsOnPage)]
	slices.Sort(places)
	groups := make([]themes.Group, len(places))
	for i, place := range places {
		groups[i] = all[place]
	}
	return groups
}

// writeGroupsHTML writes a small chart for each theme, all on one scale, and the table behind them.
func writeGroupsHTML(p *page, r *themes.Result) {
	groups := largestGroups(r.Groups.Groups)
	largest := 0.0
	for _, group := range groups {
		largest = max(largest, floats.Max(group.Shares))
	}
	largest = math.Ceil(largest*scaleSteps) / scaleSteps
	p.printf("<section class=\"card\" id=\"groups\">\n<h2>%s</h2>\n", groupsTitle(r.Groups))
	if len(groups) < len(r.Groups.Groups) {
		p.printf("<p class=\"muted\">The largest %d of %d groups.</p>\n", len(groups), len(r.Groups.Groups))
	}
	p.printf("<div class=\"charts\">\n")
	for t, theme := range r.Themes {
		p.printf("<figure><figcaption>%d. <bdi>%s</bdi></figcaption>\n", t+1, themeTitle(theme))
		if r.Groups.ByMonth {
			writeMonthChart(p, groups, t, largest)
		} else {
			writeGroupChart(p, groups, t, largest)
		}
		p.printf("</figure>\n")
	}
	p.printf("</div>\n")
	writeGroupTable(p, r, groups, largest)
	p.printf("</section>\n")
}

func writeGroupChart(p *page, groups []themes.Group, theme int, largest float64) {
	p.printf("<div class=\"bars shares\">\n")
	for _, group := range groups {
		p.printf("<bdi>%s</bdi>", groupName(group))
		writeThemeBar(p, group.Shares[theme], largest)
		p.printf("<span class=\"figure\">%s</span>\n", groupShare(group, theme))
	}
	p.printf("</div>\n")
}

// writeMonthChart draws a column for each month. Values that are no dates come last, and only the table has them.
func writeMonthChart(p *page, groups []themes.Group, theme int, largest float64) {
	months := slices.DeleteFunc(slices.Clone(groups), func(group themes.Group) bool { return !group.IsMonth })
	if len(months) == 0 {
		return
	}
	var spoken []string
	for _, month := range months {
		spoken = append(spoken, month.Value+": "+groupShare(month, theme))
	}
	p.printf("<div class=\"muted\">%.0f%%</div><div class=\"months\" role=\"img\" aria-label=\"%s\">", 100*largest, strings.Join(spoken, ", "))
	for i, month := range months {
		p.printf("<div style=\"height:%.1f%%\" title=\"%s\"></div>", 100*partOf(month.Shares[theme], largest), spoken[i])
	}
	p.printf("</div>\n<div class=\"ends muted\"><span>%s</span><span>%s</span></div>\n", months[0].Value, months[len(months)-1].Value)
}

func writeGroupTable(p *page, r *themes.Result, groups []themes.Group, largest float64) {
	p.printf("<div class=\"scrolls\" tabindex=\"0\"><table>\n<tr><th scope=\"col\">%s</th><th scope=\"col\">%ss</th>", r.Groups.Column, string(r.Unit))
	for t, theme := range r.Themes {
		p.printf("<th scope=\"col\"><a href=\"#theme%d\" title=\"%s\">%[1]d. <bdi>%[3]s</bdi></a></th>", t+1, themeTitle(theme), joinLabels(theme.Words[:min(len(theme.Words), 1)]))
	}
	p.printf("</tr>\n")
	for _, group := range groups {
		p.printf("<tr><th scope=\"row\"><bdi>%s</bdi></th><td>%d</td>", groupName(group), group.Rows)
		for t, share := range group.Shares {
			p.printf("<td style=\"background:rgb(var(--shade)/%.2f)\">%s</td>", darkestShade*partOf(share, largest), groupShare(group, t))
		}
		p.printf("</tr>\n")
	}
	p.printf("</table></div>\n")
}
