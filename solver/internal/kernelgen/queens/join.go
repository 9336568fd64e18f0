package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The shapes of an outline and of a clashTable.
const (
	outlineBytes = 8
	groupBits    = 6
	groupBytes   = vectorBytes << groupBits
	tableBytes   = len(groupAt) * groupBytes
)

// groupAt is the byte of an outline that holds each group.
var groupAt = [...]int{0, 1, 2, 4, 5, 6}

// byteColumns turns 32 outlines into eight vectors, of which the first holds all the first bytes, and so on.
// The outlines change places, but alike in every vector.
func byteColumns(outlines reg.Register) []reg.VecVirtual {
	rows := make([]reg.VecVirtual, outlineBytes)
	for i := range rows {
		rows[i] = load(operand.Mem{Base: outlines, Disp: i * vectorBytes})
	}
	// The four bits that number a byte within half a vector, and the three that number the vector, rotate by one in
	// each round. After four, those that numbered the byte within its outline number the vector.
	for range 4 {
		var mixed []reg.VecVirtual
		for i, a := range rows[:len(rows)/2] {
			b := rows[len(rows)/2+i]
			mixed = append(mixed, apply(build.VPUNPCKLBW, b, a), apply(build.VPUNPCKHBW, b, a))
		}
		rows = mixed
	}
	return rows
}

func tabulate() {
	build.TEXT("tabulateAVX2", build.NOSPLIT, "func(table, outlines *uint64)")
	table, outlines, offset := argument("table"), argument("outlines"), build.GP64()
	build.Comment("The entry for a single diagonal is that bit of every outline.")
	build.XORL(offset.As32(), offset.As32())
	build.Label("outlines")
	columns := byteColumns(outlines)
	for group, at := range groupAt {
		for bit := groupBits - 1; bit >= 0; bit-- {
			mask := build.GP32()
			build.VPMOVMSKB(columns[at], mask)
			build.MOVL(mask, operand.Mem{Base: table, Index: offset, Scale: 1, Disp: group*groupBytes + vectorBytes<<bit})
			build.VPADDB(columns[at], columns[at], columns[at])
		}
	}
	build.ADDQ(operand.U32(32*outlineBytes), outlines)
	build.ADDQ(operand.U8(4), offset)
	build.CMPQ(offset, operand.U8(vectorBytes))
	build.JB(operand.LabelRef("outlines"))

	build.Comment("Every other entry is a union of those.")
	end := build.GP64()
	build.LEAQ(operand.Mem{Base: table, Disp: tableBytes}, end)
	repeat("groups", table, end, func() {
		var singles []reg.VecVirtual
		for bit := range groupBits {
			singles = append(singles, load(operand.Mem{Base: table, Disp: vectorBytes << bit}))
		}
		for bit, single := range singles {
			storeUnions(operand.Mem{Base: table, Disp: vectorBytes << bit}, single, singles[:bit])
		}
		build.ADDQ(operand.U32(groupBytes), table)
	})
	build.VZEROUPPER()
	build.RET()
}

// storeUnions fills the entries that add some of the lower diagonals to an entry.
func storeUnions(entry operand.Mem, set reg.VecVirtual, lower []reg.VecVirtual) {
	for bit, single := range lower {
		larger, union := entry.Offset(vectorBytes<<bit), or(set, single)
		build.VMOVDQU(union, larger)
		storeUnions(larger, union, lower[:bit])
	}
}

// nibbleTable returns, in both halves of a vector, base plus step for each bit that a nibble lacks.
func nibbleTable(name string, base, step int) operand.Mem {
	table := build.GLOBL(name, build.RODATA|build.NOPTR)
	for i := range vectorBytes {
		build.DATA(i, operand.U8(base+step*(4-bits.OnesCount(uint(i%16)))))
	}
	return table
}

// probe leaves four sums. It looks up the gaps in each nibble, upwards from 4 for the low ones and downwards for the
// high, so that one sum of differences adds them all.
func probe() {
	lowTable, highTable := nibbleTable("lowGaps", 4, 1), nibbleTable("highGaps", 4, -1)
	nibbleMask := nibbleTable("nibbleMask", 15, 0)
	build.TEXT("probeAVX2", build.NOSPLIT, "func(table, outlines *uint64, count int, sums *[4]uint64)")
	table := argument("table")
	outline, end := outlineList("outlines", "count")
	lowGaps, highGaps, nibble, sums := load(lowTable), load(highTable), load(nibbleMask), zeros()
	repeat("outlines", outline, end, func() {
		set := clashes(table, outline)
		low := apply(build.VPSHUFB, and(set, nibble), lowGaps)
		high := apply(build.VPSHUFB, and(apply(build.VPSRLW, operand.U8(4), set), nibble), highGaps)
		build.VPADDQ(apply(plain(build.VPSADBW), low, high), sums, sums)
		build.ADDQ(operand.U8(outlineBytes), outline)
	})
	build.VMOVDQU(sums, operand.Mem{Base: argument("sums")})
	build.VZEROUPPER()
	build.RET()
}

// clashes returns the table's outlines that share a diagonal with this one.
func clashes(table, outline reg.Register) (set reg.VecVirtual) {
	for group, at := range groupAt {
		value := build.GP64()
		build.MOVBQZX(operand.Mem{Base: outline, Disp: at}, value)
		entry := operand.Mem{Base: table, Index: value, Scale: 8, Disp: group * groupBytes}
		if group == 0 {
			set = load(entry)
		} else {
			set = or(entry, set)
		}
	}
	return set
}
