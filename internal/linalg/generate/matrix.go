package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tile keeps 6 × 8 sums in twelve registers, which leaves two for a row of B
// and two for entries of A.
func tile() {
	function("tileAVX2", "func(k int, alpha float64, a *float64, rowA, stepA int, b, c *float64, ldc int)",
		"adds alpha A B to the 6 × 8 matrix C. A[i, p] is a[i*rowA+p*stepA], and B is packed k × 8.")
	const rows = 6
	k, b, c, ldc := integer("k"), integer("b"), integer("c"), stride("ldc")
	top, rowA, stepA := integer("a"), stride("rowA"), stride("stepA")
	bottom := GP64()
	LEAQ(Mem{Base: top, Index: rowA, Scale: 2}, bottom)
	ADDQ(rowA, bottom)
	ahead := duplicate(c)
	for range rows {
		PREFETCHT0(Mem{Base: ahead})
		PREFETCHT0(Mem{Base: ahead, Disp: 7 * word})
		ADDQ(ldc, ahead)
	}
	sums := zeros(2 * rows)
	step := func(p int) {
		left, right := YMM(), YMM()
		VMOVUPD(at(b, 2*p), left)
		VMOVUPD(at(b, 2*p+1), right)
		for i := range rows {
			entry, address := YMM(), Mem{Base: []reg.Register{top, bottom}[i/3]}
			if i%3 > 0 {
				address = address.Idx(rowA, uint8(i%3))
			}
			VBROADCASTSD(address, entry)
			VFMADD231PD(left, entry, sums[2*i])
			VFMADD231PD(right, entry, sums[2*i+1])
		}
		ADDQ(stepA, top)
		ADDQ(stepA, bottom)
	}
	while("unrolled", k, unroll, func() {
		for p := range unroll {
			step(p)
		}
		advance(unroll*2*vector, b)
	})
	while("tail", k, 1, func() {
		step(0)
		advance(2*vector, b)
	})
	alpha := broadcast("alpha")
	for i, sum := range sums {
		VFMADD213PD(at(c, i%2), alpha, sum)
		VMOVUPD(sum, at(c, i%2))
		if i%2 == 1 {
			ADDQ(ldc, c)
		}
	}
	finish()
}

// combine holds a stretch of y in registers while it walks down the rows.
func combine() {
	function("combineAVX2", "func(y []float64, k int, alpha float64, x *float64, incX int, a *float64, lda int)",
		"adds alpha Σ x[p*incX] A[p, :] over k rows to y.")
	masks := GLOBL("tailMasks", RODATA|NOPTR)
	for i := range 2 * vector {
		DATA(i*word, I64(int64(i/vector-1)))
	}
	y, n, a, lda := base("y"), length("y"), integer("a"), stride("lda")
	incX, alpha := stride("incX"), broadcast("alpha")
	stretch := func(label string, width int, load func(Mem) Op, store func(reg.VecVirtual, Mem)) {
		sums, x, row := zeros(width), integer("x"), duplicate(a)
		while(label+"_rows", integer("k"), 1, func() {
			weight := YMM()
			VBROADCASTSD(Mem{Base: x}, weight)
			for i, sum := range sums {
				VFMADD231PD(load(at(row, i)), weight, sum)
			}
			ADDQ(incX, x)
			ADDQ(lda, row)
		})
		for i, sum := range sums {
			VFMADD213PD(load(at(y, i)), alpha, sum)
			store(sum, at(y, i))
		}
		advance(width*vector, y, a)
	}
	for i, label := range []string{"eight", "four", "two", "one"} {
		while(label, n, 8>>i*vector, func() {
			stretch(label, 8>>i, func(m Mem) Op { return m }, func(v reg.VecVirtual, m Mem) { VMOVUPD(v, m) })
		})
	}
	TESTQ(n, n)
	JZ(LabelRef("done"))
	table, mask := GP64(), YMM()
	LEAQ(masks, table)
	NEGQ(n)
	VMOVUPD(Mem{Base: table, Index: n, Scale: word, Disp: vector * word}, mask)
	stretch("masked", 1, func(m Mem) Op {
		v := YMM()
		VMASKMOVPD(m, mask, v)
		return v
	}, func(v reg.VecVirtual, m Mem) { VMASKMOVPD(v, mask, m) })
	Label("done")
	finish()
}

func transpose() {
	function("transposeAVX2", "func(n int, src *float64, lds int, dst *float64, ldd int)",
		"writes the transpose of a 4 × n matrix; n is a multiple of 4.")
	src, lds, dst, ldd := integer("src"), stride("lds"), integer("dst"), stride("ldd")
	lower := GP64()
	LEAQ(Mem{Base: src, Index: lds, Scale: 2}, lower)
	while("blocks", integer("n"), vector, func() {
		for half := range 2 {
			even, odd := YMM(), YMM()
			offset := half * 2 * word
			VMOVUPD(Mem{Base: src, Disp: offset}, even.AsX())
			VINSERTF128(U8(1), Mem{Base: lower, Disp: offset}, even, even)
			VMOVUPD(Mem{Base: src, Index: lds, Scale: 1, Disp: offset}, odd.AsX())
			VINSERTF128(U8(1), Mem{Base: lower, Index: lds, Scale: 1, Disp: offset}, odd, odd)
			for _, interleave := range []func(...Op){VUNPCKLPD, VUNPCKHPD} {
				column := YMM()
				interleave(odd, even, column)
				VMOVUPD(column, Mem{Base: dst})
				ADDQ(ldd, dst)
			}
		}
		advance(vector, src, lower)
	})
	finish()
}
