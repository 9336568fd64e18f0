package generate

import (
	"context"
	"math/rand/v2"
	"slices"
	"sort"

	"github.com/puzzlec/puzzlec/internal/explain"
	"github.com/puzzlec/puzzlec/internal/explain/board"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A Difficulty is the name of one of explain's grades, or "" for any.
type Difficulty string

// AnyDifficulty is another way to ask for no grade.
const AnyDifficulty Difficulty = "any"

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
	orbits := d.orbits(rng)
	if w.isSteered() {
		return steer(ctx, d, orbits, w.Difficulty.grade())
	}
	if orbits, err = thin(ctx, d, orbits); err != nil {
		return nil, false, err
	}
	added = d.givens(orbits)
	met, err = w.Difficulty.holds(ctx, d.with(added))
	return added, met, err
}

// isSteered reports whether the explainer does the thinning. It cannot for an extreme puzzle, which takes a search.
func (w *Wish) isSteered() bool {
	return w.Difficulty != "" && w.Difficulty.grade() < board.Extreme
}

// thoroughOrbits is the most orbits that steer tries to the last. With more, it stops as soon as it has the grade.
const thoroughOrbits = 144

// steer takes orbits away for as long as the steps up to a grade fill the board, which also proves it unique.
func steer(ctx context.Context, d draft, orbits [][]int, wanted board.Grade) (added []puzzle.Given, met bool, err error) {
	var reached board.Grade // by the last orbits that were enough
	enough := func(orbits [][]int) bool {
		if err != nil {
			return false
		}
		var result explain.Result
		if result, err = explain.Grade(ctx, d.with(d.givens(orbits)), wanted); result.Status == explain.Solved {
			reached = result.Grade
		}
		return result.Status == explain.Solved
	}
	if enough(nil) {
		return nil, reached == wanted, err
	}
	thorough := len(orbits) <= thoroughOrbits
	length := 1 + sort.Search(len(orbits), func(i int) bool { return enough(orbits[:i+1]) })
	if length > len(orbits) {
		return nil, false, err
	}
	orbits = orbits[:length]
	for i := length - 2; i >= 0 && err == nil && (thorough || reached < wanted); i-- {
		if rest := slices.Delete(slices.Clone(orbits), i, i+1); enough(rest) {
			orbits = rest
		}
	}
	return d.givens(orbits), reached == wanted && err == nil, err
}
