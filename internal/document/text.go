package document

import "strings"

// FromText makes a document of plain text that is already in memory, with a
// block for each paragraph. Clean text is not copied.
func FromText(name, text string) *Document {
	d := &Document{Name: name, Plain: true}
	d.Text, d.edits = clean(text)
	w := rewriter{source: d.Text}
	open, depthAbove, cut := false, 0, 0
	eachLine(w.source, func(start, end int) {
		depth, size := quoteMarks(w.source[start:end], depthAbove > 0)
		if size > 0 {
			w.replace(start, start+size, "")
		}
		start, end, cut = start-cut, end-cut-size, cut+size
		switch {
		case start == end:
			open = false
		case open && depth == depthAbove:
			d.Blocks[len(d.Blocks)-1].End = int32(end)
		default:
			d.Blocks, open = append(d.Blocks, Block{Start: int32(start), End: int32(end)}), true
		}
		depthAbove = depth
	})
	if cut > 0 {
		d.Text, d.edits = w.result(), append([]editList{w.edits}, d.edits...)
	}
	return d
}

// quoteMarks counts and measures the ">" marks that start a line of quoted e-mail.
// Outside a quotation, ">>> " is a prompt and "> 5" a comparison.
func quoteMarks(line string, inQuotation bool) (depth, size int) {
	if line == "" || line[0] != '>' {
		return 0, 0
	}
	rest := strings.TrimLeft(line, "> ")
	if !inQuotation && (strings.HasPrefix(line, ">>> ") || rest != "" && strings.IndexByte("0123456789=$", rest[0]) >= 0) {
		return 0, 0
	}
	size = len(line) - len(rest)
	return strings.Count(line[:size], ">"), size
}

// fromLines makes a document with a record for each line that is not blank.
func fromLines(text string) *Document {
	d := &Document{}
	d.Text, d.edits = clean(text)
	d.Blocks = make([]Block, 0, min(strings.Count(d.Text, "\n"), len(d.Text)/8)+1)
	eachLine(d.Text, func(start, end int) {
		if start < end {
			d.Blocks = append(d.Blocks, Block{Start: int32(start), End: int32(end), Kind: Record})
		}
	})
	return d
}

// eachLine visits the lines of clean text, without their trailing space.
func eachLine(text string, visit func(start, end int)) {
	for start := 0; start < len(text); {
		length := strings.IndexByte(text[start:], '\n')
		if length < 0 {
			length = len(text) - start
		}
		end := start + length
		for end > start && text[end-1] <= ' ' {
			end--
		}
		visit(start, end)
		start += length + 1
	}
}

func readText(in input) *Document {
	var d *Document
	if in.Lines {
		d = fromLines(in.text)
	} else {
		d = FromText("", in.text)
	}
	switch skipped := len(in.data) - len(in.text); {
	case skipped < 0 || skipped > len(byteOrderMark) || asString(in.data[skipped:]) != in.text:
		d.edits = nil // transcoded, so offsets are those of Text
	case skipped > 0:
		d.edits = append(d.edits, editList{{source: int32(skipped)}})
	}
	return d
}
