package puzzle

import "slices"

// Op is a primitive operation.
type Op uint8

// The operations that give a number. A number is undefined when it divides by zero, indexes outside its list, or
// has any operand that is undefined.
const (
	Number  Op = iota // Value
	Unknown           // the unknown numbered Value
	Sum               // of one or more operands
	Negate
	Product // of one or more operands
	Divide  // rounds toward minus infinity
	Modulo  // has the sign of the divisor
	Abs
	Min     // of one or more operands
	Max     // of one or more operands
	Count   // how many of the operands, all truths, hold
	Element // Args[i], where i is the value of Args[0], from 1
)

// The operations that give a truth. A truth is never undefined: one with an undefined operand is false.
const (
	Truth Op = iota + 32 // true when Value is 1, false when it is 0
	Equal
	NotEqual
	Less
	LessEqual
	In       // Args[0] equals one of the others
	Distinct // no two operands are equal; stands only at the root of a constraint
	Not
	And // of any number of truths
	Or  // of any number of truths
	Implies
	Iff
)

// IsTruth reports whether the operation gives true or false.
func (op Op) IsTruth() bool { return op >= Truth }

// An Expr is an operation on its operands. Expressions are immutable, and may share operands.
type Expr struct {
	Op     Op
	Value  int
	Args   []*Expr
	Bounds Range // holds every value that the declared domains allow; within 0..1 for a truth
}

// Unknowns returns the unknowns that e mentions, in rising order.
func (e *Expr) Unknowns() []int {
	unknowns := e.appendUnknowns(nil)
	slices.Sort(unknowns)
	return slices.Compact(unknowns)
}

func (e *Expr) appendUnknowns(unknowns []int) []int {
	if e.Op == Unknown {
		return append(unknowns, e.Value)
	}
	for _, arg := range e.Args {
		unknowns = arg.appendUnknowns(unknowns)
	}
	return unknowns
}
