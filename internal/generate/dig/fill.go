package dig

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/puzzlec/puzzlec/internal/budget"
	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver"
)

const (
	fillPolls = 3000 // for steering one solution
	pinPolls  = 500  // for one question of that
	pinRounds = 40   // the unknowns are pinned in about so many batches
	pinTries  = 4    // values that an unknown is offered
)

// Fill returns a random solution, or solver.ErrNoSolution. It pins unknowns to random values for as long as the
// puzzle stays solvable, and the budget lasts. Only the search for a first solution has no budget.
func Fill(ctx context.Context, p *puzzle.Puzzle, random *rand.Rand) (puzzle.Solution, error) {
	solution, err := solver.Solve(ctx, p, solver.Options{Jobs: 1})
	if err != nil {
		return nil, err
	}
	session, err := solver.NewSession(ctx, p)
	if err != nil {
		return nil, err
	}
	work := budget.New(ctx, fillPolls)
	var pins []solver.Assumption
	for batch := range slices.Chunk(random.Perm(p.Unknowns()), 1+p.Unknowns()/pinRounds) {
		found, more, err := pin(budget.New(work, pinPolls+int64(len(batch))), session, p, slices.Clone(pins), batch, random)
		switch {
		case err == nil:
			solution, pins = found, more
		case !errors.Is(err, budget.ErrSpent):
			return nil, err
		}
	}
	return solution, nil
}

// pin adds a random value for each unknown of the batch, less those that clash, and solves the puzzle with them.
func pin(ctx context.Context, session *solver.Session, p *puzzle.Puzzle, pins []solver.Assumption, batch []int, random *rand.Rand) (puzzle.Solution, []solver.Assumption, error) {
	draw := func(unknown int) solver.Assumption {
		domain := p.Domain(unknown)
		return solver.Assumption{Unknown: unknown, Value: domain.At(random.IntN(domain.Len()))}
	}
	for _, unknown := range batch {
		pins = append(pins, draw(unknown))
	}
	for tries := map[int]int{}; ; {
		solution, conflict, err := session.Solve(ctx, solver.Query{Assume: pins})
		if conflict == nil {
			return solution, pins, err
		}
		// The earlier pins have a solution, so the last that the conflict names is of this batch.
		last := slices.Index(pins, conflict.Assumptions[len(conflict.Assumptions)-1])
		unknown := pins[last].Unknown
		if tries[unknown]++; tries[unknown] < pinTries {
			pins[last] = draw(unknown)
		} else {
			pins = slices.Delete(pins, last, last+1)
		}
	}
}
