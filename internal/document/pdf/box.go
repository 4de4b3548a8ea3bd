package pdf

// matrix is [a b c d e f], which takes (x, y) to (ax + cy + e, bx + dy + f).
type matrix [6]float64

func identity() matrix { return matrix{1, 0, 0, 1, 0, 0} }

// then returns the transform that applies m and then n.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m *matrix) apply(x, y float64) (float64, float64) {
	return x*m[0] + y*m[2] + m[4], x*m[1] + y*m[3] + m[5]
}

func (m *matrix) move(x, y float64) { m[4], m[5] = m.apply(x, y) }

// around returns the smallest box that holds b after the transform.
func (m *matrix) around(b box) box {
	return point(m.apply(b.x0, b.y0)).union(point(m.apply(b.x1, b.y0))).union(point(m.apply(b.x0, b.y1))).union(point(m.apply(b.x1, b.y1)))
}

// box is an upright rectangle. It is empty if x0 > x1 or y0 > y1.
type box struct{ x0, y0, x1, y1 float64 }

func point(x, y float64) box { return box{x, y, x, y} }

func (b box) width() float64  { return b.x1 - b.x0 }
func (b box) height() float64 { return b.y1 - b.y0 }
func (b box) length() float64 { return max(b.width(), b.height()) }
func (b box) area() float64   { return b.width() * b.height() }
func (b box) isEmpty() bool   { return !(b.x0 <= b.x1 && b.y0 <= b.y1) }

func (b box) union(c box) box {
	return box{min(b.x0, c.x0), min(b.y0, c.y0), max(b.x1, c.x1), max(b.y1, c.y1)}
}

func (b box) intersection(c box) box {
	return box{max(b.x0, c.x0), max(b.y0, c.y0), min(b.x1, c.x1), min(b.y1, c.y1)}
}

func (b box) meets(c box) bool { return b.x0 <= c.x1 && c.x0 <= b.x1 && b.y0 <= c.y1 && c.y0 <= b.y1 }

func (b box) holds(c box) bool { return b.x0 <= c.x0 && c.x1 <= b.x1 && b.y0 <= c.y0 && c.y1 <= b.y1 }

func (b box) grown(x, y float64) box { return box{b.x0 - x, b.y0 - y, b.x1 + x, b.y1 + y} }

// turned gives a box of the page in the coordinates of spans that run in the given direction.
func (b box) turned(direction int) box {
	return point(turn(b.x0, b.y0, direction)).union(point(turn(b.x1, b.y1, direction)))
}

// box reads a rectangle. One that is missing or has no area gives the fallback.
func (f *file) box(object any, fallback box) box {
	corners := as[array](f, object)
	if len(corners) != 4 {
		return fallback
	}
	b := point(f.number(corners[0], 0), f.number(corners[1], 0)).union(point(f.number(corners[2], 0), f.number(corners[3], 0)))
	if b.area() == 0 {
		return fallback
	}
	return b
}
