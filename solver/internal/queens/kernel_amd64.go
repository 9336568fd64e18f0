//go:build !purego

package queens

func sweepVector(parents, children *level, from int, s *step) {
	parents.size, children.size = sweepAVX2(&parents.cols[0], &children.cols[0], from, parents.size, children.size, &s[0].allowed)
}

func keepFittingVector(to, from []outline, other outline) int {
	return keepFittingAVX2(&to[0], &from[0], len(from), other)
}

func combineVector(to, firsts, seconds []outline) int {
	return combineAVX2(&to[0], &firsts[0], len(firsts), &seconds[0], len(seconds))
}

func (t *clashTable) fillVector(outlines *[tableSize]outline) {
	tabulateAVX2(&t[0][0][0], &outlines[0])
}

func (t *clashTable) probeVector(outlines []outline) uint64 {
	var sums [4]uint64
	probeAVX2(&t[0][0][0], &outlines[0], len(outlines), &sums)
	return sums[0] + sums[1] + sums[2] + sums[3]
}

//go:noescape
func sweepAVX2(parents, children *uint32, from, to, end int, step *uint32) (kept, born int)

//go:noescape
func keepFittingAVX2(to, from *uint64, count int, other uint64) (size int)

//go:noescape
func combineAVX2(to, first *uint64, firsts int, second *uint64, seconds int) (size int)

//go:noescape
func tabulateAVX2(table, outlines *uint64)

//go:noescape
func probeAVX2(table, outlines *uint64, count int, sums *[4]uint64)
