package queens

import "math/bits"

// sweep tries one square of each parent from an index on. It keeps those with more to try, and adds the positions
// that follow, unless they are dead ends, to the children. It does not look ahead, which pays only in vectors.
func sweep(parents, children *level, from int, s *step) {
	gap, allowed := s[0].gap, s[0].allowed
	kept, born := from, children.size
	for i := range parents.untried[from:parents.size] {
		p := parents.at(from + i)
		bit := p.untried & -p.untried
		p.untried ^= bit
		parents.set(kept, p)
		kept += isNonzero(p.untried)
		child := p.after(bit, gap, allowed)
		children.set(born, child)
		born += isNonzero(child.untried)
	}
	parents.size, children.size = kept, born
}

func isNonzero(mask uint32) int { return int((uint64(mask) + 1<<32 - 1) >> 32) }

// keepFitting writes the outlines that do not clash with another, and returns how many there are.
func keepFitting(to, from []outline, other outline) (size int) {
	for _, o := range from {
		to[size] = o
		size += isZero(o & other)
	}
	return size
}

// combine writes the union of each pair of outlines that do not clash, and returns how many there are.
func combine(to, firsts, seconds []outline) (size int) {
	for _, second := range seconds {
		for _, first := range firsts {
			to[size] = first | second
			size += isZero(first & second)
		}
	}
	return size
}

func isZero(o outline) int {
	if o == 0 {
		return 1
	}
	return 0
}

func groupOf(o outline, group int) uint8 { return uint8(o>>(8*(group+group/3))) >> (8 - groupBits) }

func (t *clashTable) fill(outlines *[tableSize]outline) {
	*t = clashTable{}
	for group := range t {
		sets := &t[group]
		for i, o := range outlines {
			sets[groupOf(o, group)][i/64] |= 1 << (i % 64)
		}
		var singles [groupBits][tableSize / 64]uint64
		for value := range uint(len(sets)) {
			for rest := value; rest != 0; rest &= rest - 1 {
				single := &singles[bits.TrailingZeros(rest)]
				unite(single, single, &sets[value])
			}
		}
		clear(sets[0][:])
		for value := uint(1); value < uint(len(sets)); value++ {
			unite(&sets[value], &sets[value&(value-1)], &singles[bits.TrailingZeros(value)])
		}
	}
}

func unite(to, a, b *[tableSize / 64]uint64) {
	to[0], to[1], to[2], to[3] = a[0]|b[0], a[1]|b[1], a[2]|b[2], a[3]|b[3]
}

// probe returns how many pairs, of one of these outlines and one of the table's, do not clash.
func (t *clashTable) probe(outlines []outline) (count uint64) {
	for _, o := range outlines {
		a, b, c := &t[0][groupOf(o, 0)], &t[1][groupOf(o, 1)], &t[2][groupOf(o, 2)]
		d, e, f := &t[3][groupOf(o, 3)], &t[4][groupOf(o, 4)], &t[5][groupOf(o, 5)]
		for word := range a {
			count += uint64(bits.OnesCount64(^(a[word] | b[word] | c[word] | d[word] | e[word] | f[word])))
		}
	}
	return count
}
