package queens

import "math/bits"

// sweep tries one square of each parent from an index on. It keeps those with more to try, and adds the positions
// that follow, unless they are dead ends, to the children.
func sweep(parents, children *level, from int, gap, allowed uint32) {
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

func groupOf(o outline, group int) uint8 { return uint8(o>>(8*(group+group/3))) >> (8 - groupBits) }

// fill makes the table of exactly tableSize outlines.
func (t *clashTable) fill(outlines []outline) {
	*t = clashTable{}
	for i, o := range outlines {
		for group := range groups {
			for rest := groupOf(o, group); rest != 0; rest &= rest - 1 {
				t[i/stripSize][group][rest&-rest][i%stripSize/64] |= 1 << (i % 64)
			}
		}
	}
	for i := range len(t) * groups {
		sets := &t[i/groups][i%groups]
		for value := range sets {
			for word := range sets[value] {
				sets[value][word] = sets[value&-value][word] | sets[value&(value-1)][word]
			}
		}
	}
}

// probe returns how many pairs, of one of these outlines and one of the table's, do not clash.
func (t *clashTable) probe(outlines []outline) (count uint64) {
	for i := range t {
		s := &t[i]
		for _, o := range outlines {
			a, b, c := &s[0][groupOf(o, 0)], &s[1][groupOf(o, 1)], &s[2][groupOf(o, 2)]
			d, e, f := &s[3][groupOf(o, 3)], &s[4][groupOf(o, 4)], &s[5][groupOf(o, 5)]
			for word := range a {
				count += gaps(a[word] | b[word] | c[word] | d[word] | e[word] | f[word])
			}
		}
	}
	return count
}

func gaps(set uint64) uint64 { return uint64(bits.OnesCount64(^set)) }
