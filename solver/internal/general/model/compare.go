package model

import (
	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver/internal/general/bounds"
	"github.com/puzzlec/puzzlec/solver/internal/general/learn"
)

// A comparison sets a form of listed numbers against 0, with no Less; or else two wide integers against each other.
type comparison struct {
	op puzzle.Op
	form
	left, right bounds.Int
}

func isComparison(op puzzle.Op) bool {
	return op == puzzle.Equal || op == puzzle.NotEqual || op == puzzle.Less || op == puzzle.LessEqual
}

func (c *compiler) comparisonOf(e *puzzle.Expr) comparison {
	var f form
	c.addExpr(&f, 1, e.Args[0])
	c.addExpr(&f, -1, e.Args[1])
	if !f.isSafe() {
		return c.compareWide(e.Op, c.number(e.Args[0]), c.number(e.Args[1]))
	}
	return c.compareToZero(e.Op, f)
}

func (c *compiler) compare(op puzzle.Op, left, right *number) comparison {
	var f form
	c.addTerm(&f, 1, left)
	c.addTerm(&f, -1, right)
	if !f.isSafe() {
		return c.compareWide(op, left, right)
	}
	return c.compareToZero(op, f)
}

func (c *compiler) compareWide(op puzzle.Op, left, right *number) comparison {
	return comparison{op, form{defined: c.all(left.defined, right.defined)}, c.widen(left), c.widen(right)}
}

// compareToZero brings a safe form to its lowest terms.
func (c *compiler) compareToZero(op puzzle.Op, f form) comparison {
	f.collect()
	if op == puzzle.Less {
		op, f.constant = puzzle.LessEqual, f.constant+1
	}
	factor := f.commonFactor()
	if op != puzzle.LessEqual && f.constant%factor != 0 {
		return comparison{op: op, form: form{constant: 1, defined: f.defined}}
	}
	quotient, _ := bounds.Divide(-f.constant, factor)
	f.constant = -quotient
	for i := range f.terms {
		f.terms[i].scale /= factor
	}
	if f.isListed() {
		return comparison{op: op, form: f}
	}
	left, right := form{}, form{constant: -f.constant}
	for _, t := range f.terms {
		if t.scale > 0 {
			left.terms = append(left.terms, t)
		} else {
			right.terms = append(right.terms, term{-t.scale, t.x})
		}
	}
	return comparison{op, form{defined: f.defined}, c.widen(c.wideSum(left)), c.widen(c.wideSum(right))}
}

// opposite returns the comparison that holds when this one is defined and does not.
func (k comparison) opposite() comparison {
	switch {
	case k.op == puzzle.Equal:
		k.op = puzzle.NotEqual
	case k.op == puzzle.NotEqual:
		k.op = puzzle.Equal
	case k.left == 0:
		k.form = k.form.opposite(1)
	case k.op == puzzle.Less:
		k.op, k.left, k.right = puzzle.LessEqual, k.right, k.left
	default:
		k.op, k.left, k.right = puzzle.Less, k.right, k.left
	}
	return k
}

func (c *compiler) requireComparison(guard learn.Lit, k comparison, holds bool) {
	if holds {
		c.requireDefined(guard, k.defined)
	} else {
		guard = c.all(guard, k.defined)
		k = k.opposite()
	}
	if k.left != 0 || guard != learn.True {
		c.sketch.abandon()
	}
	if k.left == 0 {
		c.sketch.addLinear(k.op, k.form)
		if k.op == puzzle.Equal && guard == c.guard {
			c.noteCage(k.form)
		}
		c.linear(guard, k.op, k.form)
		return
	}
	c.spend(1, wideBytes)
	switch k.op {
	case puzzle.NotEqual:
		c.spend(1, wideBytes)
		c.wide.Distinct(guard, []bounds.Int{k.left, k.right})
	case puzzle.Equal:
		c.wide.Order(guard, k.left, k.right, false)
		c.wide.Order(guard, k.right, k.left, false)
	default:
		c.wide.Order(guard, k.left, k.right, k.op == puzzle.Less)
	}
}

func (c *compiler) nameComparison(k comparison) learn.Lit {
	if k.left == 0 && len(k.terms) <= 1 {
		return c.all(k.defined, c.unary(k.op, k.form))
	}
	return c.name(func(guard learn.Lit, holds bool) { c.requireComparison(guard, k, holds) })
}
