package answer

import (
	"math"
	"math/bits"
	"sync"

	"dppsum/internal/textproc"
)

// The features of a passage. A share is a part of the query's weight, where rare
// words weigh more. "Known" words are those in the passage, its stem or its headings.
const (
	screenScore = iota
	ownBM25     // of the passage or its stem
	ownShare    // in the passage or its stem
	ownWords    // the same, with all words weighing alike
	exactShare  // the same, without other forms of a word
	closeShare  // the same, within one clause
	pairShare   // of the query's pairs of adjacent words
	knownShare
	withPrevious // known, or in the passage before
	withEarlier  // known, or in the passages before, less for each step
	withLater    // known, or in the passages after, less for each step
	paragraphBM25
	paragraphShare // known, or in the paragraph
	regionShare    // known, or in the region
	headingShare   // in the headings above
	headingFit     // how fully the nearest heading and the query hold each other
	restShare      // known, but not to the leader
	compared       // the features above are also given as a gap to the best candidate's value

	screenRank = iota - 1
	longestPhrase
	rarestWord
	namesShare     // of the query's names and numbers, known
	firstWord      // it has the query's first word
	lastWord       // it has the query's last word
	beyondHeadings // in the passage, but not in its headings
	paragraphGap   // knownShare against the best of its paragraph
	namedByLeader
	namesLeader
	besideLeader
	withLeader // in a leader's paragraph
	length
	position
	opensDocument
	opensParagraph
	leans
	newNames // names that the query lacks
	hasNumber
	nameNearMatch
	numberNearMatch
	timeGiven
	numberGiven
	personGiven
	queryLength
	queryFound
	queryStops
	bias
	plainFeatures

	allFeatures = plainFeatures + compared
)

// featureNames returns the names under which model files hold the features' weights.
var featureNames = sync.OnceValue(func() []string {
	names := []string{
		screenScore:     "screen score",
		ownBM25:         "bm25",
		ownShare:        "query share",
		ownWords:        "query words",
		exactShare:      "query share in exact forms",
		closeShare:      "query share in a clause",
		pairShare:       "query word pairs",
		knownShare:      "share with headings",
		withPrevious:    "share with previous",
		withEarlier:     "share with earlier",
		withLater:       "share with later",
		paragraphBM25:   "paragraph bm25",
		paragraphShare:  "paragraph share",
		regionShare:     "region share",
		headingShare:    "heading share",
		headingFit:      "heading fit",
		restShare:       "share that the leader lacks",
		screenRank:      "screen rank",
		longestPhrase:   "longest query phrase",
		rarestWord:      "rarest query word",
		namesShare:      "query names",
		firstWord:       "first query word",
		lastWord:        "last query word",
		beyondHeadings:  "share beyond headings",
		paragraphGap:    "gap in paragraph",
		namedByLeader:   "heading named by a leader",
		namesLeader:     "names a leader's heading",
		besideLeader:    "beside a leader",
		withLeader:      "in a leader's paragraph",
		length:          "length",
		position:        "position",
		opensDocument:   "opens document",
		opensParagraph:  "opens paragraph",
		leans:           "leans on previous",
		newNames:        "new names",
		hasNumber:       "new number",
		nameNearMatch:   "name near a match",
		numberNearMatch: "number near a match",
		timeGiven:       "time asked and given",
		numberGiven:     "number asked and given",
		personGiven:     "person asked and given",
		queryLength:     "query length",
		queryFound:      "query words in the input",
		queryStops:      "query stop words",
		bias:            "bias",
	}
	for _, name := range names[:compared] {
		names = append(names, name+" against best")
	}
	return names
})

type row [allFeatures]float64

// features returns a row for each candidate.
func (s *search) features() []row {
	rows := make([]row, len(s.candidates))
	ofQuery := s.describeQuery()
	for i, candidate := range s.candidates {
		r := &rows[i]
		*r = ofQuery
		r[screenScore] = float64(candidate.score)
		r[screenRank] = math.Log(float64(1 + i))
		s.describeWords(r, candidate.id)
		s.describeTerms(r, candidate.id)
		s.describeContext(r, candidate.id)
		s.describePlace(r, candidate.id)
	}
	leaders := s.findLeaders(rows)
	for i, candidate := range s.candidates {
		s.describeLinks(&rows[i], candidate.id, leaders)
	}
	s.compare(rows)
	return rows
}

func (s *search) describeQuery() row {
	found := 0
	for i := range s.terms {
		if s.terms[i].isFound() {
			found++
		}
	}
	return row{
		queryLength: math.Log(float64(1 + found)),
		queryFound:  float64(found) / float64(max(1, len(s.terms))),
		queryStops:  float64(s.stops) / float64(max(1, len(s.sequence))),
		bias:        1,
	}
}

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// describeTerms tells which of the query's terms the passage holds.
func (s *search) describeTerms(r *row, p int32) {
	own := s.ownTerms(p)
	var subject, names termSet
	for place := range s.terms {
		term := termSet(1) << place
		if s.weights[place] > 0 && !s.terms[place].isFrame {
			subject |= term
		}
		if s.terms[place].isName {
			names |= term
		}
		if own&term != 0 {
			r[rarestWord] = max(r[rarestWord], float64(s.weights[place]))
		}
	}
	r[ownBM25] = float64(max(s.scoreOf(p), s.scoreOf(s.passages[p].stem)))
	r[ownShare] = s.share(own)
	r[ownWords] = weigh(own, s.plain)
	r[namesShare] = s.share((own | s.headingTerms(p)) & names)
	r[firstWord] = truth(bits.TrailingZeros64(own&subject) == bits.TrailingZeros64(subject))
	r[lastWord] = truth(bits.Len64(own&subject) == bits.Len64(subject))
}

// describeContext measures how much of the query the passage holds with its surroundings.
func (s *search) describeContext(r *row, p int32) {
	own, headings := s.ownTerms(p), s.headingTerms(p)
	known := own | headings
	before, after := s.nearTerms(p, -1), s.nearTerms(p, 1)
	paragraph := s.cellOf(paragraphLevel, p)
	r[knownShare] = s.share(known)
	r[beyondHeadings] = s.share(own &^ headings)
	r[withPrevious] = s.share(known | before[1])
	r[withEarlier] = s.fadingShare(known, &before)
	r[withLater] = s.fadingShare(known, &after)
	r[paragraphBM25] = float64(paragraph.score)
	r[paragraphShare] = s.share(known | paragraph.terms)
	r[regionShare] = s.share(known | s.cellOf(regionLevel, p).terms)
	r[headingShare] = s.share(headings)
	r[headingFit] = s.fitOf(s.passages[p].heading)
}

// fadingShare is the share of the query in known and in the passages on one side.
func (s *search) fadingShare(known termSet, near *[reach + 1]termSet) float64 {
	const fade = 0.7 // for each step away
	share, weight := s.share(known), 1.0
	for k := 1; k <= reach; k++ {
		weight *= fade
		share += weight * s.share(near[k]&^near[k-1]&^known)
	}
	return share
}

// fitOf multiplies the share of a heading's content words that the query has by
// the share of the query's that the heading has.
func (s *search) fitOf(heading int32) float64 {
	if s.termsOf(heading) == 0 {
		return 0
	}
	asked, content := 0.0, 0.0
	for _, token := range s.tokensOf(heading) {
		asked += truth(s.marks[token.Term()].place > 0)
		content += truth(!s.classes[token.Term()].Has(textproc.Stop))
	}
	return asked / max(1, asked, content) * weigh(s.termsOf(heading), s.plain)
}

func (s *search) describePlace(r *row, p int32) {
	const late = 30 // sentences, after which the position says nothing more
	sentence := s.sentenceOf(p)
	r[position] = math.Log(float64(1 + min(late, sentence.Position)))
	r[opensDocument] = truth(sentence.Position == 0 && sentence.Role == textproc.Body)
	r[opensParagraph] = truth(sentence.Traits.Has(textproc.OpensParagraph))
	r[leans] = truth(sentence.Traits.Has(textproc.Leans))
}

// compare sets the features that depend on the other candidates.
func (s *search) compare(rows []row) {
	var highest [compared]float64
	paragraphs := s.divisions[paragraphLevel].of
	inParagraph := make(map[int32]float64, len(rows))
	for i, c := range s.candidates {
		for f, value := range rows[i][:compared] {
			if value > highest[f] {
				highest[f] = value
			}
		}
		inParagraph[paragraphs[c.id]] = max(inParagraph[paragraphs[c.id]], rows[i][knownShare])
	}
	for i, c := range s.candidates {
		for f, high := range highest {
			rows[i][plainFeatures+f] = rows[i][f] - high
		}
		rows[i][paragraphGap] = rows[i][knownShare] - inParagraph[paragraphs[c.id]]
	}
}
