package textproc

import "strings"

// linkStem is the term of every web or e-mail address. Its parts are not words.
const linkStem = "://"

// linkSize measures the address that text starts with, given the length of its
// first word. It is 0 if there is none.
func linkSize(text string, word int) int {
	if !isOneOf(byteAt(text, word), ":.@") || byteAt(text, word+1) <= ' ' {
		return 0
	}
	const longestHost = 80
	host := word
	for host < longestHost && (isAlnum(byteAt(text, host)) || isOneOf(byteAt(text, host), ".-@")) {
		host++
	}
	name := strings.TrimRight(text[:host], ".")
	dot := strings.LastIndexByte(name, '.')
	at := strings.IndexByte(name, '@')
	if at > 0 && dot > at+1 && isLetter(name[len(name)-1]) {
		return len(name)
	}
	hasPath := byteAt(text, host) == '/' && strings.Contains(".com.org.net.io.co.ly.gov.edu.be.me.gl.uk.de.fr.", name[max(dot, 0):]+".") && dot > 0
	if !hasPath && !strings.HasPrefix(text[word:], "://") && !strings.HasPrefix(text, "www.") {
		return 0
	}
	end := word
	for end < len(text) && text[end] > ' ' && text[end] < 0x7f && !isOneOf(text[end], `"<>`) {
		end++
	}
	// A bracket at the end closes one in the address, or else one around it.
	if strings.Contains(text[:end], "(") {
		return len(strings.TrimRight(text[:end], ".,;:!?']"))
	}
	return len(strings.TrimRight(text[:end], ".,;:!?'])"))
}
