package pdf

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"
)

// Each form draws the next one three times, so the page would take hours. Read starts
// nothing that outlives it, so its return shows that the work has stopped.
func TestReadStopsWhenItsContextEnds(t *testing.T) {
	file, names := "%PDF-1.7\n", ""
	for i := range 30 {
		file += fmt.Sprintf("%d 0 obj <</Subtype/Form>> stream\n/X%d Do /X%[2]d Do /X%[2]d Do\nendstream endobj\n", 10+i, i+1)
		names += fmt.Sprintf("/X%d %d 0 R", i, 10+i)
	}
	file += "1 0 obj <</Pages<</Contents 10 0 R/Resources<</XObject<<" + names + ">>>>>>>> endobj trailer <</Root 1 0 R>> %%EOF"
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := Read(ctx, file, Limits{Bytes: math.MaxInt, Depth: 16})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
}

func TestCompactEncodingWithRangesAndOwnNames(t *testing.T) {
	program := "\x01\x00\x04\x01" + // header
		"\x00\x01\x01\x01\x02F" + // the font's name
		"\x00\x01\x01\x01\x05\xa8\x0f\xaf\x10" + // the charset is at 29 and the encoding at 36
		"\x00\x01\x01\x01\x06minus" +
		"\x01\x00\x6d\x01\x01\x87\x00" + // fi and fl, then the first own name
		"\x81\x02\x02\x01\x2d\x00" + "\x01\x09\x00\xe4" // codes 2, 3 and 45, and a supplement
	texts := compactEncoding(program)
	for code, want := range map[int]string{2: "ﬁ", 3: "ﬂ", 45: "−", 9: "ž", 4: ""} {
		if texts[code] != want {
			t.Errorf("code %d is %q, want %q", code, texts[code], want)
		}
	}
	for end := range program {
		compactEncoding(program[:end]) // must not panic
	}
}
