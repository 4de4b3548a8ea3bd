// Package features describes the sentences of a cluster, and the words and word
// pairs in them, by numbers. Each feature is named once, beside its formula.
package features

import (
	"math"
	"strconv"
)

// row receives the features of one thing. Without values it collects their names.
type row struct {
	values []float64
	next   int
	names  []string
}

func (r *row) put(name string, value float64) {
	if r.values == nil {
		r.names = append(r.names, name)
		return
	}
	r.values[r.next] = value
	r.next++
}

func (r *row) flag(name string, set bool) { r.put(name, indicator(set)) }

// oneOf puts count flags named name_1 and so on, with the one at index set.
func (r *row) oneOf(name string, count, index int) {
	for k := range count {
		label := name
		if r.values == nil {
			label += "_" + strconv.Itoa(k+1)
		}
		r.flag(label, k == index)
	}
}

// namesOf lists what describe puts.
func namesOf(describe func(r *row)) []string {
	var r row
	describe(&r)
	return r.names
}

func indicator(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

// quickLog is within 0.005 of the natural logarithm of a positive x, and exact
// at powers of two. Concepts take thousands of logarithms for each summary.
func quickLog(x float64) float64 {
	bits := math.Float64bits(x)
	fraction := float64(bits&(1<<52-1)) / (1 << 52)
	return math.Ln2 * (float64(int(bits>>52)-1023) + fraction + 0.3466*fraction*(1-fraction))
}
