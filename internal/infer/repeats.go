package infer

import (
	"math/bits"

	"dppsum/internal/textproc"
)

// muteRepeats sets Muted, and returns which sentences have the given role and
// are the first with their words. A repeat is no evidence of what matters, since
// boilerplate repeats most; but each record that says the same is one more voice.
func (t *Task) muteRepeats(role textproc.Role) (usable []bool) {
	text := t.Text
	usable, t.Muted = make([]bool, len(text.Sentences)), make([]bool, len(text.Sentences))
	met := newFingerprints(len(text.Sentences))
	for i := range text.Sentences {
		s := &text.Sentences[i]
		if s.Role == textproc.Apparatus && role != textproc.Apparatus {
			t.Muted[i] = true
			continue
		}
		first := met.add(fingerprint(text.TokensOf(i)) + uint64(s.Role))
		usable[i] = first && s.Role == role
		t.Muted[i] = !first && !s.Traits.Has(textproc.WholeRecord)
	}
	return usable
}

// fingerprint hashes a sentence's terms, so case and punctuation do not count.
func fingerprint(tokens []textproc.Token) uint64 {
	hash := uint64(0)
	for _, token := range tokens {
		hash = bits.RotateLeft64((hash+uint64(token.Term())+1)*0x9E3779B97F4A7C15, 29)
	}
	return hash
}

// fingerprints is a set of fixed capacity, several times quicker than a map.
type fingerprints []uint64

func newFingerprints(capacity int) fingerprints {
	return make(fingerprints, 1<<bits.Len(uint(capacity+capacity/2)))
}

// slot is where hash is, or would be. Zero marks a free one.
func (f fingerprints) slot(hash uint64) *uint64 {
	for at := hash * 0x9E3779B97F4A7C15 >> 32; ; at++ {
		if slot := &f[at&uint64(len(f)-1)]; *slot == 0 || *slot == hash|1<<63 {
			return slot
		}
	}
}

// add reports whether hash is new.
func (f fingerprints) add(hash uint64) bool {
	slot := f.slot(hash)
	isNew := *slot == 0
	*slot = hash | 1<<63
	return isNew
}

// dropNearRepeats keeps the first of sentences that say nearly the same. The
// sections of a long summary are chosen apart, and could not avoid them.
func dropNearRepeats(text *textproc.Text, usable []bool) {
	earlier := newPairIndex(text, text.Vocabulary)
	for i := range usable {
		if usable[i] {
			earlier.eachLike(text.TokensOf(i), true, func(_ int32, o overlap) { usable[i] = usable[i] && !o.nearlySame() })
		}
		if usable[i] {
			earlier.add(int32(i))
		}
	}
}
