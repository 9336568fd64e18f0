package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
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

// save copies a lane to a state, and returns the cell at which to guess.
func save() {
	build.TEXT("save", build.NOSPLIT, "func(to *[48]uint32, lane *uint32, peers *[81]struct{ upper, lower uint64 }) (cell uint32)")
	to, lane := pointer("to"), pointer("lane")
	var flags [4]vector
	for i := 0; i*laneCount < stateWords; i++ {
		words := gather(lane, i*laneCount)
		store(words, to.Offset(i*vectorBytes))
		if i < len(flags) {
			flags[i] = sizeFlags(words)
		}
	}
	packed := packBytes(flags)
	open, twoWay := flagged(packed, 0), flagged(packed, 1)
	build.Store(chooseAmong(open, twoWay, pointer("peers")).As32(), build.ReturnIndex(0))
	finish()
}

// cells is a set of cells as package classic holds one: two bands in the first word, and the third in the second.
type cells [2]reg.GPVirtual

// flagged returns the cells that have the first or the second of their sizeFlags set.
func flagged(packed vector, flag int) cells {
	var bands [3]reg.GPVirtual
	for band := range bands {
		bands[band] = build.GP64()
		build.VPMOVMSKB(left(packed, 7-2*band-flag), bands[band].As32())
		build.ANDL(operand.U32(1<<bandCells-1), bands[band].As32())
	}
	build.SHLQ(operand.U8(bandCells), bands[1])
	build.ORQ(bands[1], bands[0])
	return cells{bands[0], bands[2]}
}

// chooseAmong is its namesake in package classic, with bit instructions that the compiler may not assume.
func chooseAmong(open, twoWay cells, peers operand.Mem) reg.GPVirtual {
	const upperCells, setBytes, rankBits = 2 * bandCells, 16, 7
	// A rank is a cell's number, less its open peers in the bits above, so the least wins. The first open cell starts.
	best, lower := build.GP64(), build.GP64()
	build.TZCNTQ(open[1], lower)
	build.ADDQ(operand.U8(upperCells), lower)
	build.TZCNTQ(open[0], best)
	build.CMOVQCS(lower, best)
	build.ADDQ(operand.U32(1<<rankBits), best)
	for half, set := range twoWay {
		next, done := fmt.Sprint("next", half), fmt.Sprint("done", half)
		build.TESTQ(set, set)
		build.JZ(operand.LabelRef(done))
		build.Label(next)
		rank, index, counts := build.GP64(), build.GP64(), cells{build.GP64(), build.GP64()}
		build.TZCNTQ(set, rank)
		if half > 0 {
			build.ADDQ(operand.U8(upperCells), rank)
		}
		build.LEAQ(operand.Mem{Base: rank, Index: rank, Scale: 1}, index)
		for i, count := range counts {
			build.MOVQ(peers.Idx(index, setBytes/2).Offset(i*setBytes/2), count)
			build.ANDQ(open[i], count)
			build.POPCNTQ(count, count)
		}
		build.ADDQ(counts[1], counts[0])
		build.SHLQ(operand.U8(rankBits), counts[0])
		build.SUBQ(counts[0], rank)
		build.CMPQ(rank, best)
		build.CMOVQLT(rank, best)
		build.BLSRQ(set, set)
		build.JNZ(operand.LabelRef(next))
		build.Label(done)
	}
	build.ANDQ(operand.U8(1<<rankBits-1), best)
	return best
}

// sizeFlags returns two bits for each field, at the bottom of the word: whether it has over one digit, and just two.
func sizeFlags(words vector) vector {
	digits, guards := every(allDigits*eachField), every(eachField<<9)
	rest := and(words, minus(words, every(eachField)))
	overOne := and(plus(rest, digits), guards)
	rest = and(rest, plus(rest, digits)) // the same as taking one from each field, but with no borrow
	justTwo := notAnd(plus(rest, digits), overOne)
	flags := or(right(overOne, 9), right(justTwo, 8))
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
