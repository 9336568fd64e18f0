package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A sweeper writes one pass over the three stacks. The nine words of a stack are its three boxes, one in each field.
type sweeper struct {
	words  operand.Mem
	digits vector // all nine, in each field
}

func (s sweeper) word(i int) operand.Mem { return s.words.Offset(i * vectorBytes) }

func (s sweeper) cell(stack, row, column int) operand.Mem { return s.word(9*row + 3*stack + column) }

// across and down are the digits that a segment may hold. Their indices go round.
func (s sweeper) across(stack, row int) operand.Mem  { return s.word(firstAcross + stack%3*3 + row%3) }
func (s sweeper) down(stack, column int) operand.Mem { return s.word(firstDown + stack*3 + column%3) }

// The words past a lane's state are notes, which one part of a sweep leaves for a later one.

// held is the digits that the cells of a row's segment have.
func (s sweeper) held(stack, row int) operand.Mem { return s.word(stateWords + 3*stack + row) }

// placed is the digits that are alone in a cell of the box.
func (s sweeper) placed(stack int) operand.Mem { return s.word(stateWords + 9 + stack) }

// settled is the digits that are no hidden single yet to place, as far as the columns show.
func (s sweeper) settled(stack int) operand.Mem { return s.word(stateWords + 12 + stack) }

// faults has a bit set if the lane is dead, and pending if it is not at a fixed point.
func (s sweeper) faults() operand.Mem  { return s.word(stateWords + 15) }
func (s sweeper) pending() operand.Mem { return s.word(stateWords + 16) }

func sweep() {
	build.TEXT("sweep", build.NOSPLIT, "func(words *[64][8]uint32, busy uint32) (dead, stalled, full uint32)")
	s := sweeper{pointer("words"), load(every(allDigits * eachField))}
	busy := build.Load(build.Param("busy"), build.GP32())

	build.Label("again")
	zero := load(every(0))
	store(zero, s.faults())
	store(zero, s.pending())
	for stack := range 3 {
		if stack > 0 {
			s.pairRows(stack)
		}
		s.placeSingles(stack, s.maskCells(stack))
	}
	for stack := range 3 {
		s.review(stack, s.pairRows(stack))
	}

	dead, stalled := zeroLanes(load(s.faults())), zeroLanes(load(s.pending()))
	build.NOTL(dead)
	build.ORL(dead, stalled)
	build.ANDL(busy, stalled)
	build.JZ(operand.LabelRef("again"))

	build.ANDL(busy, dead)
	build.XORL(dead, stalled)
	build.Store(dead, build.Return("dead"))
	build.Store(stalled, build.Return("stalled"))
	build.Store(zeroLanes(xor(and(and(load(s.placed(0)), s.placed(1)), s.placed(2)), s.digits)), build.Return("full"))
	finish()
}

// zeroLanes returns a bit for each lane, set if its word is 0.
func zeroLanes(v vector) reg.GPVirtual {
	mask := build.GP32()
	build.VMOVMSKPS(equal(v, every(0)), mask)
	return mask
}

func note(bits vector, in operand.Mem) { store(or(bits, in), in) }

// pairRows keeps a digit in a row's segment only if the other two rows can take it in the other two stacks.
func (s sweeper) pairRows(stack int) (kept [3]vector) {
	build.Comment("Pair rows with boxes.")
	next := [3]vector{load(s.across(stack+1, 0)), load(s.across(stack+1, 1)), load(s.across(stack+1, 2))}
	for row := range 3 {
		oneWay := and(next[(row+1)%3], s.across(stack+2, row+2))
		otherWay := and(next[(row+2)%3], s.across(stack+2, row+1))
		kept[row] = and(or(oneWay, otherWay), s.across(stack, row))
		store(kept[row], s.across(stack, row))
	}
	return kept
}

// pairColumns is pairRows for columns and bands. The other bands are in the other fields, so the words are rotated.
func pairColumns(down [3]vector) (kept [3]vector) {
	build.Comment("Pair columns with boxes.")
	var next, afterNext [3]vector
	for column, v := range down {
		next[column] = or(right(v, fieldBits), left(v, 2*fieldBits))
		afterNext[column] = or(right(v, 2*fieldBits), left(v, fieldBits))
	}
	for column, v := range down {
		a, b := (column+1)%3, (column+2)%3
		kept[column] = and(or(and(next[a], afterNext[b]), and(next[b], afterNext[a])), v)
	}
	return kept
}

// inTwo returns the digits that are in at least two of three segments.
func inTwo(v [3]vector) vector { return or(and(or(v[0], v[1]), v[2]), and(v[0], v[1])) }

// occupied fills each field that is not empty.
func (s sweeper) occupied(v vector) vector {
	guards := notAnd(s.digits, plus(v, s.digits))
	return minus(guards, right(guards, 9))
}

// maskCells keeps in a stack's cells what their segments allow. It returns the digits left in over one cell of a box.
func (s sweeper) maskCells(stack int) (roaming vector) {
	build.Comment("Mask the cells of a stack.")
	allowedDown := [3]vector{load(s.down(stack, 0)), load(s.down(stack, 1)), load(s.down(stack, 2))}
	var across, down [3]vector
	for row := range 3 {
		allowedAcross := load(s.across(stack, row))
		for column := range 3 {
			at := s.cell(stack, row, column)
			cell := and(and(allowedDown[column], at), allowedAcross)
			store(cell, at)
			across[row], down[column] = unite(across[row], cell), unite(down[column], cell)
		}
	}
	return or(inTwo(across), inTwo(down))
}

// placeSingles finds a stack's hidden and naked singles, and then brings its segments into line with its cells.
func (s sweeper) placeSingles(stack int, roaming vector) {
	build.Comment("Place the singles of a stack.")
	var down, placedDown [3]vector
	guards := load(every(eachField << 9))
	for row := range 3 {
		var across, placedAcross vector
		for column := range 3 {
			at := s.cell(stack, row, column)
			cell := load(at)
			// A cell that is some digit's only place loses the roaming digits.
			cell = notAnd(and(s.occupied(notAnd(roaming, cell)), roaming), cell)
			store(cell, at)
			across, down[column] = unite(across, cell), unite(down[column], cell)

			less := plus(cell, s.digits) // one less in each field, and its guard set unless it is empty
			guards = and(guards, less)
			single := notAnd(s.occupied(and(cell, less)), cell)
			placedAcross, placedDown[column] = unite(placedAcross, single), unite(placedDown[column], single)
		}
		store(across, s.held(stack, row))
		store(placedAcross, s.across(stack, row)) // until the other rows are known
	}
	placed := or(or(placedDown[0], placedDown[1]), placedDown[2])
	store(placed, s.placed(stack))
	// A digit that did not roam and is not placed has no cell, or shares it with another such.
	note(or(xor(guards, every(eachField<<9)), xor(or(roaming, placed), s.digits)), s.faults())
	s.narrowSegments(stack, down, placedDown)
}

// narrowSegments takes each placed digit from the other segments of its box. Pairing then takes it from its lines.
func (s sweeper) narrowSegments(stack int, down, placedDown [3]vector) {
	var allowed [3]vector
	for column := range 3 {
		allowed[column] = notAnd(or(placedDown[(column+1)%3], placedDown[(column+2)%3]), down[column])
	}
	placedAcross := [3]vector{load(s.across(stack, 0)), load(s.across(stack, 1)), load(s.across(stack, 2))}
	for row := range 3 {
		store(notAnd(or(placedAcross[(row+1)%3], placedAcross[(row+2)%3]), s.held(stack, row)), s.across(stack, row))
	}
	var lost vector
	kept := pairColumns(allowed)
	for column := range 3 {
		store(kept[column], s.down(stack, column))
		lost = unite(lost, xor(kept[column], down[column]))
	}
	store(or(inTwo(kept), s.placed(stack)), s.settled(stack))
	note(lost, s.pending())
	note(xor(or(or(kept[0], kept[1]), kept[2]), s.digits), s.faults())
}

// review tells from the segments alone whether another sweep would change a cell, which saves making that sweep.
func (s sweeper) review(stack int, across [3]vector) {
	pending := xor(or(inTwo(across), s.settled(stack)), s.digits)
	for row, kept := range across {
		pending = or(pending, xor(kept, s.held(stack, row)))
	}
	note(pending, s.pending())
	note(xor(or(or(across[0], across[1]), across[2]), s.digits), s.faults())
}
