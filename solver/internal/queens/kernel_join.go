package queens

import "slices"

const (
	// groupBits is how many diagonals are looked up at once, and groups how many lookups cover an outline.
	groupBits = 6
	groups    = 6
	// joinSize is the largest board whose outlines fit: the halves share at most n-1 diagonals in each direction.
	joinSize = groups/2*groupBits + 1
	// stripSize is how many outlines a vector has bits for, and tableSize how many a table holds.
	stripSize = 256
	tableSize = 2 * stripSize
)

// An outline is the diagonals by which half a board attacks the other half. Two halves with different columns make a
// solution unless their outlines share a bit. Each direction has 32 bits, in which each group is the top of a byte:
// the byte, times eight, is then the place of a vector in a table.
type outline = uint64

// wall clashes with every outline, since the queen nearest the middle always attacks the other half.
const wall = ^outline(0)

func newOutline(rising, falling uint32) outline {
	const group = (1<<groupBits - 1) * (1<<32 + 1)
	both := uint64(rising) | uint64(falling)<<32
	return both&group<<2 | both&(group<<groupBits)<<4 | both&(group<<(2*groupBits))<<6
}

// A strip has, for each value of each group, the set of its outlines that have one of those diagonals.
type strip [groups][1 << groupBits][stripSize / 64]uint64

// A clashTable compares an outline with many others in a few lookups. The generator of the assembly repeats its layout.
type clashTable [tableSize / stripSize]strip

// A join counts the pairs of halves that fit together.
type join struct {
	table        clashTable // first, so that no entry straddles a cache line
	found        [batch + 1][tableSize / 64]uint64
	upper, lower []outline
}

func (k *kernel) countHalves(t task) uint64 {
	if k.join == nil {
		k.join = new(join)
	}
	j := k.join
	j.upper, j.lower = k.outlines(j.upper[:0], t.rows, t.size, false), k.outlines(j.lower[:0], t.facing, t.size, true)
	return j.pairs(k.vector)
}

// outlines appends one for each way to fill a half, whose last gap leads to the row at which the halves meet.
func (k *kernel) outlines(list []outline, rows []openRow, n int32, upwards bool) []outline {
	gap, shared := rows[len(rows)-1].gap&31, uint32(1)<<(n-1)-1
	k.search(rows, position{untried: rows[0].allowed}, func(last *level) {
		size := len(list)
		list = slices.Grow(list, last.size)[:size+last.size]
		added := list[size:]
		for i, bit := range last.untried[:len(added)] {
			left, right := (last.left[i]|bit)<<gap, (last.right[i]|bit)>>gap
			if upwards {
				left, right = right, left
			}
			added[i] = newOutline(left>>1&shared, right&shared)
		}
	})
	return list
}

func (j *join) pairs(vector bool) (count uint64) {
	for len(j.upper)%tableSize != 0 {
		j.upper = append(j.upper, wall)
	}
	for block := range slices.Chunk(j.upper, tableSize) {
		if vector {
			j.table.fillVector(block)
			count += j.probeVector(j.lower)
		} else {
			j.table.fill(block)
			count += j.table.probe(j.lower)
		}
	}
	return count
}
