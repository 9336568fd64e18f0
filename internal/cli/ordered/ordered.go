// Package ordered runs tasks in parallel, with the output that running them one by one would give.
//
// Each task has a Slot, and the slots take turns. While its turn lasts, a slot passes everything straight on, so the
// oldest task streams. Until then it holds a bounded amount, and past that its task waits. Only so many slots are open
// at once, so memory is bounded however many tasks there are and however much they write.
package ordered

import (
	"context"
	"iter"
	"sync"
)

// A Sink takes the output, from one goroutine at a time. It reports a failure by ending Run's context.
type Sink interface {
	// Put takes text, and does not keep it.
	Put(text []byte)
	// Flush is called when all is written and the next item has yet to come.
	Flush()
}

type task[T any] struct {
	item T
	slot *Slot
}

// Run calls work for each item, on as many goroutines as jobs. Once ctx ends it starts no more work and begins no
// more turns. It waits for the work that has started but not for items, which may be stuck in a read.
func Run[T any](ctx context.Context, jobs int, items iter.Seq[T], sink Sink, work func(T, *Slot)) {
	window := 2*jobs + 16
	tasks, slots := make(chan task[T], window), make(chan *Slot, window)
	go func() {
		defer close(tasks)
		defer close(slots)
		for item := range items {
			slot := newSlot(ctx, sink)
			if !send(ctx, slots, slot) || !send(ctx, tasks, task[T]{item, slot}) {
				return
			}
		}
	}()
	var workers sync.WaitGroup
	defer workers.Wait()
	for range jobs {
		workers.Go(func() {
			for t := range receive(ctx, tasks) {
				work(t.item, t.slot)
				close(t.slot.finished)
			}
		})
	}
	for slot := range receive(ctx, slots) {
		slot.takeTurn()
		if len(slots) == 0 {
			sink.Flush()
		}
	}
}

func send[T any](ctx context.Context, to chan<- T, value T) (sent bool) {
	select {
	case to <- value:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// receive yields a channel's values until it is closed or ctx ends.
func receive[T any](ctx context.Context, from <-chan T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for {
			select {
			case value, open := <-from:
				if !open || ctx.Err() != nil || !yield(value) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}
