package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes = 8
	// lookahead is how many rows of a step follow the first.
	lookahead = 2
	// fieldBytes is the size of each array of a level: 4*levelSize.
	fieldBytes = 4 * (2*256 + 16)
)

// The arrays of a level, in order.
const (
	cols = iota
	left
	right
	untried
	fields
)

// A cursor is a place in a level.
type cursor struct {
	level, index reg.Register
}

func (c cursor) field(f int) operand.Mem {
	return operand.Mem{Base: c.level, Index: c.index, Scale: 4, Disp: f * fieldBytes}
}

// packingTable lists, for each set of dead lanes, the other lanes, a byte each.
func packingTable() operand.Mem {
	table := build.GLOBL("packing", build.RODATA|build.NOPTR)
	for dead := range 1 << lanes {
		var living uint64
		for lane := lanes - 1; lane >= 0; lane-- {
			if dead>>lane&1 == 0 {
				living = living<<8 | uint64(lane)
			}
		}
		build.DATA(8*dead, operand.U64(living))
	}
	return table
}

// A packer stores the living lanes of vectors side by side.
type packer struct {
	table reg.Register
	zero  reg.VecVirtual
}

func newPacker(table operand.Mem) packer {
	p := packer{build.GP64(), zeros()}
	build.LEAQ(table, p.table)
	return p
}

// pack appends the lanes in which alive is not zero. It writes all eight, so the level needs room to spare.
func (p packer) pack(to cursor, alive reg.VecVirtual, values ...reg.VecVirtual) {
	dead, order := build.GP64(), build.YMM()
	build.VMOVMSKPS(apply(build.VPCMPEQD, p.zero, alive), dead.As32())
	build.VPMOVZXBD(operand.Mem{Base: p.table, Index: dead, Scale: 8}, order)
	for f, value := range values {
		build.VMOVDQU(apply(build.VPERMD, value, order), to.field(f))
	}
	build.XORL(operand.U32(1<<lanes-1), dead.As32())
	build.POPCNTL(dead.As32(), dead.As32())
	build.ADDQ(dead, to.index)
}

// padWithDeadEnds fills the last vector with positions that have no square to try and no column for a child.
func (p packer) padWithDeadEnds(end cursor) {
	build.VMOVDQU(apply(build.VPCMPEQD, p.zero, p.zero), end.field(cols))
	build.VMOVDQU(p.zero, end.field(untried))
}

func (c cursor) positions() (p [fields]reg.VecVirtual) {
	for f := range p {
		p[f] = load(c.field(f))
	}
	return p
}

// seenFrom returns the positions at a lower row of the step.
func seenFrom(p [fields]reg.VecVirtual, row operand.Mem) (child [fields]reg.VecVirtual) {
	allowed, gap := broadcast(row), build.XMM()
	build.VMOVD(row.Offset(4), gap)
	child[cols] = p[cols]
	child[left] = apply(build.VPSLLD, gap, p[left])
	child[right] = apply(build.VPSRLD, gap, p[right])
	child[untried] = without(allowed, or(or(child[cols], child[left]), child[right]))
	return child
}

func sweep(table operand.Mem) {
	build.TEXT("sweepAVX2", build.NOSPLIT,
		"func(parents, children *uint32, from, to, end int, step *uint32) (kept, born int)")
	parents, end := argument("parents"), argument("to")
	read, kept := cursor{parents, argument("from")}, cursor{parents, argument("from")}
	born := cursor{argument("children"), argument("end")}
	step, packer := operand.Mem{Base: argument("step")}, newPacker(table)
	packer.padWithDeadEnds(cursor{parents, end})
	repeat("positions", read.index, end, func() {
		p := read.positions()
		bit := and(p[untried], apply(build.VPSUBD, p[untried], packer.zero))
		p[untried] = xor(p[untried], bit)
		packer.pack(kept, p[untried], p[:]...)
		for _, f := range []int{cols, left, right} {
			p[f] = or(p[f], bit)
		}
		child := seenFrom(p, step)
		alive := child[untried]
		for row := 1; row <= lookahead; row++ {
			alive = apply(build.VPMINUD, alive, seenFrom(p, step.Offset(8*row))[untried])
		}
		packer.pack(born, alive, child[:]...)
		build.ADDQ(operand.U8(lanes), read.index)
	})
	build.Store(kept.index, build.Return("kept"))
	build.Store(born.index, build.Return("born"))
	build.VZEROUPPER()
	build.RET()
}
