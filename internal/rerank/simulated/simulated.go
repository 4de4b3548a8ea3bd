// Package simulated makes feeds and click logs for tests and benchmarks. No
// person clicked on any of them.
//
// An item has one topic and a hidden appeal, which its score knows with noise.
// A user favours a few topics, so those crowd the top of the feed. The user
// reads it in score order, and each click on a topic makes another click on
// that topic less likely. That is not a DPP, so no model fits it exactly.
package simulated

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

const (
	topics        = 40
	topicsPerUser = 6
	wordsPerTopic = 12
	commonWords   = 300
)

// Item is one line of a feed. It has the one content field that was asked for.
type Item struct {
	Topic   int       `json:"topic"`
	Score   float64   `json:"score"`
	Text    string    `json:"text,omitempty"`
	Tags    []string  `json:"tags,omitempty"`
	Vector  []float64 `json:"vector,omitempty"`
	Clicked bool      `json:"clicked,omitzero"`
	appeal  float64
}

// Session is one line of a log.
type Session struct {
	Items []Item `json:"items"`
}

// World holds the topics that its feeds share.
type World struct {
	field   string
	centres [topics][]float64
	random  *rand.Rand
}

// New returns a world whose items have the field "text", "tags" or "vector", the last of the given width.
func New(field string, width int, seed uint64) *World {
	w := &World{field: field, random: rand.New(rand.NewPCG(seed, 1))}
	for topic := range w.centres {
		for range width {
			w.centres[topic] = append(w.centres[topic], w.random.NormFloat64())
		}
	}
	return w
}

// Feed returns n items of all topics, in no order.
func (w *World) Feed(n int) []Item { return w.items(n, topics) }

// Session returns a feed of n items with one user's clicks. A click multiplies
// the chance of another on its topic by fatigue; at 1, clicks are independent.
func (w *World) Session(n int, fatigue float64) Session {
	items := w.items(n, topicsPerUser)
	slices.SortFunc(items, func(a, b Item) int { return cmp.Compare(b.Score, a.Score) })
	var clicks [topics]float64
	for i := range items {
		it := &items[i]
		if w.random.Float64() < math.Pow(fatigue, clicks[it.Topic])/(1+math.Exp(0.5-it.appeal)) {
			it.Clicked = true
			clicks[it.Topic]++
		}
	}
	return Session{items}
}

func (w *World) items(n, topicCount int) []Item {
	chosen, taste := w.random.Perm(topics)[:topicCount], make([]float64, topicCount)
	for t := range taste {
		taste[t] = 0.8 * w.random.NormFloat64()
	}
	items := make([]Item, n)
	for i := range items {
		t := w.random.IntN(topicCount)
		it := &items[i]
		it.Topic, it.appeal = chosen[t], taste[t]+0.5*w.random.NormFloat64()
		it.Score = round(it.appeal + 0.3*w.random.NormFloat64())
		switch w.field {
		case "vector":
			for _, x := range w.centres[it.Topic] {
				it.Vector = append(it.Vector, round(x+0.6*w.random.NormFloat64()))
			}
		case "tags":
			it.Tags = append(w.words(it.Topic, 1, 1), fmt.Sprint("topic", it.Topic))
		default:
			it.Text = strings.Join(w.words(it.Topic, 8, 4), " ")
		}
	}
	return items
}

// words draws some of a topic's own words and some that all topics use.
func (w *World) words(topic, own, common int) []string {
	var words []string
	for range own {
		words = append(words, fmt.Sprintf("t%dw%d", topic, w.random.IntN(wordsPerTopic)))
	}
	for range common {
		words = append(words, fmt.Sprint("w", w.random.IntN(commonWords)))
	}
	return words
}

func round(x float64) float64 { return math.Round(x*1e6) / 1e6 }
