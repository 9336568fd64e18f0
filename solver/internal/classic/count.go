package classic

import (
	"context"
	"math"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/puzzlec/puzzlec/solver/internal/search"
)

const (
	// batch is how many solutions are counted between reports. A grid with fewer is not worth splitting.
	batch = 4096
	// leastParts keeps many cores busy, and the fraction done moving, although parts differ widely in size.
	leastParts = 2048
)

// Count returns the number of a grid's solutions, or the limit if that is smaller and not 0.
func Count(ctx context.Context, grid Grid, limit uint64, jobs int, refute Refuter, m *search.Monitor) (uint64, error) {
	if limit == 0 {
		limit = math.MaxUint64
	}
	s := NewSearch(refute)
	s.Start(&grid)
	found, err := s.Skip(ctx, min(limit, batch))
	m.AddNodes(s.Guesses())
	if err != nil || found < batch || found == limit {
		m.AddFound(found)
		return found, err
	}

	c := counter{parts: split(grid), limit: limit, monitor: m}
	workers, ctx := errgroup.WithContext(ctx)
	for range min(jobs, len(c.parts)) {
		workers.Go(func() error { return c.work(ctx, NewSearch(refute)) })
	}
	err = workers.Wait()
	return min(c.found.Load(), limit), err
}

// Skip moves past the next solutions, at most the given number, and returns how many there were.
func (s *Search) Skip(ctx context.Context, most uint64) (uint64, error) {
	for skipped := range most {
		if found, err := s.Next(ctx); !found {
			return skipped, err
		}
	}
	return most, nil
}

// split returns grids that share out the solutions of one, by trying each candidate of a cell, level by level.
func split(grid Grid) []Grid {
	var solved []Grid
	queue := []Grid{grid}
	for len(queue) > 0 && len(queue)+len(solved) < leastParts {
		part := queue[0]
		queue = queue[1:]
		var b board
		if !b.load(&part) {
			continue
		}
		if b.open.isEmpty() {
			solved = append(solved, part)
			continue
		}
		cell := b.chooseCell()
		for digit, candidates := range b.candidates {
			if !candidates.and(oneCell(cell)).isEmpty() {
				part[cell] = byte('1' + digit)
				queue = append(queue, part)
			}
		}
	}
	return append(queue, solved...)
}

// A counter deals parts to workers and adds up what they find.
type counter struct {
	parts   []Grid
	limit   uint64
	monitor *search.Monitor

	dealt, done, found atomic.Uint64
}

func (c *counter) work(ctx context.Context, s *Search) error {
	for c.found.Load() < c.limit {
		i := c.dealt.Add(1) - 1
		if i >= uint64(len(c.parts)) {
			break
		}
		if err := c.countPart(ctx, s, &c.parts[i]); err != nil {
			return err
		}
		c.monitor.SetFraction(float64(c.done.Add(1)) / float64(len(c.parts)))
	}
	return nil
}

func (c *counter) countPart(ctx context.Context, s *Search, part *Grid) error {
	s.Start(part)
	for {
		before := s.Guesses()
		found, err := s.Skip(ctx, batch)
		c.monitor.AddNodes(s.Guesses() - before)
		c.monitor.AddFound(found)
		if total := c.found.Add(found); total >= c.limit || found < batch {
			return err
		}
	}
}
