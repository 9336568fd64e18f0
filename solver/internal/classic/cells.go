package classic

import (
	"iter"
	"math/bits"
)

// cells is a set of the 81 cells, a bit each in reading order: two bands in upper, and the third in lower.
// In octal, a digit is the three cells that a row shares with a box, and three digits are a row.
type cells struct {
	upper, lower uint64
}

const (
	bandCells  = 27
	upperCells = 2 * bandCells
	wholeBand  = 1<<bandCells - 1
	wholeUpper = 1<<upperCells - 1

	rowStarts     = 0o001_001_001_001_001_001
	rowEnds       = 0o400_400_400_400_400_400
	segmentStarts = 0o111_111_111_111_111_111
)

func allCells() cells { return cells{wholeUpper, wholeBand} }

func oneCell(cell int) cells {
	// A shift past the end of a word gives nothing, as does one by a negative number taken as unsigned.
	return cells{1 << uint(cell) & wholeUpper, 1 << uint(cell-upperCells)}
}

func (c cells) and(other cells) cells { return cells{c.upper & other.upper, c.lower & other.lower} }
func (c cells) or(other cells) cells  { return cells{c.upper | other.upper, c.lower | other.lower} }
func (c cells) without(other cells) cells {
	return cells{c.upper &^ other.upper, c.lower &^ other.lower}
}
func (c cells) isEmpty() bool { return c.upper|c.lower == 0 }
func (c cells) count() int    { return bits.OnesCount64(c.upper) + bits.OnesCount64(c.lower) }

// presence is 1 if the set has a cell and 0 if not, without a branch.
func (c cells) presence() uint { return uint(-(c.upper | c.lower) >> 63) }

// all yields each cell's number, in reading order.
func (c cells) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range [...]uint64{c.upper, c.lower} {
			for ; word != 0; word &= word - 1 {
				if !yield(i*upperCells + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// first returns the number of the first cell. There must be one.
func (c cells) first() int {
	if c.upper != 0 {
		return bits.TrailingZeros64(c.upper)
	}
	return upperCells + bits.TrailingZeros64(c.lower)
}

// rows returns the whole of every row that the set touches.
func (c cells) rows() cells { return cells{fillRows(c.upper), fillRows(c.lower)} }

// aloneInRow returns the cells that share their row with no other. No row may be empty.
func (c cells) aloneInRow() cells {
	return cells{c.upper &^ fillRows(c.upper&(c.upper-rowStarts)), c.lower &^ fillRows(c.lower&(c.lower-rowStarts))}
}

func fillRows(word uint64) uint64 {
	const beforeEnds = rowEnds - rowStarts
	touched := (word&beforeEnds + beforeEnds | word) & rowEnds
	return touched<<1 - touched>>8
}
