package lint

import (
	"context"
	"errors"
	"sync/atomic"
)

var errSpent = errors.New("the budget is spent")

// A budget is a context that also ends once it has been asked so many times. An engine asks after each fixed amount
// of work, so a search on one goroutine stops at the same place on every run. One budget may lie within another.
type budget struct {
	context.Context
	polls atomic.Int64
}

func newBudget(ctx context.Context, polls int64) *budget {
	b := &budget{Context: ctx}
	b.polls.Store(polls)
	return b
}

// Err spends one poll.
func (b *budget) Err() error {
	if err := b.Context.Err(); err != nil {
		return err
	}
	if b.polls.Add(-1) < 0 {
		return errSpent
	}
	return nil
}
