package queens

import "slices"

// A kernel counts tasks a row at a time, holding every position of the row. Backtracking loses most of its time to
// branches that cannot be predicted, and this way has none: each result is written, and kept or not by an addition.
type kernel struct {
	current, next []position
}

// count returns the task's solutions, unweighted, and the queens that it placed to find them.
func (k *kernel) count(t task) (solutions, nodes uint64) {
	if len(t.rows) == 0 {
		return 1, 0
	}
	if t.start.untried == 0 {
		return 0, 0
	}
	current, next := append(k.current[:0], t.start), k.next
	for i := 1; i < len(t.rows); i++ {
		for next = next[:0]; len(current) > 0; {
			nodes += uint64(len(current))
			next = slices.Grow(next, len(current))
			kept, born := sweep(current, next[len(next):cap(next)], t.rows[i-1].gap, t.rows[i].allowed)
			current, next = current[:kept], next[:len(next)+born]
		}
		current, next = next, current
	}
	k.current, k.next = current, next
	return uint64(len(current)), nodes // the last row has only one column left
}

// sweep tries one square of every position. It packs those with more to try at the front of parents, and the
// positions that follow, unless they are dead ends, at the front of children.
func sweep(parents, children []position, gap, allowed uint32) (kept, born int) {
	for _, p := range parents {
		bit := p.untried & -p.untried
		p.untried ^= bit
		parents[kept] = p
		kept += isNonzero(p.untried)
		child := p.after(bit, gap, allowed)
		children[born] = child
		born += isNonzero(child.untried)
	}
	return kept, born
}

func isNonzero(mask uint32) int { return int((uint64(mask) + 1<<32 - 1) >> 32) }
