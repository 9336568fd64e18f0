package puzzle

import (
	"math"
	"math/bits"
)

// Bounds returns a range that holds every value of the operation on operands in the given ranges: for a truth, 0..1.
// It returns false if that does not fit an int, or if the operands cannot give a number, as for Number and Unknown.
// The lowest int counts as not fitting, so that every value can be negated.
func (op Op) Bounds(operands ...Range) (Range, bool) {
	if op.IsTruth() {
		return Range{Min: 0, Max: 1}, true
	}
	if len(operands) == 0 || !op.takes(len(operands)) {
		return Range{}, false
	}
	if op == Element {
		operands = operands[1:]
	}
	result, fits := operands[0], true
	switch op {
	case Negate:
		result = Range{Min: -result.Max, Max: -result.Min}
	case Abs:
		result = Range{Min: max(0, result.Min, -result.Max), Max: max(result.Max, -result.Min)}
	}
	for _, operand := range operands[1:] {
		if result, fits = combineBounds(op, result, operand); !fits {
			break
		}
	}
	return result, fits
}

func combineBounds(op Op, a, b Range) (Range, bool) {
	switch op {
	case Sum, Count:
		return Range{Min: a.Min + b.Min, Max: a.Max + b.Max}, sumFits(a.Min, b.Min) && sumFits(a.Max, b.Max)
	case Product:
		high, low := bits.Mul(uint(max(a.Max, -a.Min)), uint(max(b.Max, -b.Min)))
		return hull(a.Min*b.Min, a.Min*b.Max, a.Max*b.Min, a.Max*b.Max), high == 0 && low <= math.MaxInt
	case Divide:
		return quotientBounds(a, b), true
	case Modulo:
		if a.Min == a.Max && b.Min == b.Max && b.Min != 0 {
			return hull(a.Min - floorDivide(a.Min, b.Min)*b.Min), true
		}
		return Range{Min: min(0, b.Min+1), Max: max(0, b.Max-1)}, true
	case Min:
		return Range{Min: min(a.Min, b.Min), Max: min(a.Max, b.Max)}, true
	case Max:
		return Range{Min: max(a.Min, b.Min), Max: max(a.Max, b.Max)}, true
	}
	return hull(a.Min, a.Max, b.Min, b.Max), true
}

func sumFits(a, b int) bool {
	return (b <= 0 || a <= math.MaxInt-b) && (b >= 0 || a >= -math.MaxInt-b)
}

func hull(values ...int) Range {
	r := Range{Min: values[0], Max: values[0]}
	for _, v := range values[1:] {
		r = Range{Min: min(r.Min, v), Max: max(r.Max, v)}
	}
	return r
}

func quotientBounds(a, b Range) Range {
	quotients := make([]int, 0, 8)
	for _, divisor := range [...]int{b.Min, b.Max, -1, 1} {
		if divisor != 0 && b.Contains(divisor) {
			quotients = append(quotients, floorDivide(a.Min, divisor), floorDivide(a.Max, divisor))
		}
	}
	if len(quotients) == 0 {
		return Range{}
	}
	return hull(quotients...)
}

func floorDivide(a, b int) int {
	if a%b != 0 && (a < 0) != (b < 0) {
		return a/b - 1
	}
	return a / b
}
