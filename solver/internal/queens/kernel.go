package queens

import "github.com/puzzlec/puzzlec/solver/internal/vector"

const (
	// batch is how many positions a sweep takes: enough to hide the cost of a call, and few enough to stay in cache.
	batch = 256
	// levelSize has room for a batch that is not quite full, the children of another, and a vector's overhang.
	levelSize = 2*batch + 16
)

// A level holds positions at one row, a field to an array, so that a vector takes eight at once.
// The generator of the assembly repeats this layout.
type level struct {
	cols, left, right, untried [levelSize]uint32
	size                       int
}

func (l *level) at(i int) position { return position{l.cols[i], l.left[i], l.right[i], l.untried[i]} }

func (l *level) set(i int, p position) {
	l.cols[i], l.left[i], l.right[i], l.untried[i] = p.cols, p.left, p.right, p.untried
}

// A kernel counts tasks. Backtracking loses most of its time to branches that cannot be predicted, so it goes depth
// first by whole batches of positions, within which each result is written, and kept or not by an addition.
type kernel struct {
	vector bool
	levels []level
	nodes  uint64
	join   *join
}

// count returns the task's solutions, unweighted, and the queens that it placed to find them.
func (k *kernel) count(t task) (solutions, nodes uint64) {
	k.vector, k.nodes = vector.Enabled(), 0
	switch {
	case len(t.rows) == 0:
		solutions = 1
	case t.facing != nil:
		solutions = k.countHalves(t)
	default:
		k.search(t.rows, t.start, func(last *level) { solutions += uint64(last.size) })
	}
	return solutions, k.nodes
}

// search hands over the positions that reach the last row, where each has just one square left.
func (k *kernel) search(rows []openRow, start position, reached func(*level)) {
	if start.untried == 0 {
		return
	}
	if len(k.levels) < len(rows) {
		k.levels = make([]level, len(rows))
	}
	k.levels[0].set(0, start)
	k.levels[0].size = 1
	for i := range rows {
		k.drain(rows[i:], k.levels[i:], 1, reached)
	}
}

// drain works on the first level until it has fewer than least positions, and leaves less than a batch in the others.
func (k *kernel) drain(rows []openRow, levels []level, least int, reached func(*level)) {
	parents := &levels[0]
	if len(rows) == 1 {
		reached(parents)
		parents.size = 0
		return
	}
	for children := &levels[1]; parents.size >= least; {
		from := max(0, parents.size-batch)
		k.nodes += uint64(parents.size - from)
		if k.vector {
			sweepVector(parents, children, from, rows[0].gap, rows[1].allowed)
		} else {
			sweep(parents, children, from, rows[0].gap, rows[1].allowed)
		}
		if children.size >= batch {
			k.drain(rows[1:], levels[1:], batch, reached)
		}
	}
}
