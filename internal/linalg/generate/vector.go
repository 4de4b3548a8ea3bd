package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const unroll = 4

// lanes holds the instructions for a whole register, or for its first element.
type lanes struct {
	move                func(...Op)
	mul, addMul, subMul func(...Op)
	sub, min, max       func(...Op)
	view                func(reg.VecVirtual) Op
}

var (
	packed = lanes{VMOVUPD, VMULPD, VFMADD231PD, VFNMADD231PD, VSUBPD, VMINPD, VMAXPD, func(v reg.VecVirtual) Op { return v }}
	scalar = lanes{VMOVSD, VMULSD, VFMADD231SD, VFNMADD231SD, VSUBSD, VMINSD, VMAXSD, func(v reg.VecVirtual) Op { return v.AsX() }}
)

// sweep runs step over n elements: unrolled, then a register at a time, and,
// after beforeTail, an element at a time.
func sweep(n reg.Register, pointers []reg.Register, step func(l lanes, i int), beforeTail func()) {
	while("unrolled", n, unroll*vector, func() {
		for i := range unroll {
			step(packed, i)
		}
		advance(unroll*vector, pointers...)
	})
	while("vectors", n, vector, func() {
		step(packed, 0)
		advance(vector, pointers...)
	})
	beforeTail()
	while("tail", n, 1, func() {
		step(scalar, 0)
		advance(1, pointers...)
	})
}

// total leaves the sum of all lanes of sums in the first lane of sums[0].
func total(sums []reg.VecVirtual) {
	VADDPD(sums[1], sums[0], sums[0])
	VADDPD(sums[3], sums[2], sums[2])
	VADDPD(sums[2], sums[0], sums[0])
	low, high := sums[0].AsX(), XMM()
	VEXTRACTF128(U8(1), sums[0], high)
	VADDPD(high, low, low)
	VUNPCKHPD(low, low, high)
	VADDSD(high, low, low)
}

func finishWith(sum reg.VecVirtual) {
	VZEROUPPER()
	Store(sum.AsX(), ReturnIndex(0))
	RET()
}

func dot() {
	function("dotAVX2", "func(x, y []float64) float64", "returns x·y over the length of x.")
	x, y, sums := base("x"), base("y"), zeros(unroll)
	sweep(length("x"), []reg.Register{x, y}, func(l lanes, i int) {
		v := l.view(YMM())
		l.move(at(x, i), v)
		l.addMul(at(y, i), v, l.view(sums[i]))
	}, func() { total(sums) })
	finishWith(sums[0])
}

func axpy() {
	function("axpyAVX2", "func(alpha float64, x, y []float64)", "adds alpha x to y over the length of x.")
	x, y, alpha := base("x"), base("y"), broadcast("alpha")
	sweep(length("x"), []reg.Register{x, y}, func(l lanes, i int) {
		v := l.view(YMM())
		l.move(at(y, i), v)
		l.addMul(at(x, i), l.view(alpha), v)
		l.move(v, at(y, i))
	}, func() {})
	finish()
}

func dotAxpy() {
	function("dotAxpyAVX2", "func(alpha float64, a, x, y []float64) float64", "adds alpha a to y and returns a·x, reading a once.")
	a, x, y, alpha, sums := base("a"), base("x"), base("y"), broadcast("alpha"), zeros(unroll)
	sweep(length("a"), []reg.Register{a, x, y}, func(l lanes, i int) {
		entry, v := l.view(YMM()), l.view(YMM())
		l.move(at(a, i), entry)
		l.addMul(at(x, i), entry, l.view(sums[i]))
		l.move(at(y, i), v)
		l.addMul(entry, l.view(alpha), v)
		l.move(v, at(y, i))
	}, func() { total(sums) })
	finishWith(sums[0])
}

func rotate() {
	function("rotateAVX2", "func(x, y []float64, c, s float64)", "sets x, y = c x + s y, c y - s x over the length of x.")
	x, y, c, s := base("x"), base("y"), broadcast("c"), broadcast("s")
	sweep(length("x"), []reg.Register{x, y}, func(l lanes, i int) {
		oldX, oldY, newX, newY := l.view(YMM()), l.view(YMM()), l.view(YMM()), l.view(YMM())
		l.move(at(x, i), oldX)
		l.move(at(y, i), oldY)
		l.mul(oldX, l.view(c), newX)
		l.mul(oldY, l.view(c), newY)
		l.addMul(oldY, l.view(s), newX)
		l.subMul(oldX, l.view(s), newY)
		l.move(newX, at(x, i))
		l.move(newY, at(y, i))
	}, func() {})
	finish()
}

func standardize() {
	function("standardizeAVX2", "func(dst, x, low, high, mean, scale []float64)", "is Scaling.Apply over the length of dst.")
	dst, x, low, high, mean, scale := base("dst"), base("x"), base("low"), base("high"), base("mean"), base("scale")
	sweep(length("dst"), []reg.Register{dst, x, low, high, mean, scale}, func(l lanes, i int) {
		v := l.view(YMM())
		l.move(at(x, i), v)
		l.min(at(high, i), v, v)
		l.max(at(low, i), v, v)
		l.sub(at(mean, i), v, v)
		l.mul(at(scale, i), v, v)
		l.move(v, at(dst, i))
	}, func() {})
	finish()
}
