package explain

import (
	"context"

	"github.com/puzzlec/puzzlec/internal/explain/board"
)

// A rung is a technique, and the lowest grade that its steps can have.
type rung struct {
	grade board.Grade
	find  board.Technique
}

// A ladder is the techniques for one board, easiest first.
type ladder []rung

func newLadder(_ *board.Board) ladder {
	return ladder{
		{board.Easy, lastCell},
		{board.Easy, hiddenSingle},
		{board.Easy, nakedSingle},
	}
}

// next returns the easiest step from one grade to another, and the height of its rung. It may return nil.
func (l ladder) next(ctx context.Context, b *board.Board, from, to board.Grade) (step *board.Step, height int) {
	for height, r := range l {
		if r.grade < from || r.grade > to || ctx.Err() != nil {
			continue
		}
		if step := r.find(ctx, b); step != nil && step.Grade <= to {
			return step, height
		}
	}
	return nil, 0
}
