package solver

import (
	"context"
	"math"
	"math/big"
	"slices"
	"time"

	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver/internal/classic"
	"github.com/puzzlec/puzzlec/solver/internal/queens"
	"github.com/puzzlec/puzzlec/solver/internal/search"
)

// The general engine has three ways to count a piece, which give the same number. It looks in a list of the whole
// puzzle's solutions if that is quickly made, or else tries a session, and only then compiles the piece on its own.
const (
	listingTime    = 250 * time.Millisecond
	trialTime      = 20 * time.Millisecond
	trialSolutions = 256
)

// A pieceCounter returns the unweighted count of a piece. It is for one goroutine.
type pieceCounter func(context.Context, *piece, *search.Monitor) (*big.Int, error)

func newPieceCounter(ctx context.Context, p *puzzle.Puzzle, e engine) pieceCounter {
	var session *Session
	switch e.name {
	case "queens":
		counter := queens.NewPieceCounter(p)
		return func(ctx context.Context, c *piece, m *search.Monitor) (*big.Int, error) {
			return counter.Count(ctx, c.of(p), m)
		}
	case "classic":
		s := classic.NewSearch(refuteGrid)
		return func(ctx context.Context, c *piece, m *search.Monitor) (*big.Int, error) {
			grid := classicGrid(c.of(p))
			s.Start(&grid)
			count, err := s.Skip(ctx, math.MaxUint64)
			m.AddNodes(s.Guesses())
			return new(big.Int).SetUint64(count), err
		}
	case "general":
		if all, complete := fewSolutions(ctx, p); complete {
			return func(_ context.Context, c *piece, _ *search.Monitor) (*big.Int, error) { return c.countAmong(all), nil }
		}
		session, _ = NewSession(ctx, p) // without one, the engine does every piece, or says why it cannot
	}
	return func(ctx context.Context, c *piece, m *search.Monitor) (*big.Int, error) {
		if count, settled := c.try(ctx, session); settled {
			return new(big.Int).SetUint64(count), nil
		}
		return e.count(ctx, c.of(p), Options{Jobs: 1}, m)
	}
}

// fewSolutions lists the solutions of a puzzle that is easy and has few.
func fewSolutions(ctx context.Context, p *puzzle.Puzzle) (all []puzzle.Solution, complete bool) {
	ctx, cancel := context.WithTimeout(ctx, listingTime)
	defer cancel()
	for solution, err := range Enumerate(ctx, p, Options{}) {
		if err != nil || len(all) == trialSolutions {
			return nil, false
		}
		all = append(all, solution)
	}
	return all, true
}

func (c *piece) countAmong(solutions []puzzle.Solution) *big.Int {
	var count int64
	for _, solution := range solutions {
		within := true
		for step := range c.narrowings {
			within = within && step.values.Contains(solution[step.unknown])
		}
		if within {
			count++
		}
	}
	return big.NewInt(count)
}

// try counts a piece that is small or empty, as most of a tight puzzle's are, with what the others have taught.
func (c *piece) try(ctx context.Context, session *Session) (count uint64, settled bool) {
	if session == nil {
		return 0, false
	}
	var q Query
	for step := range c.narrowings {
		if step.values.Len() > 1 {
			return 0, false
		}
		q.Assume = append(q.Assume, Assumption{Unknown: step.unknown, Value: step.values.Bounds.Min})
	}
	slices.Reverse(q.Assume)
	ctx, cancel := context.WithTimeout(ctx, trialTime)
	defer cancel()
	count, err := session.Count(ctx, q, trialSolutions)
	return count, err == nil && count < trialSolutions
}

// of returns the puzzle whose solutions are the piece's.
func (c *piece) of(whole *puzzle.Puzzle) *puzzle.Puzzle {
	p := *whole
	p.Givens, p.Constraints = slices.Clip(p.Givens), slices.Clip(p.Constraints)
	for step := range c.narrowings {
		bounds := step.values.Bounds
		if bounds.Len() == 1 {
			p.Givens = append(p.Givens, puzzle.Given{Unknown: step.unknown, Value: bounds.Min})
			continue
		}
		x := &puzzle.Expr{Op: puzzle.Unknown, Value: step.unknown, Bounds: p.Domain(step.unknown).Bounds}
		p.Constraints = append(p.Constraints, atMost(constant(bounds.Min), x), atMost(x, constant(bounds.Max)))
	}
	return &p
}

func constant(value int) *puzzle.Expr {
	return &puzzle.Expr{Op: puzzle.Number, Value: value, Bounds: puzzle.Range{Min: value, Max: value}}
}

func atMost(a, b *puzzle.Expr) puzzle.Constraint {
	return puzzle.Constraint{Expr: &puzzle.Expr{Op: puzzle.LessEqual, Args: []*puzzle.Expr{a, b}, Bounds: puzzle.Range{Max: 1}}}
}
