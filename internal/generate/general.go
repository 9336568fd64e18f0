package generate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/puzzlec/puzzlec/solver"
)

// draft draws a puzzle of the wished kind, and a solution of it.
func (w *Wish) draft(ctx context.Context, rng *rand.Rand) (draft, error) {
	if w.Kind == Killer || w.Kind == Jigsaw {
		return draft{}, fmt.Errorf("cannot make a %s puzzle", w.Kind)
	}
	d := draft{puzzle: w.board()}
	session, err := solver.NewSession(ctx, d.puzzle)
	if err != nil {
		return d, err
	}
	var q solver.Query
	for _, cell := range rng.Perm(d.puzzle.Unknowns()) {
		for _, value := range rng.Perm(w.Size) {
			tried := append(q.Assume, solver.Assumption{Unknown: cell, Value: value + 1})
			solution, _, err := session.Solve(ctx, solver.Query{Assume: tried})
			if err != nil {
				return d, err
			}
			if solution != nil {
				q.Assume, d.solution = tried, solution
				break
			}
		}
	}
	return d, nil
}

// thin takes each orbit away in turn unless the solution needs it to stay unique, and returns those that are left.
func thin(ctx context.Context, d draft, orbits [][]int) ([][]int, error) {
	for i := 0; i < len(orbits); {
		rest := slices.Delete(slices.Clone(orbits), i, i+1)
		count, err := solver.Count(ctx, d.with(d.givens(rest)), solver.Options{Jobs: 1, Limit: 2})
		if err != nil {
			return nil, err
		}
		if count.Int64() == 1 {
			orbits = rest
		} else {
			i++
		}
	}
	return orbits, nil
}
