package document

// HasTimes reports whether the document is captions, or another text whose places are times.
func (d *Document) HasTimes() bool { return d.places == byTime }

// IsMail reports whether its speakers are the senders of messages.
func (d *Document) IsMail() bool { return d.mail != nil }

// HasPages reports whether the document is laid out in pages, so that its headings are only guessed.
func (d *Document) HasPages() bool { return d.places == byPage }
