package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The shapes of an outline and of a clashTable.
const (
	outlineBytes = 8
	groupBits    = 6
	groupBytes   = vectorBytes << groupBits
	stripBytes   = len(groupAt) * groupBytes
	strips       = 2
	stripSize    = 8 * vectorBytes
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

// tabulate fills one strip of a table.
func tabulate() {
	build.TEXT("tabulateAVX2", build.NOSPLIT, "func(strip, outlines *uint64)")
	strip, outlines, offset := argument("strip"), argument("outlines"), build.GP64()
	build.Comment("The entry for a single diagonal is that bit of every outline.")
	build.XORL(offset.As32(), offset.As32())
	build.Label("outlines")
	columns := byteColumns(outlines)
	for group, at := range groupAt {
		for bit := groupBits - 1; bit >= 0; bit-- {
			mask := build.GP32()
			build.VPMOVMSKB(columns[at], mask)
			build.MOVL(mask, operand.Mem{Base: strip, Index: offset, Scale: 1, Disp: group*groupBytes + vectorBytes<<bit})
			build.VPADDB(columns[at], columns[at], columns[at])
		}
	}
	build.ADDQ(operand.U32(32*outlineBytes), outlines)
	build.ADDQ(operand.U8(4), offset)
	build.CMPQ(offset, operand.U8(vectorBytes))
	build.JB(operand.LabelRef("outlines"))

	build.Comment("Every other entry is a union of those.")
	end := build.GP64()
	build.LEAQ(operand.Mem{Base: strip, Disp: stripBytes}, end)
	repeat("groups", strip, end, func() {
		var singles []reg.VecVirtual
		for bit := range groupBits {
			singles = append(singles, load(operand.Mem{Base: strip, Disp: vectorBytes << bit}))
		}
		for bit, single := range singles {
			storeUnions(operand.Mem{Base: strip, Disp: vectorBytes << bit}, single, singles[:bit])
		}
		build.ADDQ(operand.U32(groupBytes), strip)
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

// probe lists the sets that have a gap. They are few, so counting their bits is left to the caller.
func probe() {
	build.TEXT("probeAVX2", build.NOSPLIT, "func(table, outlines *uint64, count int, found *uint64) (sets int)")
	table, outline, end, found := argument("table"), argument("outlines"), argument("count"), argument("found")
	build.LEAQ(operand.Mem{Base: outline, Index: end, Scale: outlineBytes}, end)
	zero, written := zeros(), build.GP64()
	ones := apply(build.VPCMPEQD, zero, zero)
	build.XORL(written.As32(), written.As32())
	repeat("outlines", outline, end, func() {
		sets := clashes(table, outline)
		for strip, set := range sets {
			build.VMOVDQU(set, operand.Mem{Base: found, Index: written, Scale: 1, Disp: strip * vectorBytes})
		}
		next := build.GP64()
		build.LEAQ(operand.Mem{Base: written, Disp: strips * vectorBytes}, next)
		build.VPTEST(ones, and(sets[0], sets[1]))
		build.CMOVQCC(next, written)
		build.ADDQ(operand.U8(outlineBytes), outline)
	})
	build.SHRQ(operand.U8(6), written)
	build.Store(written, build.Return("sets"))
	build.VZEROUPPER()
	build.RET()
}

// clashes returns the table's outlines that share a diagonal with this one.
func clashes(table, outline reg.Register) (sets [strips]reg.VecVirtual) {
	for group, at := range groupAt {
		build.Comment(fmt.Sprint("Group ", group))
		value := build.GP64()
		build.MOVBQZX(operand.Mem{Base: outline, Disp: at}, value)
		for strip := range sets {
			entry := operand.Mem{Base: table, Index: value, Scale: 8, Disp: strip*stripBytes + group*groupBytes}
			if group == 0 {
				sets[strip] = load(entry)
			} else {
				sets[strip] = or(entry, sets[strip])
			}
		}
	}
	return sets
}
