// Command classic writes the kernels with which package classic searches eight grids at once. Its lanes_amd64.go
// describes the words that they work on, and kernels_amd64.go declares them.
package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

//go:generate go run . -out ../../classic/kernels_amd64.s

const (
	vectorBytes = 32
	wordBytes   = 4
	laneCount   = vectorBytes / wordBytes
	eachByte    = 0x01010101

	// A word has a field for each band: nine bits for the digits, and above them a guard bit to catch a carry.
	fieldBits = 10
	eachField = 1 | 1<<fieldBits | 1<<(2*fieldBits)
	allDigits = 1<<9 - 1

	// The words of a lane: a band's cells, then its segments of rows and of columns.
	bandCells   = 27
	firstAcross = bandCells
	firstDown   = firstAcross + 9
	stateWords  = firstDown + 9
)

type vector = reg.VecVirtual

func main() {
	build.ConstraintExpr("!purego")
	sweep()
	readClues()
	save()
	restore()
	writeDigits()
	build.Generate()
}

// pointer loads an argument, and returns the memory that it points to.
func pointer(name string) operand.Mem {
	return operand.Mem{Base: build.Load(build.Param(name), build.GP64())}
}

var constants = map[uint32]operand.Mem{}

// every returns a constant with the same word in each lane.
func every(word uint32) operand.Mem {
	if _, made := constants[word]; !made {
		constants[word] = table(fmt.Sprintf("every%08x", word), word, word, word, word, word, word, word, word)
	}
	return constants[word]
}

func table(name string, words ...uint32) operand.Mem {
	data := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i, word := range words {
		build.DATA(i*wordBytes, operand.U32(word))
	}
	return data
}

// These let a formula be written as one. Each result is a new register. Only a second operand may be in memory.

func apply(instruction func(...operand.Op), a vector, b operand.Op) vector {
	result := build.YMM()
	instruction(b, a, result)
	return result
}

func fixed(instruction func(b, a, result operand.Op)) func(...operand.Op) {
	return func(operands ...operand.Op) { instruction(operands[0], operands[1], operands[2]) }
}

func and(a vector, b operand.Op) vector    { return apply(fixed(build.VPAND), a, b) }
func notAnd(a vector, b operand.Op) vector { return apply(fixed(build.VPANDN), a, b) } // b without a
func or(a vector, b operand.Op) vector     { return apply(fixed(build.VPOR), a, b) }
func xor(a vector, b operand.Op) vector    { return apply(fixed(build.VPXOR), a, b) }
func equal(a vector, b operand.Op) vector  { return apply(build.VPCMPEQD, a, b) }
func plus(a vector, b operand.Op) vector   { return apply(build.VPADDD, a, b) }
func minus(a vector, b operand.Op) vector  { return apply(build.VPSUBD, a, b) }
func left(a vector, bits int) vector       { return apply(build.VPSLLD, a, operand.U8(bits)) }
func right(a vector, bits int) vector      { return apply(build.VPSRLD, a, operand.U8(bits)) }

// unite adds to a union, which starts as nil.
func unite(union, more vector) vector {
	if union == nil {
		return more
	}
	return or(union, more)
}

func load(from operand.Mem) vector {
	v := build.YMM()
	build.VMOVDQU(from, v)
	return v
}

func store(v vector, to operand.Mem) { build.VMOVDQU(v, to) }

func finish() {
	build.VZEROUPPER()
	build.RET()
}
