package checker

import (
	"math"
	"math/bits"
	"slices"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/grammar"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

// This file builds expressions: it folds what is constant, and works out the bounds of what is not.

type leaf struct {
	op    puzzle.Op
	value int
}

// leaf returns the one expression for a number, a constant truth or an unknown.
func (c *checker) leaf(op puzzle.Op, n int) *puzzle.Expr {
	key := leaf{op, n}
	e := c.leaves[key]
	if e == nil {
		e = &puzzle.Expr{Op: op, Value: n, Bounds: puzzle.Range{Min: n, Max: n}}
		if op == puzzle.Unknown {
			e.Bounds = c.puzzle.Domain(n).Bounds
		}
		if c.leaves == nil {
			c.leaves = map[leaf]*puzzle.Expr{}
		}
		const mostShared = 1 << 16
		if len(c.leaves) < mostShared {
			c.leaves[key] = e
		}
	}
	return e
}

// exprOf returns a number or truth as an expression.
func (c *checker) exprOf(v value) *puzzle.Expr {
	switch {
	case v.expr != nil:
		return v.expr
	case v.kind == truthKind:
		return c.leaf(puzzle.Truth, v.n)
	}
	return c.leaf(puzzle.Number, v.n)
}

func boundsOf(v value) puzzle.Range {
	if v.expr != nil {
		return v.expr.Bounds
	}
	return puzzle.Range{Min: v.n, Max: v.n}
}

// apply returns an operation on operands that are already numbers or truths.
func (c *checker) apply(op puzzle.Op, at grammar.Node, operands ...value) value {
	if c.failed {
		return value{}
	}
	bounds, fits := operationBounds(op, operands)
	if !fits {
		return c.fail(diag.Errorf(diag.Limit, at.Span(), "this arithmetic can pass the limit of 64 bits").
			WithHelp("its bounds are worked out from the declared ranges; narrow those, or use smaller numbers"))
	}
	result := value{kind: numberKind}
	if op.IsTruth() {
		result.kind = truthKind
	}
	size, isConstant := 0, true
	for _, operand := range operands {
		size += 1 + int(operand.size)
		result.depth = max(result.depth, operand.depth+1)
		isConstant = isConstant && operand.expr == nil
	}
	if isConstant {
		return value{kind: result.kind, n: fold(op, operands, bounds)}
	}
	if result.depth > maxDepth {
		return c.tooDeep(at)
	}
	if size > maxTerms {
		c.spend(&c.terms, size, at)
	}
	if !c.spend(&c.terms, len(operands)+1, at) {
		return value{}
	}
	result.size = int32(size)
	result.expr = &puzzle.Expr{Op: op, Args: make([]*puzzle.Expr, len(operands)), Bounds: bounds}
	for i, operand := range operands {
		result.expr.Args[i] = c.exprOf(operand)
	}
	return result
}

func (c *checker) tooDeep(at grammar.Node) value {
	return c.failf(diag.Limit, at, "with its names written out, this expression is nested over the limit of %s", text.Thousands(maxDepth))
}

// fold works out an operation on constants. A number's bounds are then exact, so they hold its value.
func fold(op puzzle.Op, operands []value, bounds puzzle.Range) int {
	switch op {
	case puzzle.Equal, puzzle.Iff:
		return truth(operands[0].n == operands[1].n).n
	case puzzle.NotEqual:
		return truth(operands[0].n != operands[1].n).n
	case puzzle.Less:
		return truth(operands[0].n < operands[1].n).n
	case puzzle.LessEqual:
		return truth(operands[0].n <= operands[1].n).n
	case puzzle.Not:
		return 1 - operands[0].n
	case puzzle.In:
		return truth(slices.ContainsFunc(operands[1:], func(v value) bool { return v.n == operands[0].n })).n
	case puzzle.Distinct:
		numbers := make([]int, len(operands))
		for i, operand := range operands {
			numbers[i] = operand.n
		}
		slices.Sort(numbers)
		return truth(len(slices.Compact(numbers)) == len(operands)).n
	}
	return bounds.Min
}

// operationBounds returns a range that holds every value of an operation, and whether it fits. The lowest 64-bit
// number counts as not fitting, so that every value can be negated.
func operationBounds(op puzzle.Op, operands []value) (puzzle.Range, bool) {
	if op.IsTruth() {
		return puzzle.Range{Min: 0, Max: 1}, true
	}
	if op == puzzle.Element {
		operands = operands[1:]
	}
	result, fits := boundsOf(operands[0]), true
	switch op {
	case puzzle.Negate:
		result = puzzle.Range{Min: -result.Max, Max: -result.Min}
	case puzzle.Abs:
		result = puzzle.Range{Min: max(0, result.Min, -result.Max), Max: max(result.Max, -result.Min)}
	}
	for _, operand := range operands[1:] {
		if result, fits = combineBounds(op, result, boundsOf(operand)); !fits {
			break
		}
	}
	return result, fits
}

func combineBounds(op puzzle.Op, a, b puzzle.Range) (puzzle.Range, bool) {
	switch op {
	case puzzle.Sum, puzzle.Count:
		return puzzle.Range{Min: a.Min + b.Min, Max: a.Max + b.Max}, sumFits(a.Min, b.Min) && sumFits(a.Max, b.Max)
	case puzzle.Product:
		high, low := bits.Mul(uint(max(a.Max, -a.Min)), uint(max(b.Max, -b.Min)))
		return hull(a.Min*b.Min, a.Min*b.Max, a.Max*b.Min, a.Max*b.Max), high == 0 && low <= math.MaxInt
	case puzzle.Divide:
		return quotientBounds(a, b), true
	case puzzle.Modulo:
		if a.Min == a.Max && b.Min == b.Max && b.Min != 0 {
			return hull(a.Min - floorDivide(a.Min, b.Min)*b.Min), true
		}
		return puzzle.Range{Min: min(0, b.Min+1), Max: max(0, b.Max-1)}, true
	case puzzle.Min:
		return puzzle.Range{Min: min(a.Min, b.Min), Max: min(a.Max, b.Max)}, true
	case puzzle.Max:
		return puzzle.Range{Min: max(a.Min, b.Min), Max: max(a.Max, b.Max)}, true
	}
	return hull(a.Min, a.Max, b.Min, b.Max), true
}

func sumFits(a, b int) bool {
	return (b <= 0 || a <= math.MaxInt-b) && (b >= 0 || a >= -math.MaxInt-b)
}

func hull(values ...int) puzzle.Range {
	r := puzzle.Range{Min: values[0], Max: values[0]}
	for _, v := range values[1:] {
		r = puzzle.Range{Min: min(r.Min, v), Max: max(r.Max, v)}
	}
	return r
}

func quotientBounds(a, b puzzle.Range) puzzle.Range {
	quotients := make([]int, 0, 8)
	for _, divisor := range [...]int{b.Min, b.Max, -1, 1} {
		if divisor != 0 && b.Contains(divisor) {
			quotients = append(quotients, floorDivide(a.Min, divisor), floorDivide(a.Max, divisor))
		}
	}
	if len(quotients) == 0 {
		return puzzle.Range{}
	}
	return hull(quotients...)
}

func floorDivide(a, b int) int {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}

// join returns the Sum, Product, And or Or of any number of operands.
func (c *checker) join(op puzzle.Op, at grammar.Node, operands []value) value {
	neutral := constant(0)
	switch op {
	case puzzle.Product:
		neutral = constant(1)
	case puzzle.And, puzzle.Or:
		neutral = truth(op == puzzle.And)
	}
	kept := operands[:0]
	for _, operand := range operands {
		switch {
		case operand == neutral:
		case op.IsTruth() && operand.isConstant():
			return operand
		default:
			kept = append(kept, operand)
		}
	}
	switch len(kept) {
	case 0:
		return neutral
	case 1:
		return kept[0]
	}
	return c.apply(op, at, kept...)
}

func (c *checker) implies(condition, result value, at grammar.Node) value {
	switch {
	case condition == truth(false), result == truth(true):
		return truth(true)
	case condition == truth(true):
		return result
	case result == truth(false):
		return c.apply(puzzle.Not, at, condition)
	}
	return c.apply(puzzle.Implies, at, condition, result)
}
