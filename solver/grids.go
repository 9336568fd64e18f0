package solver

import (
	"context"
	"fmt"

	"github.com/puzzlec/puzzlec/solver/internal/classic"
)

// A Grid is a classic 9x9 sudoku in reading order. A clue is an ASCII digit from '1' to '9'; any other byte is blank.
type Grid = [81]byte

// An Outcome is what SolveGrids found for one grid.
type Outcome struct {
	Solution Grid   // the first solution, if Count is not 0
	Count    uint64 // the number of solutions, up to the limit
	Nodes    uint64 // the guesses made
}

// SolveGrids solves classic sudoku in bulk, on the calling goroutine, and puts what it finds for grids[i] in
// outcomes[i]. It counts each grid's solutions up to limit: 1 just solves, 2 also tells whether the solution is
// unique, and 0 counts them all. A grid whose clues repeat has none. The first solution is the one that Solve gives.
//
// It returns how many grids it finished, which is all of them unless there is an error.
func SolveGrids(ctx context.Context, grids []Grid, limit uint64, outcomes []Outcome) (done int, err error) {
	if len(outcomes) < len(grids) {
		return 0, fmt.Errorf("room for %d outcomes, but %d grids", len(outcomes), len(grids))
	}
	outcome := func(i int) *classic.Outcome { return (*classic.Outcome)(&outcomes[i]) }
	batch := classic.Batch{Grids: grids, Limit: limit, Refute: refuteGrid, Outcome: outcome}
	return batch.Solve(ctx)
}
