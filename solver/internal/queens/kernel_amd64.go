//go:build !purego

package queens

import "slices"

func sweepVector(parents, children *level, from int, gap, allowed uint32) {
	parents.size, children.size = sweepAVX2(&parents.cols[0], &children.cols[0], from, parents.size, children.size, gap, allowed)
}

func (t *clashTable) fillVector(outlines []outline) {
	for i := range t {
		tabulateAVX2(&t[i][0][0][0], &outlines[i*stripSize:][:stripSize][0])
	}
}

func (j *join) probeVector(outlines []outline) (count uint64) {
	for some := range slices.Chunk(outlines, batch) {
		for i := range probeAVX2(&j.table[0][0][0][0], &some[0], len(some), &j.found[0][0]) {
			set := &j.found[i]
			count += gaps(set[0]) + gaps(set[1]) + gaps(set[2]) + gaps(set[3]) + gaps(set[4]) + gaps(set[5]) + gaps(set[6]) + gaps(set[7])
		}
	}
	return count
}

//go:noescape
func sweepAVX2(parents, children *uint32, from, to, end int, gap, allowed uint32) (kept, born int)

//go:noescape
func tabulateAVX2(strip, outlines *uint64)

//go:noescape
func probeAVX2(table, outlines *uint64, count int, found *uint64) (sets int)
