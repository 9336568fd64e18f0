package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// outlinePackingTable lists, for each set of four outlines, the lanes that hold them.
func outlinePackingTable() operand.Mem {
	table := build.GLOBL("outlinePacking", build.RODATA|build.NOPTR)
	for kept := range uint64(16) {
		for i, rest := 0, kept; i < 4; i, rest = i+1, rest&(rest-1) {
			lane := 2 * uint64(bits.TrailingZeros64(rest)%4)
			build.DATA(int(kept)*vectorBytes+i*outlineBytes, operand.U64(lane|(lane+1)<<32))
		}
	}
	return table
}

// outlineList returns the ends of a list that two arguments give.
func outlineList(start, count string) (first, end reg.GPVirtual) {
	first, end = argument(start), argument(count)
	build.LEAQ(operand.Mem{Base: first, Index: end, Scale: outlineBytes}, end)
	return first, end
}

// An output is the list that a function writes at its argument "to", and whose size it returns.
type output struct {
	packer
	to, size reg.GPVirtual
}

func newOutput(table operand.Mem) output {
	o := output{newPacker(table), argument("to"), build.GP64()}
	build.XORL(o.size.As32(), o.size.As32())
	return o
}

func (o output) end() operand.Mem { return operand.Mem{Base: o.to, Index: o.size, Scale: outlineBytes} }

// add appends those of four outlines whose clash is zero.
func (o output) add(four, clash reg.VecVirtual) {
	fitting := build.GP64()
	build.VMOVMSKPD(apply(build.VPCMPEQQ, o.zero, clash), fitting.As32())
	build.SHLL(operand.U8(5), fitting.As32())
	order := load(operand.Mem{Base: o.table, Index: fitting, Scale: 1})
	build.VMOVDQU(apply(build.VPERMD, four, order), o.end())
	build.POPCNTL(fitting.As32(), fitting.As32())
	build.ADDQ(fitting, o.size)
}

// finish puts walls after the list, and returns.
func (o output) finish() {
	build.VMOVDQU(apply(build.VPCMPEQD, o.zero, o.zero), o.end())
	build.Store(o.size, build.Return("size"))
	build.VZEROUPPER()
	build.RET()
}

func keepFitting(table operand.Mem) {
	build.TEXT("keepFittingAVX2", build.NOSPLIT, "func(to, from *uint64, count int, other uint64) (size int)")
	from, end := outlineList("from", "count")
	out, other := newOutput(table), build.YMM()
	build.VMOVQ(argument("other"), other.AsX())
	build.VPBROADCASTQ(other.AsX(), other)
	repeat("outlines", from, end, func() {
		four := load(operand.Mem{Base: from})
		out.add(four, and(four, other))
		build.ADDQ(operand.U8(vectorBytes), from)
	})
	out.finish()
}

func combine(table operand.Mem) {
	build.TEXT("combineAVX2", build.NOSPLIT, "func(to, first *uint64, firsts int, second *uint64, seconds int) (size int)")
	first, firstEnd := outlineList("first", "firsts")
	second, secondEnd := outlineList("second", "seconds")
	out, cursor := newOutput(table), build.GP64()
	repeat("seconds", second, secondEnd, func() {
		four := load(operand.Mem{Base: second})
		build.MOVQ(first, cursor)
		repeat("firsts", cursor, firstEnd, func() {
			one := build.YMM()
			build.VPBROADCASTQ(operand.Mem{Base: cursor}, one)
			out.add(or(one, four), and(one, four))
			build.ADDQ(operand.U8(outlineBytes), cursor)
		})
		build.ADDQ(operand.U8(vectorBytes), second)
	})
	out.finish()
}
