//go:build !amd64 || purego

package queens

// With no assembly, the vector loops are the portable ones.

func sweepVector(parents, children *level, from int, gap, allowed uint32) {
	sweep(parents, children, from, gap, allowed)
}

func (t *clashTable) fillVector(outlines []outline) { t.fill(outlines) }

func (j *join) probeVector(outlines []outline) uint64 { return j.table.probe(outlines) }
