// Package generate makes puzzles with exactly one solution.
//
// A run is an endless row of numbered tries, each of which depends on the wish, the seed and its number alone. A try
// draws a full board and takes givens away, an orbit of the symmetry at a time. It fails if the result has the wrong
// grade. The puzzles of a run are its good tries in order, without repeats. So tries may be made in any order and on
// any number of cores, and a longer run begins with a shorter one.
package generate

import (
	"context"
	"iter"
	"math/rand/v2"
	"sync"

	"github.com/puzzlec/puzzlec/internal/export"
	"github.com/puzzlec/puzzlec/internal/formats"
	"github.com/puzzlec/puzzlec/internal/generate/dig"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A Generator makes the tries of one run. It is safe for use by several goroutines.
type Generator struct {
	wish      Wish
	converter *export.Converter
	doubtful  struct {
		sync.Mutex
		givens map[string]int // by the puzzle's text
	}
}

// New returns a generator, or the reason why the wish makes no sense.
func New(wish Wish) (*Generator, error) {
	if err := wish.settle(); err != nil {
		return nil, err
	}
	return &Generator{wish: wish, converter: export.New(wish.Format, false)}, nil
}

// Between returns what is written between two puzzles.
func (g *Generator) Between() string { return g.converter.Between }

// A Round is some tries in a row, which are best made together.
type Round struct {
	First uint64
	Tries int
}

// Rounds yields all the tries, without end.
func (g *Generator) Rounds() iter.Seq[Round] {
	return func(yield func(Round) bool) {
		for r := (Round{Tries: 1}); yield(r); {
			r.First += uint64(r.Tries)
			r.Tries = min(2*r.Tries, g.wish.roundTries()) // small at first, so that one puzzle comes at once
		}
	}
}

// Make returns the text of each try of a round, or nil for one that failed.
func (g *Generator) Make(ctx context.Context, r Round) ([][]byte, error) {
	switch {
	case g.wish.isClassic():
		return g.makeClassic(ctx, r)
	case g.wish.isSmall():
		return g.makeSmall(ctx, r)
	}
	texts := make([][]byte, r.Tries)
	for i := range texts {
		var err error
		if texts[i], err = g.try(ctx, random(g.wish.Seed, r.First+uint64(i))); err != nil {
			return nil, err
		}
	}
	return texts, nil
}

// random returns the source of all that is random in one try.
func random(seed, try uint64) *rand.Rand {
	const odd = 0x9e3779b97f4a7c15
	stir := rand.NewPCG(seed*odd+1, try*odd+1) // a PCG's neighbouring states give related streams
	stir.Uint64()
	return rand.New(rand.NewPCG(stir.Uint64(), stir.Uint64()))
}

func (g *Generator) try(ctx context.Context, rng *rand.Rand) ([]byte, error) {
	d, err := g.wish.draft(ctx, rng)
	if err != nil {
		return nil, err
	}
	givens, met, err := g.wish.choose(ctx, d, rng)
	if err != nil || !met {
		return nil, err
	}
	var try []byte
	if d.write != nil {
		try, err = d.write(givens)
	} else {
		try, err = g.converter.Convert(ctx, formats.Entry{Puzzle: d.with(givens)})
	}
	g.remember(try, *d.doubts)
	return try, err
}

// A draft is a puzzle that has yet to get its givens.
type draft struct {
	puzzle   *puzzle.Puzzle // any givens that it has are kept
	solution puzzle.Solution
	symmetry Symmetry // never AnySymmetry
	unique   bool     // it is known to need no given
	enough   []int    // if not nil, whole orbits whose givens are known to be enough
	doubts   *int     // set by thin: the givens that it kept for want of a proof
	// write returns the .puz text with these givens added. If it is nil, the puzzle is a bare board.
	write func(added []puzzle.Given) ([]byte, error)
}

// givens returns the solution's values in some orbits.
func (d draft) givens(orbits [][]int) (givens []puzzle.Given) {
	for _, orbit := range orbits {
		for _, unknown := range orbit {
			givens = append(givens, puzzle.Given{Unknown: unknown, Value: d.solution[unknown]})
		}
	}
	return givens
}

// with returns the puzzle with more givens.
func (d draft) with(added []puzzle.Given) *puzzle.Puzzle {
	return dig.With(d.puzzle, added)
}
