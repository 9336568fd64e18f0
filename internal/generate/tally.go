package generate

import (
	"fmt"
	"hash/fnv"
	"math"

	"github.com/puzzlec/puzzlec/internal/generate/small"
	"github.com/puzzlec/puzzlec/internal/text"
)

// Unmet is the reason why a wish that makes sense was not met.
type Unmet string

func (u Unmet) Error() string { return string(u) }

// A Tally is told of a run's tries in order. It says which to keep, and when to give up. It counts tries and never
// time, so a seed gives up at the same place on any machine.
type Tally struct {
	wish     *Wish
	patience int
	seen     map[uint64]struct{} // hashes: a collision only passes a good try over
	tries    int
	barren   int // the tries since the last that was kept
	repeats  int // among those
}

// NewTally begins a run, or returns an Unmet if it is known to be in vain.
func (g *Generator) NewTally() (*Tally, error) {
	w := &g.wish
	t := &Tally{wish: w, patience: w.patience(), seen: map[uint64]struct{}{}}
	if w.hasCensus() {
		return t, w.census()
	}
	return t, nil
}

// patience returns how many tries in a row may give nothing new: fewer where they are dear, or the board is tiny.
func (w *Wish) patience() int {
	switch {
	case w.hasCensus(): // the puzzles have been counted
		return math.MaxInt
	case w.isSmall() && (w.Size < small.MaxSize || w.Symmetry != NoSymmetry):
		return 600_000
	case w.isBare(): // a plain 6x6 already has every grade, though extreme ones are very rare
		return math.MaxInt
	}
	p, work := w.board(), 8000
	if w.template != nil {
		p = w.template.puzzle
	}
	if w.Kind != Killer && len(p.Constraints) == 0 {
		work *= 4 // houses alone are quick to search
	}
	return min(max(work/(p.Unknowns()+1), 20), work/60)
}

// Made returns how many puzzles have been kept.
func (t *Tally) Made() int { return len(t.seen) }

// Wanted returns how many puzzles the run is to make.
func (t *Tally) Wanted() int { return t.wish.Count }

// Keep reports whether the next try is one of the run's puzzles. The error says why the run should go no further.
func (t *Tally) Keep(try []byte) (bool, error) {
	t.tries++
	if try != nil {
		hash := fnv.New64a()
		hash.Write(try)
		before := len(t.seen)
		if t.seen[hash.Sum64()] = struct{}{}; len(t.seen) > before {
			t.barren, t.repeats = 0, 0
			return true, nil
		}
		t.repeats++
	}
	// A rare puzzle that has been found once will be found again, so a gap must also be far longer than the usual.
	const gaps = 25
	if t.barren++; t.barren < t.patience || t.Made() > 0 && t.barren < gaps*(t.tries-t.barren)/t.Made() {
		return false, nil
	}
	return false, t.excuse()
}

func (t *Tally) excuse() Unmet {
	tries, wanted := text.Thousands(t.barren), text.Plural(t.Wanted(), "puzzle")
	switch {
	case t.repeats > 0:
		return Unmet(fmt.Sprintf("made %s of %s, and the next %s tries gave none that is new; there may be no more", text.Thousands(t.Made()), wanted, tries))
	case t.Made() > 0:
		return Unmet(fmt.Sprintf("made %s of %s, and the next %s tries gave no other", text.Thousands(t.Made()), wanted, tries))
	case t.wish.Difficulty == "":
		return Unmet(fmt.Sprintf("%s tries gave no puzzle", tries))
	}
	return Unmet(fmt.Sprintf("%s tries gave no %s puzzle; there may be none, or too few to find by chance", tries, t.wish.Difficulty))
}
