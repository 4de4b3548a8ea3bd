package rerank

// A feed is ordered window by window: greedy MAP fills a
// window from the unplaced items, and the next window starts with no memory of
// it. Searching all items for every window would be quadratic, so the w-th
// window searches only the best 1/w² of a long feed, and never fewer than
// minReach beyond its own size. What is left after the first section of places
// is cut into sections by quality, and these are ordered on all cores.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"dppsum/internal/dpp"
	"dppsum/internal/parallel"
)

// Defaults and limits.
const (
	DefaultWindow    = 20
	DefaultDiversity = 0.5
	MaxWindow        = 5000

	// minReach is three windows of the default size: enough to find something different.
	minReach = 60
	// sectionSize is more places than anyone reads, so the order after them may be rougher.
	sectionSize = 4000
	// The w-th window reaches at least reachFloor/w, so about 1,000 items are searched whole.
	reachFloor = 20_000
	// maxFactor bounds the entries of a window's Cholesky factor, and so its memory.
	maxFactor = 1 << 25
	// leastDiversity keeps the weight on the scores finite.
	leastDiversity = 1e-100
	// sameContent is the similarity from which two items differ only by rounding.
	sameContent = 1 - 1e-9
	// windowGrowth is how many times longer than the last one a window is expected to be, at most.
	windowGrowth = 4
)

// Options steer Order.
type Options struct {
	Count     int     // how many items to place, at most
	Window    int     // 0 for the model's, or DefaultWindow
	Diversity float64 // from 0, for score order, to 1
	Model     *Model  // optional; it applies as learned at DefaultDiversity
}

// kernel is L = diag(q) S diag(q), held as S and log q² so that no weight on
// the scores can overflow it.
type kernel struct {
	quality    []float64              // log q²
	similarity func(i, j int) float64 // S off its unit diagonal
}

// Order returns the input indexes of the first opts.Count items in their new
// order, without the seen ones. A smaller count gives a prefix of a larger one's result.
func (f *Feed) Order(opts Options) ([]int, error) {
	count := min(opts.Count, len(f.unseen))
	order := slices.Clone(f.unseen[:count])
	if opts.Diversity > 0 && count > 0 {
		var err error
		order, err = f.diverseOrder(opts, count)
		if err != nil {
			return nil, err
		}
	}
	for place, i := range order {
		order[place] = f.source[i]
	}
	return order, nil
}

func (f *Feed) diverseOrder(opts Options, count int) ([]int, error) {
	k, window, err := f.kernelFor(opts)
	if err != nil {
		return nil, err
	}
	if min(window, count) > MaxWindow {
		return nil, fmt.Errorf("a window of %d items is past the limit of %d", window, MaxWindow)
	}
	// The odds against diversity weigh the scores.
	weight := (1 - opts.Diversity) / max(opts.Diversity, leastDiversity)
	if len(f.seen) > 0 {
		quality := f.logNovelty(k.similarity, min(window, DefaultWindow))
		floats.AddScaled(quality, weight, k.quality)
		k.quality, weight = quality, 1
	}
	return f.place(k, weight, window, count), nil
}

func (f *Feed) kernelFor(opts Options) (k kernel, window int, err error) {
	if opts.Model == nil {
		return defaultKernel(f, opts.Diversity), cmp.Or(opts.Window, DefaultWindow), nil
	}
	k, err = opts.Model.kernel(f)
	return k, cmp.Or(opts.Window, opts.Model.Window), err
}

// place orders count items under the kernel, with its log qualities times weight.
func (f *Feed) place(k kernel, weight float64, window, count int) []int {
	waiting := slices.Clone(f.unseen)
	window = min(window, len(waiting))
	slices.SortStableFunc(waiting, func(i, j int) int { return cmp.Compare(k.quality[j], k.quality[i]) })
	// A weight so large that q² underflows leaves the items in order of quality, as it should.
	squares := make([]float64, f.Len())
	for i := range squares {
		squares[i] = math.Exp(weight * (k.quality[i] - k.quality[waiting[0]]))
	}
	all := pool{squares: squares, similarity: k.similarity}
	order, size := make([]int, count), window*max(1, sectionSize/window)
	waiting = f.fillSection(order[:min(size, count)], waiting, all, window, func(number int) int {
		return max(f.Len()/number, reachFloor) / number
	})
	if count > size {
		parallel.Chunks(count-size, size, func(from, to int) {
			f.fillSection(order[size+from:size+to], waiting[from:min(from+size, len(waiting))], all, window, func(int) int { return 0 })
		})
	}
	return order
}

// fillSection fills places from the waiting items, which it reorders, and returns those that are left.
func (f *Feed) fillSection(places, waiting []int, p pool, window int, reachOf func(number int) int) []int {
	expected := window
	for number := 1; len(places) > 0; number++ {
		reach := expected + min(max(minReach, reachOf(number)), maxFactor/window)
		candidates := waiting[:min(reach, len(waiting))]
		p.items = candidates
		picks := f.fillWindow(p, min(window, len(places)))
		for _, pick := range picks {
			places[0], places = candidates[pick], places[1:]
			candidates[pick] = -1
		}
		expected = min(window, windowGrowth*len(picks)) // windows that end early need no wide search
		// Closing the gaps toward the back leaves the rest of the queue untouched.
		front := slices.Max(picks) + 1
		for _, i := range slices.Backward(candidates[:front]) {
			if i >= 0 {
				front--
				candidates[front] = i
			}
		}
		waiting = waiting[front:]
	}
	return waiting
}

// pool is S on the candidates of one window.
type pool struct {
	items      []int
	squares    []float64 // q², over the best item's
	similarity func(i, j int) float64
}

func (p pool) Len() int { return len(p.items) }

func (p pool) At(i, j int) float64 {
	if i == j {
		return 1
	}
	return p.similarity(p.items[i], p.items[j])
}

// fillWindow returns at least one pick. It ends early when the rank runs out,
// or when the best candidate repeats a pick exactly: all further repeats would
// be penalized alike, and so come in runs.
func (f *Feed) fillWindow(p pool, size int) []int {
	selection := dpp.NewSelection(p)
	ended := false
	return selection.Extend(dpp.Greedy{
		Count: size,
		Score: func(i int, gain float64) float64 {
			if ended {
				return math.Inf(1) // drains the queue without reordering it
			}
			return p.squares[p.items[i]] * gain
		},
		Accept: func(i int) bool {
			ended = ended || slices.ContainsFunc(selection.Picks(), func(pick int) bool {
				return f.content.similarity(p.items[pick], p.items[i]) > sameContent
			})
			return !ended
		},
	})
}
