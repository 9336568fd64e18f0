package dimacs

import (
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
)

// A literal is a variable's number, its negation, or a constant. Constants are folded away, and never written.
type literal int32

const (
	yes literal = math.MaxInt32
	no          = -yes
)

// One budget, in bytes, covers the text and what is kept to write it, so it bounds both time and memory.
const (
	mostMiB    = 320
	pageSize   = 1 << 20
	gateCost   = 2
	entryCost  = 16
	numberCost = 128
)

var errTooLarge = errors.New("the formula is too large")

// A formula is clauses and comments as text. It is held back because its first line must count them.
type formula struct {
	ctx                context.Context
	err                error
	spent              int
	variables, clauses int
	pages              [][]byte
	page               []byte
}

// spend reports whether the work may go on.
func (f *formula) spend(cost int) bool {
	before := f.spent
	f.spent += cost
	switch {
	case f.err != nil:
	case f.spent > mostMiB<<20:
		f.err = errTooLarge
	case f.spent/pageSize != before/pageSize:
		f.err = f.ctx.Err()
	}
	return f.err == nil
}

// take removes and returns the text so far.
func (f *formula) take() [][]byte {
	pages := append(f.pages, f.page)
	f.pages, f.page = nil, nil
	return pages
}

// endLine ends the line that began at start.
func (f *formula) endLine(start int) {
	f.page = append(f.page, '\n')
	f.spend(len(f.page) - start)
	if len(f.page) >= pageSize {
		f.pages, f.page = append(f.pages, slices.Clone(f.page)), f.page[:0]
	}
}

func (f *formula) comment(line string) {
	start := len(f.page)
	f.page = append(append(f.page, "c "...), line...)
	f.endLine(start)
}

func (f *formula) variable() literal {
	f.variables++
	return literal(f.variables)
}

// clause requires one of the literals.
func (f *formula) clause(literals ...literal) {
	if !f.spend(gateCost) || slices.Contains(literals, yes) {
		return
	}
	start := len(f.page)
	for _, l := range literals {
		if l != no {
			f.page = append(strconv.AppendInt(f.page, int64(l), 10), ' ')
		}
	}
	f.page = append(f.page, '0')
	f.clauses++
	f.endLine(start)
}

func (f *formula) or(inputs ...literal) literal {
	if !f.spend(gateCost*len(inputs)) || slices.Contains(inputs, yes) {
		return yes
	}
	open := make([]literal, 0, 4)
	for _, input := range inputs {
		if input != no {
			open = append(open, input)
		}
	}
	switch len(open) {
	case 0:
		return no
	case 1:
		return open[0]
	}
	output := f.variable()
	for _, input := range open {
		f.clause(-input, output)
	}
	f.clause(append(open, -output)...)
	return output
}

func (f *formula) and(inputs ...literal) literal {
	negated := make([]literal, len(inputs))
	for i, input := range inputs {
		negated[i] = -input
	}
	return -f.or(negated...)
}

func (f *formula) xor(a, b literal) literal { return f.choose(a, -b, b) }

func (f *formula) choose(condition, then, otherwise literal) literal {
	switch {
	case !f.spend(gateCost), condition == yes, then == otherwise:
		return then
	case condition == no:
		return otherwise
	case then == yes:
		return f.or(condition, otherwise)
	case then == no:
		return f.and(-condition, otherwise)
	}
	output := f.variable()
	f.clause(-condition, -then, output)
	f.clause(-condition, then, -output)
	f.clause(condition, -otherwise, output)
	f.clause(condition, otherwise, -output)
	return output
}

// atMostOne bars each pair of a few literals. Of many, it bars each from joining any before it, which is linear.
func (f *formula) atMostOne(literals []literal) {
	const mostPaired = 16
	if len(literals) <= mostPaired {
		for i, a := range literals {
			for _, b := range literals[:i] {
				f.clause(-b, -a)
			}
		}
		return
	}
	earlier := no
	for i, l := range literals[1:] {
		earlier = f.or(earlier, literals[i])
		f.clause(-earlier, -l)
	}
}

func (f *formula) exactlyOne(literals []literal) {
	f.clause(literals...)
	f.atMostOne(literals)
}
