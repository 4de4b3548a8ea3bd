// Command generate writes linalg's AVX2/FMA kernels. It is a module of its own,
// so that avo is no dependency of dppsum. Run it with go generate ./internal/linalg.
//
// Strides are passed in elements. No kernel checks bounds: its caller does.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	word   = 8 // bytes in a float64
	vector = 4 // float64s in a register
)

func main() {
	ConstraintExpr("!noasm")
	tile()
	combine()
	transpose()
	dot()
	axpy()
	dotAxpy()
	rotate()
	standardize()
	Generate()
}

func function(name, signature, doc string) {
	TEXT(name, NOSPLIT, signature)
	Doc(name + " " + doc)
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func integer(name string) reg.Register { return Load(Param(name), GP64()) }
func base(name string) reg.Register    { return Load(Param(name).Base(), GP64()) }
func length(name string) reg.Register  { return Load(Param(name).Len(), GP64()) }

// stride loads a count of elements as a count of bytes.
func stride(name string) reg.Register {
	r := integer(name)
	SHLQ(U8(3), r)
	return r
}

func broadcast(name string) reg.VecVirtual {
	address, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	v := YMM()
	VBROADCASTSD(address.Addr, v)
	return v
}

func zeros(n int) []reg.VecVirtual {
	vs := make([]reg.VecVirtual, n)
	for i := range vs {
		vs[i] = YMM()
		VXORPD(vs[i], vs[i], vs[i])
	}
	return vs
}

func duplicate(r reg.Register) reg.Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

// at addresses the i-th vector after p.
func at(p reg.Register, i int) Mem { return Mem{Base: p, Disp: i * vector * word} }

// while repeats body as long as n holds at least step, and takes step off n each time.
func while(label string, n reg.Register, step int, body func()) {
	CMPQ(n, U8(step))
	JL(LabelRef(label + "_done"))
	Label(label)
	body()
	SUBQ(U8(step), n)
	CMPQ(n, U8(step))
	JGE(LabelRef(label))
	Label(label + "_done")
}

func advance(elements int, pointers ...reg.Register) {
	for _, p := range pointers {
		ADDQ(U32(elements*word), p)
	}
}
