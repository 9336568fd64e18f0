package main

import "github.com/mmcloughlin/avo/operand"

// A trio is three words that go through the same steps. Each step is written for all three before the next, so that
// the processor always has work that waits for nothing.
type trio [3]vector

func each(word func(i int) vector) trio { return trio{word(0), word(1), word(2)} }

// turned returns the words starting from the one given, going round.
func (t trio) turned(by int) trio { return each(func(i int) vector { return t[(i+by)%3] }) }

// with combines each word with its fellow, and withAll with the same one.
func (t trio) with(f func(vector, operand.Op) vector, other trio) trio {
	return each(func(i int) vector { return f(t[i], other[i]) })
}

func (t trio) withAll(f func(vector, operand.Op) vector, other vector) trio {
	return t.with(f, trio{other, other, other})
}

func (t trio) unite(more trio) trio { return each(func(i int) vector { return unite(t[i], more[i]) }) }

// inOne and inTwo return the digits that are in at least that many of the words.
func (t trio) inOne() vector { return or(or(t[0], t[1]), t[2]) }
func (t trio) inTwo() vector { return or(and(or(t[0], t[1]), t[2]), and(t[0], t[1])) }

// inOthers returns, for each word, the digits of the other two.
func (t trio) inOthers() trio { return t.turned(1).with(or, t.turned(2)) }

func without(a vector, b operand.Op) vector { return notAnd(b.(vector), a) }

func loadTrio(at func(stack, i int) operand.Mem, stack int) trio {
	return each(func(i int) vector { return load(at(stack, i)) })
}

func (t trio) store(at func(stack, i int) operand.Mem, stack int) {
	for i, v := range t {
		store(v, at(stack, i))
	}
}
