package generate

import (
	"context"

	"github.com/puzzlec/puzzlec/internal/explain"
	"github.com/puzzlec/puzzlec/internal/explain/board"
	"github.com/puzzlec/puzzlec/internal/formats"
	"github.com/puzzlec/puzzlec/internal/generate/small"
	"github.com/puzzlec/puzzlec/puzzle"
)

// makeSmall is Make for bare boards of up to small.MaxSize.
func (g *Generator) makeSmall(ctx context.Context, r Round) ([][]byte, error) {
	empty := g.wish.board()
	rules, patterns := small.New(empty), patterns{}
	texts := make([][]byte, r.Tries)
	var orbits [][]int
	for i := range texts {
		rng := random(g.wish.Seed, r.First+uint64(i))
		orbits = append(orbits[:0], patterns.draw(g.wish.Symmetry, empty.Shape, rng)...)
		shuffle(rng, orbits)
		p, err := g.wish.trySmall(ctx, rules, draft{puzzle: empty, solution: rules.Fill(rng)}, orbits)
		if p != nil {
			texts[i], err = g.converter.Convert(ctx, formats.Entry{Puzzle: p})
		}
		if err != nil {
			return nil, err
		}
	}
	return texts, ctx.Err()
}

// trySmall returns a puzzle with the wished grade, or nil.
func (w *Wish) trySmall(ctx context.Context, rules *small.Board, d draft, orbits [][]int) (*puzzle.Puzzle, error) {
	given := rules.Thin(d.solution, orbits)
	with := func(given small.Cells) *puzzle.Puzzle { return d.with(d.givens([][]int{given.List()})) }
	if w.Difficulty == "" {
		return with(given), nil
	}
	wanted := w.Difficulty.grade()
	if wanted > board.Easy && rules.IsEasy(d.solution, given) {
		return nil, nil
	}
	p := with(given)
	result, err := explain.Grade(ctx, p, wanted)
	switch {
	case err != nil || result.Status == explain.Solved && result.Grade < wanted:
		return nil, err
	case result.Status == explain.Solved:
		return p, nil
	case wanted == board.Easy:
		return nil, nil
	}
	// Few small boards are medium, and many of those are a harder one with one more orbit.
	for _, orbit := range orbits {
		if more := given | small.CellsOf(orbit); more != given && !rules.IsEasy(d.solution, more) {
			if met, err := w.Difficulty.holds(ctx, with(more)); met || err != nil {
				return with(more), err
			}
		}
	}
	return nil, nil
}
