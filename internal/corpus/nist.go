package corpus

import (
	"html"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"dppsum/internal/budget"
	"dppsum/internal/document"
	"dppsum/internal/source"
)

// NIST moved the top folders from year to year, so files are known by their own
// names and their parents':
//
//	documents    d30001t/APW19981016.0240   d01a/docs/WSJ910702-0078   D0801A-A/…
//	references   D30001.M.100.T.A           d01aa/100                  D0801-A.M.100.A.C
//	queries      duc2006_topics.sgml

// usualSize is the length in words of the references to prefer.
const usualSize = 100

// nistKey reduces an id such as "D0801A-B" or "d061jb" to what its documents and
// references share: "d0801-b", "d061". It returns "" for any other name.
func nistKey(name string) string {
	if len(name) < 3 || name[0]|0x20 != 'd' {
		return ""
	}
	id, set, isUpdate := strings.Cut(strings.ToLower(name), "-")
	id = strings.TrimRight(id, letters)
	if len(id) < 3 || !isNumber(id[1:]) || isUpdate && (len(set) != 1 || !strings.Contains(letters, set)) {
		return ""
	}
	if isUpdate {
		return id + "-" + set
	}
	return id
}

const letters = "abcdefghijklmnopqrstuvwxyz"

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// abstract is a multi-document reference. Releases repeat files, so copies are known by name.
type abstract struct {
	source.Entry
	name string
	size int
}

// asAbstract returns the key of the file's cluster, or "" if it is no abstract.
func (f file) asAbstract() (key string, a abstract) {
	parent := f.folders[len(f.folders)-1]
	size, err := strconv.Atoi(f.name)
	if err == nil && size > 0 {
		return nistKey(parent), abstract{f.Entry, parent, size}
	}
	// CLUSTER.M.SIZE.SELECTOR.SUMMARIZER, where a system's name has a digit.
	parts := strings.Split(strings.ToLower(f.name), ".")
	if len(parts) < 5 || parts[1] != "m" || strings.Trim(parts[4], letters) != "" || slices.Contains(f.folders[1:], "peers") {
		return "", a
	}
	size, err = strconv.Atoi(parts[2])
	if err == nil && size > 0 {
		return nistKey(parts[0]), abstract{f.Entry, parts[3] + parts[4], size}
	}
	return "", a
}

// clusterFolder returns the folders down to that of the file's cluster, or nil
// if it is no document.
func (f file) clusterFolder() []string {
	folders := f.folders
	last := len(folders) - 1
	if last > 0 && folders[last] == "docs" {
		folders = folders[:last]
	}
	isExtract := isNumber(strings.TrimSuffix(f.name, "e"))
	isSummary := f.name == "perdocs" || nistKey(strings.Split(f.name, ".")[0]) != "" && strings.Count(f.name, ".") >= 4
	if isExtract || isSummary || nistKey(folders[len(folders)-1]) == "" {
		return nil
	}
	return folders
}

func (f file) holdsTopics() bool { return strings.Contains(strings.ToLower(f.name), "topic") }

func (o Options) planNIST(files []file) ([]*plan, error) {
	var plans []*plan
	byKey, homes := map[string]*plan{}, map[string][]string{}
	abstracts, queries := map[string][]abstract{}, map[string]string{}
	for _, f := range files {
		abstractOf, a := f.asAbstract()
		folders := f.clusterFolder()
		switch {
		case abstractOf != "":
			if !slices.ContainsFunc(abstracts[abstractOf], func(b abstract) bool { return a.name == b.name && a.size == b.size }) {
				abstracts[abstractOf] = append(abstracts[abstractOf], a)
			}
		case f.holdsTopics():
			text, err := o.readText(f.Entry, document.Text)
			if err != nil && !f.PassedOver(err) {
				return nil, err
			}
			addQueries(queries, text)
		case folders != nil:
			id := folders[len(folders)-1]
			key := nistKey(id)
			if byKey[key] == nil {
				byKey[key] = &plan{Cluster: Cluster{ID: id, Language: "en"}, readReference: o.readSummary}
				homes[key] = folders
				plans = append(plans, byKey[key])
			}
			// A second folder for a cluster is a copy, such as docs.with.sentence.breaks.
			if slices.Equal(homes[key], folders) {
				byKey[key].documents = append(byKey[key].documents, f.Entry)
			}
		}
	}
	for key, p := range byKey {
		topic, _, _ := strings.Cut(key, "-")
		p.Query = queries[topic]
		p.chooseReferences(abstracts[key])
	}
	return plans, nil
}

// chooseReferences keeps the abstracts of the size nearest the usual one.
func (p *plan) chooseReferences(abstracts []abstract) {
	if abstracts == nil {
		return
	}
	distance := func(a abstract) int { return max(a.size-usualSize, usualSize-a.size) }
	p.CutWords = slices.MinFunc(abstracts, func(a, b abstract) int { return distance(a) - distance(b) }).size
	p.Budget = budget.Budget{Unit: budget.Words, Amount: float64(p.CutWords)}
	if p.CutWords == usualSize {
		p.Budget = budget.Default
	}
	for _, a := range abstracts {
		if a.size == p.CutWords {
			p.references = append(p.references, a.Entry)
		}
	}
}

var (
	sumElement = pattern(`(?s)^\s*<SUM\b[^>]*>(.*?)(?:</SUM>|$)`)
	seeUnit    = pattern(`<a href="#\d+" id="?\d+"?>([^<]*)`)
	topicID    = pattern(`(?i)^(?:\s+id\s*=\s*"|\s*>\s*<num>)\s*([\w-]+)`)
	topicField = pattern(`(?i)<(title|narr|narrative)>([^<]*)`)
)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// readSummary reads a file as plain text whatever its name, since NIST calls some .html.
func (o Options) readSummary(entry source.Entry) (string, error) {
	text, err := o.readText(entry, document.Text)
	return withoutMarkup(text), err
}

// withoutMarkup unwraps the SUM element of 2001 and 2002, whose line ends mean
// nothing, and the pages of the SEE tool, which have a unit a line.
func withoutMarkup(summary string) string {
	if !strings.HasPrefix(strings.TrimSpace(summary), "<") {
		return summary
	}
	match := sumElement().FindStringSubmatch(summary)
	if match != nil {
		return foldSpace(html.UnescapeString(match[1]))
	}
	var units []string
	for _, match := range seeUnit().FindAllStringSubmatch(summary, -1) {
		units = append(units, foldSpace(html.UnescapeString(match[1])))
	}
	if units == nil {
		return summary
	}
	return strings.Join(units, "\n")
}

// addQueries joins the title and narrative of each topic in a DUC or TAC topic file.
func addQueries(queries map[string]string, text string) {
	for topic := range strings.SplitSeq(text, "<topic") {
		id := topicID().FindStringSubmatch(topic)
		if id == nil {
			continue
		}
		query := ""
		for _, field := range topicField().FindAllStringSubmatch(topic, -1) {
			if query != "" && !strings.ContainsAny(query[len(query)-1:], ".?!") {
				query += "."
			}
			query = foldSpace(query + " " + html.UnescapeString(field[2]))
		}
		queries[nistKey(id[1])] = query
	}
}
