// Command rows writes the AVX2/FMA kernels of the sparse products and of Exp.
//
// A sparse row picks rows of a dense matrix that is only a few registers wide,
// so each kernel has a loop for every width, with its operand in registers. The
// last register ends at the last column, and so may overlap the one before it.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const maxRegisters = 8

func main() {
	ConstraintExpr("!noasm")
	combineRows()
	dotRows()
	gram()
	exp()
	Generate()
}

// picked walks the rows of the matrix that the kernel's arguments name.
type picked struct {
	matrix, stride, height, rows, count, n reg.Register
	last                                   reg.Register // bytes from a row's start to its last register
}

// kernel emits a function over a vector of 4 to 32 numbers, with a body for each count of registers.
func kernel(name, doc string, body func(p picked, vector, numbers reg.Register, registers int)) {
	TEXT(name, NOSPLIT, "func(vector []float64, matrix *float64, stride, height int, rows []int32, numbers *float64) bool")
	Doc(name+" "+doc, "It reports false at a row that is not below height.")
	Pragma("noescape")
	load := func(name string) reg.Register { return Load(Param(name), GP64()) }
	p := picked{
		matrix: load("matrix"), stride: load("stride"), height: load("height"), n: GP64(),
		rows: Load(Param("rows").Base(), GP64()), count: Load(Param("rows").Len(), GP64()), last: Load(Param("vector").Len(), GP64()),
	}
	vector, numbers := Load(Param("vector").Base(), GP64()), load("numbers")
	SHLQ(U8(3), p.stride)
	SUBQ(U8(4), p.last)
	SHLQ(U8(3), p.last)
	XORQ(p.n, p.n)
	for registers := 1; registers <= maxRegisters; registers++ {
		wider := fmt.Sprintf("wider_than_%d", registers)
		CMPQ(p.last, U32(32*(registers-1)))
		JG(LabelRef(wider))
		body(p, vector, numbers, registers)
		JMP(LabelRef("done"))
		Label(wider)
	}
	Label("done")
	VZEROUPPER()
	ok := GP8()
	CMPQ(p.n, p.count)
	SETEQ(ok)
	Store(ok, ReturnIndex(0))
	RET()
}

// part addresses register i of those that cover the row at start.
func (p picked) part(start reg.Register, i, registers int) Mem {
	if i == registers-1 {
		return Mem{Base: start, Index: p.last, Scale: 1}
	}
	return Mem{Base: start, Disp: 32 * i}
}

// each loops over the picked rows, with body emitted unroll times.
func (p picked) each(registers, unroll int, body func(start reg.Register, turn int)) {
	next, end := fmt.Sprintf("next_%d", registers), fmt.Sprintf("end_%d", registers)
	Label(next)
	for turn := range unroll {
		CMPQ(p.n, p.count)
		JGE(LabelRef(end))
		start := GP64()
		MOVL(Mem{Base: p.rows, Index: p.n, Scale: 4}, start.As32())
		CMPQ(start, p.height)
		JAE(LabelRef("done"))
		IMULQ(p.stride, start)
		ADDQ(p.matrix, start)
		body(start, turn)
		INCQ(p.n)
	}
	JMP(LabelRef(next))
	Label(end)
}

func combineRows() {
	kernel("combineRowsAVX2", "sets vector to the sum of the rows, weighted by numbers.", func(p picked, vector, numbers reg.Register, registers int) {
		// Narrow rows take turns at several sums, to hide the latency of an addition.
		sets := max(1, 4/registers)
		sums := make([]reg.VecVirtual, sets*registers)
		for i := range sums {
			sums[i] = YMM()
			VXORPD(sums[i], sums[i], sums[i])
		}
		p.each(registers, sets, func(start reg.Register, turn int) {
			weight := YMM()
			VBROADCASTSD(Mem{Base: numbers, Index: p.n, Scale: 8}, weight)
			for i := range registers {
				VFMADD231PD(p.part(start, i, registers), weight, sums[turn*registers+i])
			}
		})
		for i := range registers {
			for turn := 1; turn < sets; turn++ {
				VADDPD(sums[turn*registers+i], sums[i], sums[i])
			}
			VMOVUPD(sums[i], p.part(vector, i, registers))
		}
	})
}

func dotRows() {
	masks := GLOBL("overlap", RODATA|NOPTR)
	for i := range 8 {
		DATA(8*i, U64(uint64(i/4)*math.MaxUint64))
	}
	kernel("dotRowsAVX2", "sets numbers to the products of the rows with vector.", func(p picked, vector, numbers reg.Register, registers int) {
		x := make([]reg.VecVirtual, registers)
		for i := range x {
			x[i] = YMM()
			VMOVUPD(p.part(vector, i, registers), x[i])
		}
		// The columns that two registers cover must count once.
		table := GP64()
		LEAQ(masks, table)
		VANDPD(Mem{Base: table, Index: p.last, Scale: 1, Disp: 32 * (2 - registers)}, x[registers-1], x[registers-1])
		p.each(registers, 1, func(start reg.Register, _ int) {
			sum, high := YMM(), XMM()
			VMULPD(p.part(start, 0, registers), x[0], sum)
			for i := 1; i < registers; i++ {
				VFMADD231PD(p.part(start, i, registers), x[i], sum)
			}
			VEXTRACTF128(U8(1), sum, high)
			VADDPD(high, sum.AsX(), sum.AsX())
			VUNPCKHPD(sum.AsX(), sum.AsX(), high)
			VADDSD(high, sum.AsX(), sum.AsX())
			VMOVSD(sum.AsX(), Mem{Base: numbers, Index: p.n, Scale: 8})
		})
	})
}

// gram loops over the sparse rows too, since they are short and each is read twice.
func gram() {
	TEXT("gramAVX2", NOSPLIT, "func(dst, b *float64, height int, starts []int32, index *int32, value *float64) bool")
	Doc("gramAVX2 adds xᵀ x b to dst for each sparse row x; dst and b are height × 4.", "It reports false at a column that is not below height.")
	Pragma("noescape")
	load := func(name string) reg.Register { return Load(Param(name), GP64()) }
	dst, b, height, index, value := load("dst"), load("b"), load("height"), load("index"), load("value")
	starts, left := Load(Param("starts").Base(), GP64()), Load(Param("starts").Len(), GP64())
	n, end, weight, even, odd, sum := GP64(), GP64(), YMM(), YMM(), YMM(), YMM()
	entry := func(done string, body func(offset reg.Register)) {
		CMPQ(n, end)
		JGE(LabelRef(done))
		offset := GP64()
		MOVL(Mem{Base: index, Index: n, Scale: 4}, offset.As32())
		VBROADCASTSD(Mem{Base: value, Index: n, Scale: 8}, weight)
		CMPQ(offset, height)
		JAE(LabelRef("done"))
		SHLQ(U8(5), offset)
		body(offset)
		INCQ(n)
	}
	Label("row")
	DECQ(left)
	JLE(LabelRef("done"))
	MOVL(Mem{Base: starts}, n.As32())
	MOVL(Mem{Base: starts, Disp: 4}, end.As32())
	VXORPD(even, even, even)
	VXORPD(odd, odd, odd)
	Label("gather")
	for _, part := range []reg.VecVirtual{even, odd} {
		entry("gathered", func(offset reg.Register) { VFMADD231PD(Mem{Base: b, Index: offset, Scale: 1}, weight, part) })
	}
	JMP(LabelRef("gather"))
	Label("gathered")
	VADDPD(even, odd, sum)
	MOVL(Mem{Base: starts}, n.As32())
	ADDQ(U8(4), starts)
	Label("scatter")
	for range 2 {
		entry("row", func(offset reg.Register) {
			VFMADD213PD(Mem{Base: dst, Index: offset, Scale: 1}, sum, weight)
			VMOVUPD(weight, Mem{Base: dst, Index: offset, Scale: 1})
		})
	}
	JMP(LabelRef("scatter"))
	Label("done")
	VZEROUPPER()
	ok := GP8()
	TESTQ(left, left)
	SETEQ(ok)
	Store(ok, ReturnIndex(0))
	RET()
}

// exp splits x into n log 2 + r, sums the Taylor series of exp r, and adds n to its exponent.
func exp() {
	const (
		degree   = 12
		shortLn2 = 0.693359375 // its multiples are exact
		rounder  = 3 << 51     // adding it leaves the nearest integer in the low bits
	)
	constants := []float64{-700, math.Log2E, rounder, shortLn2, math.Ln2 - shortLn2}
	for power, factorial := 0, 1.0; power <= degree; power++ {
		constants, factorial = append(constants, 1/factorial), factorial*float64(power+1)
	}
	table := GLOBL("expConstants", RODATA|NOPTR)
	for i := range 4 * len(constants) {
		DATA(8*i, U64(math.Float64bits(constants[i/4])))
	}
	constant := func(i int) Mem { return table.Offset(32 * i) }

	TEXT("expAVX2", NOSPLIT, "func(x []float64, shift float64)")
	Doc("expAVX2 is ExpBelow for a length that is a positive multiple of 4.")
	Pragma("noescape")
	x, left := Load(Param("x").Base(), GP64()), Load(Param("x").Len(), GP64())
	shift, r, rounded, n, sum := YMM(), YMM(), YMM(), YMM(), YMM()
	VBROADCASTSD(Load(Param("shift"), XMM()), shift)
	Label("next")
	VMOVUPD(Mem{Base: x}, r)
	VSUBPD(shift, r, r)
	VMAXPD(constant(0), r, r)
	VMOVUPD(constant(2), rounded)
	VFMADD231PD(constant(1), r, rounded)
	VSUBPD(constant(2), rounded, n)
	VFNMADD231PD(constant(3), n, r)
	VFNMADD231PD(constant(4), n, r)
	VMOVUPD(constant(5+degree), sum)
	for power := degree - 1; power >= 0; power-- {
		VFMADD213PD(constant(5+power), r, sum)
	}
	VPSLLQ(U8(52), rounded, rounded)
	VPADDQ(rounded, sum, sum)
	VMOVUPD(sum, Mem{Base: x})
	ADDQ(U8(32), x)
	SUBQ(U8(4), left)
	JG(LabelRef("next"))
	VZEROUPPER()
	RET()
}
