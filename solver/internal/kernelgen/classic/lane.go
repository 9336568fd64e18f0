package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The kernels here move one lane in or out. Their vectors hold eight words of that lane, not a word of each.

// readClues turns a grid's characters into the cells of a state.
func readClues() {
	build.TEXT("readClues", build.NOSPLIT, "func(to *[48]uint32, grid *[81]byte)")
	to, grid := pointer("to"), pointer("grid")
	one, digits, zero := load(every(1)), load(every(allDigits)), load(every(0))
	for _, first := range []int{0, 8, 16, bandCells - laneCount} {
		var words vector
		for band := range 3 {
			characters := build.YMM()
			build.VPMOVZXBD(grid.Offset(band*bandCells+first), characters)
			clue := and(apply(build.VPSLLVD, one, minus(characters, every('1'))), digits) // a blank is shifted out
			field := or(clue, and(equal(clue, zero), digits))
			if band > 0 {
				field = left(field, band*fieldBits)
			}
			words = unite(words, field)
		}
		store(words, to.Offset(first*wordBytes))
	}
	finish()
}

// restore copies a state into a lane.
func restore() {
	build.TEXT("restore", build.NOSPLIT, "func(lane *uint32, from *[48]uint32)")
	lane, from := pointer("lane"), pointer("from")
	for i := range stateWords {
		word := build.GP32()
		build.MOVL(from.Offset(i*wordBytes), word)
		build.MOVL(word, lane.Offset(i*vectorBytes))
	}
	build.RET()
}

// save copies a lane to a state, and returns each band's cells that have over one candidate, and over two.
func save() {
	build.TEXT("save", build.NOSPLIT, "func(to *[48]uint32, lane *uint32, overOne, overTwo *[3]uint32)")
	to, lane := pointer("to"), pointer("lane")
	var flags [4]vector
	for i := 0; i*laneCount < stateWords; i++ {
		words := gather(lane, i*laneCount)
		store(words, to.Offset(i*vectorBytes))
		if i < len(flags) {
			flags[i] = sizeFlags(words)
		}
	}
	packed, sets := packBytes(flags), [2]operand.Mem{pointer("overOne"), pointer("overTwo")}
	for flag := range 6 {
		cells := build.GP32()
		build.VPMOVMSKB(left(packed, 7-flag), cells)
		build.ANDL(operand.U32(1<<bandCells-1), cells)
		build.MOVL(cells, sets[flag%2].Offset(flag/2*wordBytes))
	}
	finish()
}

// sizeFlags returns two bits for each field, at the bottom of the word: whether it has over one digit, and over two.
func sizeFlags(words vector) vector {
	digits, guards := every(allDigits*eachField), every(eachField<<9)
	rest := and(words, minus(words, every(eachField)))
	overOne := and(plus(rest, digits), guards)
	rest = and(rest, plus(rest, digits)) // the same as taking one from each field, but with no borrow
	overTwo := and(plus(rest, digits), guards)
	flags := or(right(overOne, 9), right(overTwo, 8))
	return and(or(or(flags, right(flags, 8)), right(flags, 16)), every(0xff))
}

// writeDigits writes out a solved lane. The number of a word's one bit is its exponent as a float.
func writeDigits() {
	build.TEXT("writeDigits", build.NOSPLIT, "func(grid *[81]byte, lane *uint32)")
	const lastSixteen, exponentBias, fractionBits = bandCells - 16, 127, 23
	grid, lane := pointer("grid"), pointer("lane")
	words := [4]vector{gather(lane, 0), gather(lane, 8), gather(lane, lastSixteen), gather(lane, lastSixteen+8)}
	for band := range 3 {
		var exponents [4]vector
		for i, v := range words {
			float := and(v, every(allDigits<<(band*fieldBits)))
			build.VCVTDQ2PS(float, float)
			exponents[i] = right(float, fractionBits)
		}
		text := apply(build.VPSUBB, packBytes(exponents), every(uint32(exponentBias+band*fieldBits-'1')*0x01010101))
		build.VMOVDQU(text.AsX(), grid.Offset(band*bandCells))
		build.VEXTRACTI128(operand.U8(1), text, grid.Offset(band*bandCells+lastSixteen))
	}
	finish()
}

// gather returns eight of a lane's words. VPGATHERDD would be slower on most processors.
func gather(lane operand.Mem, first int) vector {
	halves := [2]vector{build.YMM(), build.YMM()}
	for i := range laneCount {
		word, half := lane.Offset((first+i)*vectorBytes), halves[i/4].AsX()
		if i%4 == 0 {
			build.VMOVD(word, half)
		} else {
			build.VPINSRD(operand.U8(i%4), word, half, half)
		}
	}
	build.VINSERTI128(operand.U8(1), halves[1].AsX(), halves[0], halves[0])
	return halves[0]
}

// packOrder undoes the interleaving that comes of packing each half of a vector on its own.
var packOrder = table("packOrder", 0, 4, 1, 5, 2, 6, 3, 7)

// packBytes returns 32 small words as bytes, in order.
func packBytes(v [4]vector) vector {
	packed := apply(build.VPACKUSWB, apply(build.VPACKUSDW, v[0], v[1]), apply(build.VPACKUSDW, v[2], v[3]))
	return apply(build.VPERMD, load(packOrder), packed)
}
