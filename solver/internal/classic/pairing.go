package classic

import (
	"math/bits"
	"sync"
)

// The tables take some microseconds to build, which only a program that solves a classic grid should pay.
var (
	tablesBuilt sync.Once

	// bandPairings takes the segments of a band that hold a digit, a bit at 3*box+row for each, to the cells of those
	// that lie on some pairing of the three rows with the three boxes.
	bandPairings [512]uint32

	// columnsBeside takes the columns of a band that hold a digit to two sets of cells. In the low half are those whose
	// next column in the box, going round, is one of them; in the high half, those whose next but one is.
	columnsBeside [512]uint64

	// peers holds the cells that share a row, column or box with each cell.
	peers [81]cells
)

func buildTables() {
	for index := range 512 {
		bandPairings[index] = pairedSegments(index)
		next := uint64(index>>1&0o333 | index<<2&0o444)
		afterNext := uint64(index>>2&0o111 | index<<1&0o666)
		columnsBeside[index] = (next | afterNext<<32) * 0o001_001_001
	}
	var rows, columns, boxes [9]cells
	for cell := range peers {
		row, column, box := housesOf(cell)
		only := oneCell(cell)
		rows[row], columns[column], boxes[box] = rows[row].or(only), columns[column].or(only), boxes[box].or(only)
	}
	for cell := range peers {
		row, column, box := housesOf(cell)
		peers[cell] = rows[row].or(columns[column]).or(boxes[box]).without(oneCell(cell))
	}
}

func housesOf(cell int) (row, column, box int) {
	return cell / 9, cell % 9, cell/27*3 + cell%9/3
}

func pairedSegments(segments int) (kept uint32) {
	for _, rows := range [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
		if needed := 1<<rows[0] | 1<<(3+rows[1]) | 1<<(6+rows[2]); segments&needed == needed {
			kept |= 0o007<<(9*rows[0]) | 0o070<<(9*rows[1]) | 0o700<<(9*rows[2])
		}
	}
	return kept
}

// pairUp drops those of a digit's candidates that lie on no pairing of rows with boxes in their band, or of columns
// with boxes in their stack, until all that are left do. It returns none if the digit cannot be placed nine times.
func pairUp(c cells) cells {
	for {
		upper, lower := gatherSegments(c.upper), gatherSegments(c.lower)
		c.upper &= uint64(bandPairings[upper&511]) | uint64(bandPairings[upper>>bandCells&511])<<bandCells
		c.lower &= uint64(bandPairings[lower&511])

		upper, lower = gatherColumns(c.upper), gatherColumns(c.lower)
		top, middle, bottom := columnsBeside[upper&511], columnsBeside[upper>>bandCells&511], columnsBeside[lower&511]
		kept := c.and(cells{columnsLeft(middle, bottom) | columnsLeft(top, bottom)<<bandCells, columnsLeft(top, middle)})
		if c.without(kept).isEmpty() {
			return c
		}
		c = kept
	}
}

// gatherSegments leaves each band's index into bandPairings in the band's lowest nine bits.
func gatherSegments(word uint64) uint64 {
	occupied := (word | word>>1 | word>>2) & segmentStarts
	return occupied | occupied>>8 | occupied>>16
}

// gatherColumns leaves each band's index into columnsBeside in the band's lowest nine bits.
func gatherColumns(word uint64) uint64 { return word | word>>9 | word>>18 }

// columnsLeft returns the columns that a band may use: those where the other two can take the stack's other two.
func columnsLeft(oneBand, otherBand uint64) uint64 {
	bothWays := oneBand & bits.RotateLeft64(otherBand, 32)
	return uint64(uint32(bothWays | bothWays>>32))
}
