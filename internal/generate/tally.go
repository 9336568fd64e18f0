package generate

import (
	"fmt"
	"hash/fnv"

	"github.com/puzzlec/puzzlec/internal/text"
)

// A Tally is told of a run's tries in order. It says which to keep, and when to stop.
type Tally struct {
	wish   *Wish
	seen   map[uint64]struct{} // hashes: a collision only passes a good try over
	barren int                 // the tries since the last one that was kept
}

// NewTally begins a run.
func (g *Generator) NewTally() *Tally {
	return &Tally{wish: &g.wish, seen: map[uint64]struct{}{}}
}

// Made returns how many puzzles have been kept.
func (t *Tally) Made() int { return len(t.seen) }

// Wanted returns how many puzzles the run is to make.
func (t *Tally) Wanted() int { return t.wish.Count }

// Keep reports whether the next try is one of the run's puzzles. The error says why the run should go no further.
func (t *Tally) Keep(try []byte) (bool, error) {
	if try != nil {
		hash := fnv.New64a()
		hash.Write(try)
		before := len(t.seen)
		if t.seen[hash.Sum64()] = struct{}{}; len(t.seen) > before {
			t.barren = 0
			return true, nil
		}
	}
	if t.barren++; t.barren < 5000 {
		return false, nil
	}
	return false, Unmet(fmt.Sprintf("found no new puzzle in %s tries", text.Thousands(t.barren)))
}

// Unmet is the reason why a wish that makes sense was not met.
type Unmet string

func (u Unmet) Error() string { return string(u) }
