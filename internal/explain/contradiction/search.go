package contradiction

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/explain/board"
	"github.com/puzzlec/puzzlec/internal/explain/clue"
	"github.com/puzzlec/puzzlec/internal/model"
	"github.com/puzzlec/puzzlec/internal/narrow"
	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver"
)

// mostWitnesses is how many solutions are compared in search of a cell on which all agree.
const mostWitnesses = 100

// An oracle is the solver, and the solutions that it has given.
type oracle struct {
	session   *solver.Session
	witnesses []puzzle.Solution
	err       error
}

// Err returns what stopped a search, if anything did.
func (f *Finder) Err() error { return f.oracle.err }

// Search asks the solver for a cell that has the same value in every solution. It returns nil if it finds none, which
// for a puzzle with one solution happens only with an error.
func (f *Finder) Search(ctx context.Context, b *board.Board) *board.Step {
	o := &f.oracle
	cells := openCells(b, math.MaxInt)
	if len(cells) == 0 {
		return nil
	}
	if o.session == nil {
		if o.session, o.err = solver.NewSession(ctx, searchable(b.Model)); o.err != nil {
			return nil
		}
	}
	if o.witnesses == nil && o.isImpossible(ctx, b) {
		step := clue.StepOf(b, []narrow.Change{{Unknown: cells[0]}})
		return searched(step, func() string { return "no candidate of " + b.Name(cells[0]) + " leads to a solution" })
	}
	for _, cell := range cells {
		if o.err != nil || len(o.witnesses) > mostWitnesses {
			break
		}
		c := board.Candidate{Cell: cell, Value: o.witnesses[0][cell]}
		if !slices.ContainsFunc(o.witnesses, func(s puzzle.Solution) bool { return s[cell] != c.Value }) &&
			o.isImpossible(ctx, b, solver.Assumption{Unknown: cell, Value: c.Value, Not: true}) {
			return searched(&board.Step{Placed: []board.Candidate{c}}, func() string {
				return fmt.Sprintf("every other candidate of %s fails, so %s", b.Name(cell), is(b, c))
			})
		}
	}
	return nil
}

func searched(step *board.Step, result func() string) *board.Step {
	step.Technique, step.Grade = "search", board.Extreme
	step.Say = func() string { return "no short argument was found, but a search shows that " + result() + "." }
	return step
}

// isImpossible reports whether there is no solution with what is placed and these assumptions. It keeps one it finds.
func (o *oracle) isImpossible(ctx context.Context, b *board.Board, assume ...solver.Assumption) bool {
	var placed []solver.Assumption
	for cell, isPlaced := range b.Placed {
		if isPlaced {
			placed = append(placed, solver.Assumption{Unknown: cell, Value: b.Value(cell)})
		}
	}
	var solution puzzle.Solution
	solution, _, o.err = o.session.Solve(ctx, solver.Query{Assume: append(placed, assume...)})
	if solution != nil {
		o.witnesses = append(o.witnesses, solution)
	}
	return solution == nil && o.err == nil
}

// searchable returns the model's puzzle or, as a session takes no itinerary, the model as a puzzle.
func searchable(m *model.Model) *puzzle.Puzzle {
	if m.Puzzle.Kind != puzzle.Itinerary {
		return m.Puzzle
	}
	p := &puzzle.Puzzle{Kind: puzzle.Free, Clues: []diag.Span{m.Puzzle.Header}}
	for i, v := range m.Variables {
		p.Vars = append(p.Vars, puzzle.Var{Name: v.Name, First: i, Len: 1, Domain: v.Domain})
	}
	for _, c := range m.Constraints {
		p.Constraints = append(p.Constraints, puzzle.Constraint{Expr: c.Expr})
	}
	return p
}
