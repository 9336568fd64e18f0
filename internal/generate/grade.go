package generate

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/puzzlec/puzzlec/internal/explain"
	"github.com/puzzlec/puzzlec/internal/explain/board"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A Difficulty is the name of one of explain's grades, or "" for any.
type Difficulty string

// Difficulties lists the grades, easiest first.
func Difficulties() (all []Difficulty) {
	for grade := board.Easy; grade <= board.Extreme; grade++ {
		all = append(all, Difficulty(grade.String()))
	}
	return all
}

func (d Difficulty) grade() board.Grade { return board.Grade(slices.Index(Difficulties(), d)) }

// holds reports whether a puzzle with one solution has the difficulty.
func (d Difficulty) holds(ctx context.Context, p *puzzle.Puzzle) (bool, error) {
	if d == "" {
		return true, nil
	}
	result, err := explain.Grade(ctx, p, d.grade())
	return result.Status == explain.Solved && result.Grade == d.grade(), err
}

// choose picks the givens to add to a draft, and reports whether they meet the wish.
func (w *Wish) choose(ctx context.Context, d draft, rng *rand.Rand) (added []puzzle.Given, met bool, err error) {
	orbits := w.Symmetry.draw(d.puzzle.Shape, rng).orbits(d.puzzle.Shape)
	shuffle(rng, orbits)
	if orbits, err = thin(ctx, d, orbits); err != nil {
		return nil, false, err
	}
	added = d.givens(orbits)
	met, err = w.Difficulty.holds(ctx, d.with(added))
	return added, met, err
}
