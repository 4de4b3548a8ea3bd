package dpp

type candidate struct {
	item  int
	score float64
}

func (c candidate) before(d candidate) bool {
	return c.score > d.score || c.score == d.score && c.item < d.item
}

// candidates is a max-heap. container/heap would spend most of a long run in its interface calls.
type candidates []candidate

func (c candidates) order() {
	for i := len(c)/2 - 1; i >= 0; i-- {
		c.sink(i)
	}
}

func (c candidates) sink(i int) {
	moving := c[i]
	for child := 2*i + 1; child < len(c); i, child = child, 2*child+1 {
		if child+1 < len(c) && c[child+1].before(c[child]) {
			child++
		}
		if !c[child].before(moving) {
			break
		}
		c[i] = c[child]
	}
	c[i] = moving
}

func (c candidates) pop() candidates {
	last := len(c) - 1
	c[0] = c[last]
	if last > 0 {
		c[:last].sink(0)
	}
	return c[:last]
}
