package corpus

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"dppsum/internal/document"
	"dppsum/internal/parallel"
	"dppsum/internal/source"
)

// file is a file somewhere in a corpus folder.
type file struct {
	source.Entry
	folders []string // the corpus's own name, then those that lead down to the file
	name    string
}

// plan is a cluster whose files have been found but not read.
type plan struct {
	Cluster
	documents, references []source.Entry
	query                 *source.Entry
	readReference         func(source.Entry) (string, error)
	report                source.Report
}

func (o Options) loadFolder(root, name string) ([]*Cluster, error) {
	var files []file
	for _, entry := range source.List([]string{root}) {
		if !entry.InFolder { // the folder itself could not be listed
			_, err := entry.Read(context.Background(), document.Options{})
			return nil, err
		}
		relative, err := filepath.Rel(root, entry.Path)
		if err != nil {
			return nil, err
		}
		parts := append([]string{name}, strings.Split(relative, string(filepath.Separator))...)
		files = append(files, file{entry, parts[:len(parts)-1], parts[len(parts)-1]})
	}
	plans := o.planFolders(files)
	if !slices.ContainsFunc(plans, func(p *plan) bool { return p.documents != nil && p.references != nil }) {
		nist, err := o.planNIST(files)
		if err != nil {
			return nil, err
		}
		if nist != nil {
			plans = nist
		}
	}
	clusters, err := parallel.Map(plans, func(p *plan) (*Cluster, error) { return o.read(p, root) })
	if len(clusters) > 0 {
		o.tellSkipped(files, plans)
	}
	return clusters, err
}

// tellSkipped names the files that gave nothing to a cluster.
func (o Options) tellSkipped(files []file, plans []*plan) {
	var report source.Report
	planned := map[string]bool{}
	for _, p := range plans {
		report.PassedOver = append(report.PassedOver, p.report.PassedOver...)
		report.Notes = append(report.Notes, p.report.Notes...)
		for _, entry := range slices.Concat(p.documents, p.references) {
			planned[entry.Path] = true
		}
		if p.query != nil {
			planned[p.query.Path] = true
		}
	}
	o.tell(&report)
	var outside []string
	for _, f := range files {
		name := strings.ToLower(f.name)
		isAboutCorpus := strings.HasPrefix(name, "readme") || strings.HasPrefix(name, "licen") || f.holdsTopics() && plans[0].Query != ""
		if !planned[f.Path] && !isAboutCorpus {
			outside = append(outside, f.Path)
		}
	}
	if outside != nil {
		o.notef("skipped %s", source.Listed(outside, "file that is no cluster's document or reference", "files that are no cluster's documents or references"))
	}
}

// planFolders finds each folder that holds docs/ or refs/, and perhaps query.txt.
func (o Options) planFolders(files []file) []*plan {
	var plans []*plan
	byFolder, queries := map[string]*plan{}, map[string]*source.Entry{}
	for _, f := range files {
		depth := 1 + slices.IndexFunc(f.folders[1:], func(name string) bool {
			return strings.EqualFold(name, "docs") || strings.EqualFold(name, "refs")
		})
		if depth == 0 {
			if strings.EqualFold(f.name, "query.txt") {
				queries[filepath.Join(f.folders...)] = &f.Entry
			}
			continue
		}
		isDocument := strings.EqualFold(f.folders[depth], "docs")
		if isDocument && depth+1 < len(f.folders) && nistKey(f.folders[depth+1]) != "" {
			continue // DUC's docs/ holds the clusters
		}
		folder := filepath.Join(f.folders[:depth]...)
		p := byFolder[folder]
		if p == nil {
			p = &plan{Cluster: Cluster{ID: f.folders[depth-1]}, readReference: o.readAny}
			byFolder[folder] = p
			plans = append(plans, p)
		}
		if isDocument {
			p.documents = append(p.documents, f.Entry)
		} else {
			p.references = append(p.references, f.Entry)
		}
	}
	for folder, p := range byFolder {
		p.query = queries[folder]
	}
	return plans
}

// readAny returns the text of a file in any format.
func (o Options) readAny(entry source.Entry) (string, error) { return o.readText(entry, document.Auto) }

func (o Options) readText(entry source.Entry, format document.Format) (string, error) {
	d, err := entry.Read(context.Background(), document.Options{Format: format, Encoding: o.Encoding})
	if err != nil {
		return "", err
	}
	if len(d.Speakers) > 0 && (d.Plain || format == document.Text) { // the names are words of a summary, and are scored
		return source.Parse(entry.Path, o.Encoding, func(text string) (string, error) { return document.CleanText(text), nil })
	}
	return d.Text, nil
}

func (o Options) read(p *plan, root string) (*Cluster, error) {
	c := &p.Cluster
	for _, entry := range p.references {
		text, err := p.readReference(entry)
		if err != nil && !entry.PassedOver(err) {
			return nil, err
		}
		p.report.Add(entry, &document.Document{}, err)
		if err == nil && strings.TrimSpace(text) == "" {
			p.report.Notes = append(p.report.Notes, source.Note{Name: entry.Name(), Text: "blank reference, left out"})
		}
		c.References = append(c.References, text)
	}
	if !c.keepReferences() {
		return nil, fmt.Errorf("%s: cluster %s has no references. %s", root, c.ID, layouts)
	}
	if p.query != nil {
		query, err := o.readAny(*p.query)
		if err != nil {
			return nil, err
		}
		c.Query = foldSpace(query)
	}
	if o.ScoringOnly && c.Language != "" {
		return c, nil
	}
	for _, entry := range p.documents {
		d, err := entry.Read(context.Background(), document.Options{Encoding: o.Encoding})
		if err != nil && !entry.PassedOver(err) {
			return nil, err
		}
		p.report.Add(entry, d, err)
		if err == nil {
			c.Documents = append(c.Documents, d)
		}
	}
	if c.Documents == nil {
		return nil, fmt.Errorf("%s: cluster %s has no documents. %s", root, c.ID, layouts)
	}
	return c, nil
}

func foldSpace(text string) string { return strings.Join(strings.Fields(text), " ") }
