package model

import (
	"fmt"
	"slices"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/inspect"
	"github.com/puzzlec/puzzlec/puzzle"
)

// mostQueensInPairs is the largest board whose diagonals are spelt out as textbooks do, a pair of rows at a time.
// The pairs of a board of 100 are more than the solver can hold.
const mostQueensInPairs = 40

// plainLabel labels a clue that applies no rule.
const plainLabel = "constraint"

type builder struct {
	*Model
	unknowns []*puzzle.Expr // one for each variable
}

func (b *builder) declare(v Variable) {
	b.unknowns = append(b.unknowns, &puzzle.Expr{Op: puzzle.Unknown, Value: len(b.Variables), Bounds: v.Domain.Bounds})
	b.Variables = append(b.Variables, v)
}

func (b *builder) require(origin Origin, at diag.Span, label string, e *puzzle.Expr) {
	b.Constraints = append(b.Constraints, Constraint{Expr: e, Span: at, Label: label, Clue: -1, Origin: origin})
}

func (b *builder) builtIn(label string, e *puzzle.Expr) {
	b.require(BuiltIn, b.Puzzle.Header, label, e)
}

func number(n int) *puzzle.Expr {
	return &puzzle.Expr{Op: puzzle.Number, Value: n, Bounds: puzzle.Range{Min: n, Max: n}}
}

func truth(op puzzle.Op, args ...*puzzle.Expr) *puzzle.Expr {
	return &puzzle.Expr{Op: op, Args: args, Bounds: puzzle.Range{Min: 0, Max: 1}}
}

func plus(a, b *puzzle.Expr) *puzzle.Expr {
	bounds := puzzle.Range{Min: a.Bounds.Min + b.Bounds.Min, Max: a.Bounds.Max + b.Bounds.Max}
	return &puzzle.Expr{Op: puzzle.Sum, Args: []*puzzle.Expr{a, b}, Bounds: bounds}
}

// distance returns abs(a - b), for two expressions with the same bounds.
func distance(a, b *puzzle.Expr) *puzzle.Expr {
	negated := &puzzle.Expr{Op: puzzle.Negate, Args: []*puzzle.Expr{b}, Bounds: puzzle.Range{Min: -b.Bounds.Max, Max: -b.Bounds.Min}}
	difference := plus(a, negated)
	return &puzzle.Expr{Op: puzzle.Abs, Args: []*puzzle.Expr{difference}, Bounds: puzzle.Range{Min: 0, Max: difference.Bounds.Max}}
}

func count(truths []*puzzle.Expr) *puzzle.Expr {
	return &puzzle.Expr{Op: puzzle.Count, Args: truths, Bounds: puzzle.Range{Min: 0, Max: len(truths)}}
}

func (b *builder) variables() {
	p := b.Puzzle
	for _, v := range p.Vars {
		b.names[v.Name] = true
	}
	if p.Kind == puzzle.Queens {
		b.board = b.names.fresh("q")
	}
	for u := range p.BoardUnknowns() {
		name := p.Name(u)
		if p.Kind == puzzle.Queens {
			name = fmt.Sprintf("%s[%d]", b.board, u+1)
		}
		b.declare(Variable{Name: name, Domain: p.Domain(u), Span: p.Header, Black: p.Kind == puzzle.Grid && p.IsBlocked(p.Cell(u))})
	}
	for _, v := range p.Vars {
		for i := range v.Len {
			b.declare(Variable{Name: p.Name(v.First + i), Domain: v.Domain, Span: v.Span})
		}
	}
}

func (b *builder) houses() {
	for _, house := range b.Puzzle.Houses() {
		cells := make([]*puzzle.Expr, len(house.Unknowns))
		for i, u := range house.Unknowns {
			cells[i] = b.unknowns[u]
		}
		if len(cells) > 1 {
			b.builtIn(house.String(), truth(puzzle.Distinct, cells...))
		}
	}
}

func (b *builder) queens() {
	q := slices.Clip(b.unknowns[:b.Puzzle.Shape.Rows])
	if len(q) > 1 {
		b.builtIn("columns", truth(puzzle.Distinct, q...))
	}
	if len(q) <= mostQueensInPairs {
		for i := range q {
			for j := i + 1; j < len(q); j++ {
				b.builtIn(fmt.Sprintf("diagonals of rows %d and %d", i+1, j+1), truth(puzzle.NotEqual, distance(q[i], q[j]), number(j-i)))
			}
		}
		return
	}
	rising, falling := make([]*puzzle.Expr, len(q)), make([]*puzzle.Expr, len(q))
	for i := range q {
		rising[i], falling[i] = plus(q[i], number(i+1)), plus(q[i], number(-i-1))
	}
	b.builtIn("rising diagonals", truth(puzzle.Distinct, rising...))
	b.builtIn("falling diagonals", truth(puzzle.Distinct, falling...))
}

func (b *builder) givens() {
	p := b.Puzzle
	for _, given := range p.Givens {
		b.require(Given, given.Span, "given", truth(puzzle.Equal, b.unknowns[given.Unknown], number(given.Value)))
	}
	if p.Kind == puzzle.Queens {
		for _, square := range p.Blocked {
			b.require(Blocked, square.Span, "blocked", truth(puzzle.NotEqual, b.unknowns[square.Cell.Row-1], number(square.Cell.Col)))
		}
	}
}

func (b *builder) clues() {
	p, first := b.Puzzle, len(b.Constraints)
	for _, c := range p.Constraints {
		label := plainLabel
		if use := inspect.Outermost(c.Use); use != nil {
			label = use.Rule
		}
		b.Constraints = append(b.Constraints, Constraint{Expr: c.Expr, Span: p.Clues[c.Clue], Label: label, Clue: c.Clue, Origin: Clue, inner: c.Span})
	}
	// The checker expands a negative rule last, wherever it stands.
	slices.SortStableFunc(b.Constraints[first:], func(x, y Constraint) int { return x.Clue - y.Clue })
}

// itinerary has a variable for each stop. Every leg needs a ticket that the legs before it have left, and since there
// are as many legs as tickets, all are then used.
func (b *builder) itinerary() {
	p := b.Puzzle
	for i := range len(p.Tickets) + 1 {
		places := puzzle.Domain{Bounds: puzzle.Range{Min: 0, Max: len(p.Places) - 1}}
		b.declare(Variable{Name: fmt.Sprintf("stop[%d]", i+1), Domain: places, Span: p.Header})
	}
	b.names["stop"] = true
	places := make([]*puzzle.Expr, len(p.Places))
	for i, place := range p.Places {
		places[i] = number(i)
		b.places = append(b.places, b.names.fresh(nameFor(place)))
	}
	stop := b.unknowns
	for leg := range p.Tickets {
		goes := func(from, to *puzzle.Expr) *puzzle.Expr {
			return truth(puzzle.And, truth(puzzle.Equal, stop[leg], from), truth(puzzle.Equal, stop[leg+1], to))
		}
		var tickets, different, earlier []*puzzle.Expr
		seen := map[[2]int]bool{}
		for _, ticket := range p.Tickets {
			fits := goes(places[ticket.From], places[ticket.To])
			if tickets = append(tickets, fits); !seen[[2]int{ticket.From, ticket.To}] {
				seen[[2]int{ticket.From, ticket.To}], different = true, append(different, fits)
			}
		}
		for i := range leg {
			earlier = append(earlier, goes(stop[i], stop[i+1]))
		}
		b.builtIn(fmt.Sprintf("ticket for leg %d", leg+1), truth(puzzle.Or, different...))
		switch label := fmt.Sprintf("unused ticket for leg %d", leg+1); {
		case leg == 0:
		case len(different) == len(tickets):
			b.builtIn(label, truth(puzzle.Not, truth(puzzle.Or, earlier...)))
		default:
			b.builtIn(label, truth(puzzle.Less, count(earlier), count(tickets)))
		}
	}
	b.require(Given, p.Header, "start", truth(puzzle.Equal, stop[0], places[p.Start]))
}
