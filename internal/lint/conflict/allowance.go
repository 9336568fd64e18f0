package conflict

import (
	"context"

	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver"
)

// Allowances, in ticks. The solver looks at its context once a question, and again after each fixed amount of work;
// each look is a tick.
const (
	questionTicks = 4_000  // any one question of a stage
	proofTicks    = 60_000 // the first conflict, without which there is nothing to show
	culpritTicks  = 12_000
	repairTicks   = 12_000
	shrinkTicks   = 60_000 // the first minimal conflict
	retryTicks    = 150    // smaller ones
)

// listingTicks is the charge for listing the clues of a question. It grows steeply, since a set of many thousands is
// past reading however long it is shrunk.
func listingTicks(clues int) int { return clues/200 + max(0, clues-2_000)/10 }

// An allowance is a context that also ends when it has been looked at so many times. It is for one goroutine.
type allowance struct {
	context.Context
	end    context.CancelFunc
	parent context.Context
	left   int
}

// allow returns an allowance that draws on any that ctx is. The caller must end it.
func allow(ctx context.Context, ticks int) *allowance {
	inner, end := context.WithCancel(ctx)
	return &allowance{Context: inner, end: end, parent: ctx, left: ticks}
}

func (a *allowance) Err() error {
	a.spend(1)
	return a.Context.Err()
}

// spend also accounts for work that the solver does not see.
func (a *allowance) spend(ticks int) {
	if outer, ok := a.parent.(*allowance); ok {
		outer.spend(ticks)
	}
	if a.left -= ticks; a.left < 0 {
		a.end()
	}
}

func (a *allowance) isSpent() bool { return a.Context.Err() != nil }

// A tally is how many solutions are known, from the best news to the worst.
type tally uint8

const (
	one     tally = iota
	some          // the search for a second did not finish
	several       // at least two
	none          // or the search for a first did not finish
)

func (t tally) String() string {
	return [...]string{"there is exactly one solution", "there is a solution", "there is more than one solution"}[t]
}

// countSolutions tallies a puzzle, which may be nil.
func countSolutions(ctx context.Context, p *puzzle.Puzzle) tally {
	if p == nil {
		return none
	}
	work := allow(ctx, questionTicks)
	defer work.end()
	found := none
	for _, err := range solver.Enumerate(work, p, solver.Options{Limit: 2}) {
		switch {
		case err != nil && found == one:
			return some
		case err != nil:
			return none
		case found == one:
			return several
		}
		found = one
	}
	return found
}
