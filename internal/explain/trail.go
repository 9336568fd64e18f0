package explain

import (
	"slices"

	"github.com/puzzlec/puzzlec/internal/explain/board"
)

// A trail is the steps of a hint, kept until it is known which of them matter.
type trail []move

// A move is a step, already worded, and the digits that it took from each cell that it changed.
type move struct {
	step *board.Step
	lost map[int]board.Mask
}

func (t *trail) add(b *board.Board, step *board.Step) {
	sentence, worded := step.Say(), *step
	worded.Say = func() string { return sentence }
	after, lost := b.Clone(), map[int]board.Mask{}
	after.Apply(step)
	for cell := range b.Masks {
		if after.Count(cell) != b.Count(cell) || after.Placed[cell] != b.Placed[cell] {
			lost[cell] = b.Pencilled(cell) &^ after.Pencilled(cell)
		}
	}
	*t = append(*t, move{&worded, lost})
}

// needed returns the last move, and those that it rests on however indirectly.
func (t trail) needed() trail {
	kept := trail{t[len(t)-1]}
	for _, m := range slices.Backward(t[:len(t)-1]) {
		if slices.ContainsFunc(kept, func(later move) bool { return m.touches(later.step.Basis) }) {
			kept = append(kept, m)
		}
	}
	slices.Reverse(kept)
	return kept
}

func (m move) touches(basis board.Basis) bool {
	for cell, digits := range m.lost {
		if (basis.Cells == nil || slices.Contains(basis.Cells, cell)) && (basis.Digits == 0 || basis.Digits&digits != 0) {
			return true
		}
	}
	return false
}
