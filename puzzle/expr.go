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
	Negate            // of one operand
	Product           // of one or more operands
	Divide            // rounds toward minus infinity
	Modulo            // has the sign of the divisor
	Abs               // of one operand
	Min               // of one or more operands
	Max               // of one or more operands
	Count             // how many of the operands, all truths, hold
	Element           // Args[i], where i is the value of Args[0], from 1
)

// The operations that give a truth. A truth is never undefined: one with an undefined operand is false.
const (
	Truth Op = iota + 32 // true when Value is 1, false when it is 0
	Equal                // of two numbers, like the next three
	NotEqual
	Less
	LessEqual
	In       // Args[0] equals one of the others
	Distinct // no two operands are equal; stands only at the root of a constraint
	Not      // of one truth
	And      // of any number of truths
	Or       // of any number of truths
	Implies  // Args[0] is false, or Args[1] is true
	Iff      // two truths are the same
)

// IsTruth reports whether the operation gives true or false.
func (op Op) IsTruth() bool { return op >= Truth }

// takes reports whether the operation is one, and can have so many operands.
func (op Op) takes(operands int) bool {
	switch op {
	case Number, Unknown, Truth:
		return operands == 0
	case Negate, Abs, Not:
		return operands == 1
	case Divide, Modulo, Equal, NotEqual, Less, LessEqual, Implies, Iff:
		return operands == 2
	case Sum, Product, Min, Max, Count, In:
		return operands >= 1
	case Element:
		return operands >= 2
	case Distinct, And, Or:
		return true
	}
	return false
}

// An Expr is an operation on its operands. Expressions are immutable, and may share operands, but none may hold itself.
type Expr struct {
	Op     Op
	Value  int // for a Number, an Unknown or a Truth, which have no Args
	Args   []*Expr
	Bounds Range // holds every value that the declared domains allow; see Op.Bounds
}

// Unknowns returns the unknowns that e mentions, in rising order.
func (e *Expr) Unknowns() []int {
	unknowns := e.appendUnknowns(nil)
	slices.Sort(unknowns)
	return slices.Compact(unknowns)
}

func (e *Expr) appendUnknowns(unknowns []int) []int {
	if e == nil {
		return unknowns
	}
	if e.Op == Unknown {
		return append(unknowns, e.Value)
	}
	for _, arg := range e.Args {
		unknowns = arg.appendUnknowns(unknowns)
	}
	return unknowns
}
