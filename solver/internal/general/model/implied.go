package model

import (
	"fmt"
	"slices"

	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver/internal/general/learn"
)

// A cage is numbers that add up to a total under a guard.
type cage struct {
	guard   learn.Lit
	members []*number
	total   int
}

// Limits on implied sums. A long one propagates too late to be worth its cost, unless its numbers all differ.
const (
	maxImpliedTerms = 4
	maxImpliedSteps = 20_000_000
)

// noteCage remembers an equation of the current clue, if it is a plain sum.
func (c *compiler) noteCage(f form) {
	if len(f.terms) == 0 || f.terms[0].scale != 1 && f.terms[0].scale != -1 {
		return
	}
	k := cage{guard: c.guard, total: -f.constant * f.terms[0].scale}
	for _, t := range f.terms {
		if t.scale != f.terms[0].scale {
			return
		}
		k.members = append(k.members, t.x)
	}
	c.cages = append(c.cages, k)
}

// implier finds the sums that follow from laying cages over regions whose totals are known.
type implier struct {
	*compiler
	cagesOf map[*number][]int
	posted  map[string]bool
	effort  int
}

// addImpliedSums adds what setters call innies and outies.
func (c *compiler) addImpliedSums() {
	if len(c.cages) == 0 {
		return
	}
	c.implying = true
	im := implier{compiler: c, cagesOf: map[*number][]int{}, posted: map[string]bool{}}
	for i, k := range c.cages {
		for _, x := range k.members {
			if len(im.cagesOf[x]) < maxGroups {
				im.cagesOf[x] = append(im.cagesOf[x], i)
			}
		}
	}
	for _, g := range c.groups {
		im.cover([]*group{g})
	}
	p, size := c.puzzle, c.puzzle.Shape.Rows
	if p.Kind != puzzle.Sudoku && p.Kind != puzzle.Latin || len(c.groups) < len(p.Houses()) || size < 2 {
		return
	}
	for length := 2; length < size; length++ {
		for first := 0; first+length <= size; first++ {
			im.cover(c.groups[first:][:length])
			im.cover(c.groups[size+first:][:length])
		}
	}
	if p.Kind == puzzle.Sudoku && p.Box != (puzzle.Shape{}) {
		im.coverBoxes(c.groups[2*size:][:size], size/p.Box.Cols)
	}
}

// coverBoxes tries each two boxes side by side, and each three or four around a corner.
func (im *implier) coverBoxes(boxes []*group, across int) {
	for i, box := range boxes {
		hasRight, hasBelow := (i+1)%across != 0, i+across < len(boxes)
		if hasRight {
			im.cover([]*group{box, boxes[i+1]})
		}
		if hasBelow {
			im.cover([]*group{box, boxes[i+across]})
		}
		if hasRight && hasBelow {
			square := []*group{box, boxes[i+1], boxes[i+across], boxes[i+across+1]}
			im.cover(square)
			for skipped := range square {
				im.cover(slices.Delete(slices.Clone(square), skipped, skipped+1))
			}
		}
	}
}

// cover adds the sums implied for a region of full groups. It takes away the cages that lie wholly inside, which
// leaves the innies; those that lie mostly inside; and all that touch it, which leaves the outies.
func (im *implier) cover(region []*group) {
	if im.effort > maxImpliedSteps || slices.ContainsFunc(region, func(g *group) bool { return !g.full }) {
		return
	}
	inside := map[int]int{}
	var touching []int
	for _, g := range region {
		for _, x := range g.members {
			for _, i := range im.cagesOf[x] {
				if inside[i]++; inside[i] == 1 {
					touching = append(touching, i)
				}
			}
		}
	}
	outside := func(i int) int { return len(im.cages[i].members) - inside[i] }
	slices.SortStableFunc(touching, func(a, b int) int { return outside(a) - outside(b) })
	im.subtract(region, touching, func(i int) bool { return outside(i) == 0 })
	im.subtract(region, touching, func(i int) bool { return outside(i) < inside[i] })
	im.subtract(region, touching, func(int) bool { return true })
}

// subtract adds the equation that is left of a region's after those of the chosen cages that do not overlap.
func (im *implier) subtract(region []*group, cages []int, chosen func(int) bool) {
	var f form
	var guards []learn.Lit
	add := func(scale int, k cage) {
		guards, f.constant = append(guards, k.guard), f.constant-scale*k.total
		im.effort += len(k.members)
		im.step(len(k.members))
		for _, x := range k.members {
			f.add(scale, x, im.low(x), im.high(x))
		}
	}
	for _, g := range region {
		add(1, cage{g.guard, g.members, g.total})
	}
	covered := map[*number]bool{}
	for _, i := range cages {
		if k := im.cages[i]; chosen(i) && !slices.ContainsFunc(k.members, func(x *number) bool { return covered[x] }) {
			add(-1, k)
			for _, x := range k.members {
				covered[x] = true
			}
		}
	}
	f.collect()
	if len(covered) == 0 || !f.isSafe() || !im.isWorthwhile(f) {
		return
	}
	im.guard = im.all(guards...)
	if key := im.keyOf(f); !im.posted[key] {
		im.posted[key] = true
		im.linear(im.guard, puzzle.Equal, f)
	}
}

func (im *implier) isWorthwhile(f form) bool {
	if len(f.terms) <= maxImpliedTerms {
		return true
	}
	_, size := im.largestGroup(f.terms, f.terms[0].scale)
	return size == len(f.terms)
}

// keyOf returns the same text for an equation and its negation.
func (im *implier) keyOf(f form) string {
	if len(f.terms) > 0 && f.terms[0].scale < 0 {
		f = f.opposite(0)
	}
	key := []int{int(im.guard), f.constant}
	for _, t := range f.terms {
		key = append(key, t.scale, t.x.id)
	}
	return fmt.Sprint(key)
}
