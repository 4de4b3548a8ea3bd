package answer

import (
	"math"
	"math/bits"
	"slices"
	"sync"

	"dppsum/internal/textproc"
)

// The features of a passage. A share is a part of the query's weight.
const (
	// These are also given as a gap to the best candidate's value.
	screenScore = iota
	ownBM25
	ownShare
	ownPlainShare
	exactShare
	pairShare
	closeShare
	withHeadings
	withPrevious
	withNext
	nearShare
	wideShare
	paragraphBM25
	paragraphShare
	paragraphPlainShare
	paragraphPairs
	regionBM25
	headingShare
	headingFit
	restShare
	regionShare
	phraseShare
	fadingShare
	fadingAfter
	restOfParagraph
	compared

	screenRank = iota - 1
	longestRun
	rarestTerm
	namesShare
	firstTerm
	lastTerm
	beyondHeadings
	paragraphGap
	beforeShare
	leansOnMatch
	headingInQuery
	namedByBest
	namesBest
	besideBest
	length
	paragraphLength
	opensDocument
	position
	leans
	nameNearMatch
	numberNearMatch
	isLeader
	inLeaderParagraph
	opensParagraph
	notProse
	isQuestion
	newNames
	hasNumber
	hasYear
	timeGiven
	timeMissing
	numberGiven
	numberMissing
	personGiven
	placeGiven
	queryLength
	queryFound
	queryStops
	bias
	plainFeatures

	allFeatures = plainFeatures + compared
)

// featureNames returns the names under which a model holds the features' weights.
var featureNames = sync.OnceValue(func() []string {
	names := []string{
		screenScore: "screen score", ownBM25: "bm25", ownShare: "query share", ownPlainShare: "query words",
		exactShare: "exact share", pairShare: "word pairs", closeShare: "share close together",
		withHeadings: "share with headings", withPrevious: "share with previous", withNext: "share with next",
		nearShare: "share nearby", wideShare: "share in wide window", paragraphBM25: "paragraph bm25",
		paragraphShare: "paragraph share", paragraphPlainShare: "paragraph query words", paragraphPairs: "paragraph word pairs",
		regionBM25: "region bm25", headingShare: "heading share", headingFit: "heading fit",
		restShare:   "share that the best lacks",
		phraseShare: "phrase", fadingShare: "fading", fadingAfter: "fadinga", position: "position", leans: "leans", regionShare: "region share", restOfParagraph: "share that the best paragraph lacks",
		opensDocument: "opens document", nameNearMatch: "name near a match", numberNearMatch: "number near a match", isLeader: "among the best", inLeaderParagraph: "in the best paragraph",
		screenRank: "screen rank", longestRun: "longest phrase", rarestTerm: "rarest word", namesShare: "query names",
		firstTerm: "first query word", lastTerm: "last query word", beyondHeadings: "share beyond headings",
		paragraphGap: "gap in paragraph", beforeShare: "share before", leansOnMatch: "leans on a match",
		headingInQuery: "heading in query", namedByBest: "heading named by the best", namesBest: "names the best's heading",
		besideBest: "beside the best", length: "length", paragraphLength: "paragraph length",
		opensParagraph: "opens paragraph", notProse: "not prose", isQuestion: "is a question",
		newNames: "new names", hasNumber: "has a number", hasYear: "has a year",
		timeGiven: "time given", timeMissing: "time missing", numberGiven: "number given", numberMissing: "number missing",
		personGiven: "person given", placeGiven: "place given",
		queryLength: "query length", queryFound: "query words found", queryStops: "query stop words",
		bias: "bias",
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
	common := s.queryFeatures()
	for i, candidate := range s.candidates {
		r := &rows[i]
		*r = common
		r[screenScore] = float64(candidate.score)
		r[screenRank] = math.Log(float64(1 + i))
		s.describeWords(r, candidate.id)
		s.describeContext(r, candidate.id)
		s.describePlace(r, candidate.id)
	}
	leaders := s.findLeaders(rows)
	for i, candidate := range s.candidates {
		s.describeLinks(&rows[i], candidate.id, leaders)
	}
	s.compareInParagraphs(rows)
	var highest [compared]float64
	for i := range rows {
		for f := range highest {
			if rows[i][f] > highest[f] {
				highest[f] = rows[i][f]
			}
		}
	}
	for i := range rows {
		for f, high := range highest {
			rows[i][plainFeatures+f] = rows[i][f] - high
		}
	}
	return rows
}

func (s *search) queryFeatures() row {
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

// describeWords reads the passage's own words, after those of its stem.
func (s *search) describeWords(r *row, p int32) {
	const closeWords = 8 // content words, about a clause
	tokens := s.tokensOf(p)
	if stem := s.passages[p].stem; stem != none {
		tokens = slices.Concat(s.tokensOf(stem), tokens)
	}
	var exact, paired termSet
	var recent [closeWords]termSet
	var names, content, lastName, lastNumber, lastMatch int
	var matchShare float64
	var number, year, month bool
	for i, token := range tokens {
		mark, class := s.marks[token.Term()], s.classes[token.Term()]
		if class.Has(textproc.Stop) {
			continue
		}
		var term termSet
		if mark.place > 0 {
			term = 1 << (mark.place - 1)
		}
		previous := recent[(content+closeWords-1)%closeWords]
		recent[content%closeWords] = term
		content++
		if term == 0 {
			if i > 0 && token&textproc.Capitalized != 0 && class == 0 {
				names++
				lastName = content
				r[nameNearMatch] = max(r[nameNearMatch], matchShare/float64(content-lastMatch))
			}
			if class.Has(textproc.Number) {
				lastNumber = content
				r[numberNearMatch] = max(r[numberNearMatch], matchShare/float64(content-lastMatch))
			}
			number = number || class.Has(textproc.Number) || s.asks.number && isListed(numberStems, s.text.Vocabulary.Terms[token.Term()].Stem)
			year = year || class.Has(textproc.Number) && isYear(s.text.Vocabulary.Terms[token.Term()].Stem)
			month = month || class.Has(textproc.Month)
			continue
		}
		if mark.isExact {
			exact |= term
			r[longestRun] = max(r[longestRun], s.runAround(tokens, i))
		}
		if previous<<1 == term {
			paired |= previous | term
		}
		var window termSet
		for _, term := range recent {
			window |= term
		}
		lastMatch, matchShare = content, s.share(window)
		r[closeShare] = max(r[closeShare], matchShare)
		if lastName > 0 {
			r[nameNearMatch] = max(r[nameNearMatch], matchShare/float64(content-lastName))
		}
		if lastNumber > 0 {
			r[numberNearMatch] = max(r[numberNearMatch], matchShare/float64(content-lastNumber))
		}
	}
	r[phraseShare] = s.sharedPairs(tokens)
	r[exactShare] = s.share(exact)
	r[pairShare] = s.share(paired)
	r[length] = math.Log(float64(1 + len(tokens)))
	r[newNames] = math.Log(float64(1 + names))
	r[numberNearMatch] *= truth(s.asks.number || s.asks.time)
	r[nameNearMatch] *= truth(!s.asks.number && !s.asks.time)
	r[hasNumber], r[hasYear] = truth(number), truth(year)
	r[timeGiven], r[timeMissing] = truth(s.asks.time)*(truth(year)+truth(month)), truth(s.asks.time && !number && !month)
	r[numberGiven], r[numberMissing] = truth(s.asks.number && number), truth(s.asks.number && !number)
	r[personGiven], r[placeGiven] = truth(s.asks.person)*r[newNames], truth(s.asks.place)*r[newNames]
}

func isYear(number string) bool {
	number = number[:len(number)-int(truth(number[len(number)-1] == 's'))] // "1990s"
	return len(number) == 4 && "1000" <= number && number < "2100"
}

// runAround returns the length of the longest phrase of the query, stop words
// included, that holds tokens[i], as a share of the query's length.
func (s *search) runAround(tokens []textproc.Token, i int) float64 {
	longest := 0
	for j, term := range s.sequence {
		if term != tokens[i].Term() {
			continue
		}
		before, after := 0, 1
		for before < min(i, j) && tokens[i-before-1].Term() == s.sequence[j-before-1] {
			before++
		}
		for i+after < len(tokens) && j+after < len(s.sequence) && tokens[i+after].Term() == s.sequence[j+after] {
			after++
		}
		longest = max(longest, before+after)
	}
	return float64(longest) / float64(max(1, len(s.sequence)))
}

// sharedPairs returns the share of the query's pairs of adjacent words, stop words included, that tokens has.
func (s *search) sharedPairs(tokens []textproc.Token) float64 {
	var shared uint64
	for i := 1; i < len(tokens); i++ {
		shared |= s.marks[tokens[i].Term()].positions & (s.marks[tokens[i-1].Term()].positions << 1)
	}
	return float64(bits.OnesCount64(shared)) / float64(max(1, len(s.sequence)-1))
}

// fading is the share of the query in known and in the passages on one side of
// p, where each step away counts for less.
func (s *search) fading(p, step int32, known termSet) float64 {
	const reach, fade = 7, 0.7
	share, weight := s.share(known), 1.0
	for k := 1; k <= reach; k++ {
		terms := s.nearTerms(p, step, k)
		weight *= fade
		share += weight * s.share(terms&^known)
		known |= terms
	}
	return share
}

// How many passages on each side count as near, and as in a wide window.
const (
	nearReach = 3
	wideReach = 12
)

// ownTerms returns the query terms that are printed with passage p.
func (s *search) ownTerms(p int32) termSet { return s.termsOf(p) | s.termsOf(s.passages[p].stem) }

// describeContext measures how much of the query the passage and its surroundings hold.
func (s *search) describeContext(r *row, p int32) {
	own, headings := s.ownTerms(p), s.headingTerms(p)
	known := own | headings
	previous, before := s.nearTerms(p, -1, 1), s.nearTerms(p, -1, nearReach)
	paragraph := s.cellOf(paragraphLevel, p)
	r[ownBM25] = float64(max(s.cellOf(passageLevel, p).score, s.cellOf(passageLevel, s.passages[p].stem).score))
	r[ownShare], r[ownPlainShare] = s.share(own), weigh(own, s.plain)
	r[withHeadings], r[beyondHeadings] = s.share(known), s.share(own&^headings)
	r[withPrevious], r[withNext] = s.share(known|previous), s.share(known|s.nearTerms(p, 1, 1))
	r[beforeShare] = s.share(before)
	r[leansOnMatch] = truth(s.sentenceOf(p).Traits.Has(textproc.Leans)) * s.share(previous&^own)
	r[nearShare] = s.share(known | before | s.nearTerms(p, 1, nearReach))
	r[wideShare] = s.share(known | s.nearTerms(p, -1, wideReach) | s.nearTerms(p, 1, wideReach))
	r[paragraphBM25] = float64(paragraph.score)
	r[paragraphShare], r[paragraphPlainShare] = s.share(known|paragraph.terms), weigh(known|paragraph.terms, s.plain)
	r[regionBM25] = float64(s.cellOf(regionLevel, p).score)
	r[regionShare] = s.share(known | s.cellOf(regionLevel, p).terms)
	r[headingShare] = s.share(headings)
	r[headingInQuery] = s.askedShare(s.passages[p].heading)
	r[headingFit] = r[headingInQuery] * weigh(s.termsOf(s.passages[p].heading), s.plain)

	r[fadingShare], r[fadingAfter] = s.fading(p, -1, known), s.fading(p, 1, known)
	var found, names termSet
	for place := range s.terms {
		if s.weights[place] > 0 && !s.terms[place].isFrame {
			found |= 1 << place
		}
		if s.terms[place].isName {
			names |= 1 << place
		}
		if own&(1<<place) != 0 {
			r[rarestTerm] = max(r[rarestTerm], float64(s.weights[place]))
		}
	}
	r[namesShare] = s.share(known & names)
	r[firstTerm] = truth(own&(found&-found) != 0)
	r[lastTerm] = truth(bits.Len64(own&found) == bits.Len64(found))
}

// askedShare returns the share of a heading's content words that the query has.
func (s *search) askedShare(heading int32) float64 {
	if s.termsOf(heading) == 0 {
		return 0
	}
	asked, content := 0, 0
	for _, token := range s.tokensOf(heading) {
		if s.marks[token.Term()].place > 0 {
			asked++
		}
		if !s.classes[token.Term()].Has(textproc.Stop) {
			content++
		}
	}
	return float64(asked) / float64(max(1, asked, content))
}

func (s *search) describePlace(r *row, p int32) {
	sentence := s.sentenceOf(p)
	paragraphs := &s.divisions[paragraphLevel]
	r[paragraphLength] = math.Log(float64(1 + paragraphs.lengths[paragraphs.of[p]]))
	r[opensDocument] = truth(sentence.Position == 0 && sentence.Role == textproc.Body)
	r[position] = math.Log(float64(1 + min(30, sentence.Position)))
	r[leans] = truth(sentence.Traits.Has(textproc.Leans))
	r[opensParagraph] = truth(sentence.Traits.Has(textproc.OpensParagraph))
	r[notProse] = truth(sentence.Role == textproc.Scrap)
	r[isQuestion] = truth(sentence.Traits.Has(textproc.Question))
}

// compareInParagraphs sets the features that depend on a paragraph's other candidates.
func (s *search) compareInParagraphs(rows []row) {
	type highest struct{ share, pairs float64 }
	paragraphs := map[int32]highest{}
	of := s.divisions[paragraphLevel].of
	for i, candidate := range s.candidates {
		h := paragraphs[of[candidate.id]]
		paragraphs[of[candidate.id]] = highest{max(h.share, rows[i][withHeadings]), max(h.pairs, rows[i][pairShare])}
	}
	for i, candidate := range s.candidates {
		h := paragraphs[of[candidate.id]]
		rows[i][paragraphGap], rows[i][paragraphPairs] = rows[i][withHeadings]-h.share, h.pairs
	}
}
