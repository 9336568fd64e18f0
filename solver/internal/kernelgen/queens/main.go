// Queens writes the AVX2 twins of the loops in solver/internal/queens/kernel_portable.go, where each is described.
package main

//go:generate go run . -out ../../queens/kernel_amd64.s -pkg queens

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vectorBytes is the size of a register, which holds eight masks or four outlines.
const vectorBytes = 32

func main() {
	build.ConstraintExpr("!purego")
	sweep(packingTable())
	outlinePacking := outlinePackingTable()
	keepFitting(outlinePacking)
	combine(outlinePacking)
	tabulate()
	probe()
	build.Generate()
}

func argument(name string) reg.GPVirtual {
	r := build.GP64()
	build.Load(build.Param(name), r)
	return r
}

// broadcast loads 32 bits into all eight lanes.
func broadcast(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VPBROADCASTD(from, v)
	return v
}

// apply runs a three-operand instruction into a new register. As everywhere in Go's assembly, the operands are in
// reverse: apply(VPSUBD, a, b) is b - a, and apply(VPANDN, a, b) is a &^ b.
func apply(instruction func(...operand.Op), a, b operand.Op) reg.VecVirtual {
	result := build.YMM()
	instruction(a, b, result)
	return result
}

// plain lets apply take an instruction that has no masked form.
func plain(instruction func(a, b, result operand.Op)) func(...operand.Op) {
	return func(ops ...operand.Op) { instruction(ops[0], ops[1], ops[2]) }
}

func or(a, b operand.Op) reg.VecVirtual { return apply(plain(build.VPOR), a, b) }

func and(a, b operand.Op) reg.VecVirtual { return apply(plain(build.VPAND), a, b) }

func xor(a, b operand.Op) reg.VecVirtual { return apply(plain(build.VPXOR), a, b) }

func without(a, b operand.Op) reg.VecVirtual { return apply(plain(build.VPANDN), a, b) }

func load(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVDQU(from, v)
	return v
}

func zeros() reg.VecVirtual {
	v := build.YMM()
	build.VPXOR(v, v, v)
	return v
}

// repeat runs body, which must move cursor on, until cursor reaches end. It runs it at least once.
func repeat(label string, cursor, end reg.Register, body func()) {
	build.Label(label)
	body()
	build.CMPQ(cursor, end)
	build.JB(operand.LabelRef(label))
}
