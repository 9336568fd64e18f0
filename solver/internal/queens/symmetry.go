package queens

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver/internal/search"
)

// A symmetry of the square is any choice of these three, applied in this order.
type symmetry uint8

const (
	transpose symmetry = 1 << iota
	flipRows
	flipCols

	symmetries  = 8
	halfTurn    = flipRows | flipCols
	quarterTurn = transpose | flipCols
)

func (g symmetry) apply(s square, n int32) square {
	if g&transpose != 0 {
		s.row, s.col = s.col, s.row
	}
	if g&flipRows != 0 {
		s.row = n - 1 - s.row
	}
	if g&flipCols != 0 {
		s.col = n - 1 - s.col
	}
	return s
}

func (s square) attacks(other square) bool {
	rows, cols := s.row-other.row, s.col-other.col
	return s != other && (rows == 0 || cols == 0 || rows == cols || rows == -cols)
}

// A border is where the queens stand along the top, bottom, left and right edges. One in a corner serves two edges.
// The symmetries sort borders into classes, and an empty board has equally many solutions for each border of a class.
type border [4]int32

type borderClass struct {
	border        // the least of the class
	images uint64 // how many there are
}

func (e border) queens(n int32) []square {
	return []square{{0, e[0]}, {n - 1, e[1]}, {e[2], 0}, {e[3], n - 1}}
}

func borderClasses(n int32) (classes []borderClass) {
	for i := range (n + 1) / 2 * n * n * n {
		e := border{i / (n * n * n), i / (n * n) % n, i / n % n, i % n}
		if slices.Min(e[:]) < e[0] || !peaceful(e.queens(n)) {
			continue
		}
		if images, least := e.class(n); least {
			classes = append(classes, borderClass{e, images})
		}
	}
	return classes
}

func peaceful(queens []square) bool {
	for i, queen := range queens {
		if slices.ContainsFunc(queens[:i], queen.attacks) {
			return false
		}
	}
	return true
}

// class returns the size of the border's class, if the border is the least in it.
func (e border) class(n int32) (images uint64, least bool) {
	var unchanged uint64
	for g := range symmetry(symmetries) {
		var image border
		for _, queen := range e.queens(n) {
			s := g.apply(queen, n)
			for edge, onEdge := range [4]bool{s.row == 0, s.row == n-1, s.col == 0, s.col == n-1} {
				if onEdge {
					image[edge] = [2]int32{s.col, s.row}[edge/2]
				}
			}
		}
		switch slices.Compare(image[:], e[:]) {
		case -1:
			return 0, false
		case 0:
			unchanged++
		}
	}
	return symmetries / unchanged, true
}

// LeastOfClass returns a test of whether no symmetry turns a solution of p into a smaller one. Just one solution of
// each class passes it. A symmetry moves the queens, and leaves any variables as they are.
func LeastOfClass(p *puzzle.Puzzle) func(puzzle.Solution) bool {
	n := int32(p.Shape.Rows)
	image := make(puzzle.Solution, p.Unknowns())
	return func(s puzzle.Solution) bool {
		copy(image[n:], s[n:])
		for g := symmetry(1); g < symmetries; g++ {
			for row, col := range s[:n] {
				to := g.apply(square{int32(row), int32(col - 1)}, n)
				image[to.row] = int(to.col) + 1
			}
			movesGiven := slices.ContainsFunc(p.Givens, func(q puzzle.Given) bool { return image[q.Unknown] != q.Value })
			if !movesGiven && slices.Compare(image, s) < 0 && p.Verify(image) == nil {
				return false
			}
		}
		return true
	}
}

// CountClasses returns the number of solutions of an empty board up to symmetry, or limit if that is smaller and not 0.
// By Burnside's lemma, that is the mean over the symmetries of the solutions that each leaves unchanged.
func CountClasses(ctx context.Context, n int, limit uint64, jobs int, m *search.Monitor) (*big.Int, error) {
	enough := min(limit, math.MaxUint64/symmetries) * symmetries
	total, err := Count(ctx, &puzzle.Puzzle{Kind: puzzle.Queens, Shape: puzzle.Shape{Rows: n, Cols: n}}, enough, jobs, m)
	if err != nil || n == 1 { // only a lone queen is her own mirror image
		return total, err
	}
	unchanged := total.Uint64()
	if limit == 0 || unchanged < enough {
		work := newMeter(ctx, m)
		unchanged += countUnchanged(work, int32(n), halfTurn, nil) + 2*countUnchanged(work, int32(n), quarterTurn, nil)
		if work.cancelled {
			return nil, ctx.Err()
		}
	}
	return capped(unchanged/symmetries, limit), nil
}

// countUnchanged counts the solutions that a turn leaves as they are, by placing each queen with all her images.
func countUnchanged(work *meter, n int32, turn symmetry, queens []square) (count uint64) {
	if len(queens) == int(n) {
		return 1
	}
	var row int32
	for slices.ContainsFunc(queens, func(queen square) bool { return queen.row == row }) {
		row++
	}
	attacked := attacksOn(row, queens)
	for col := int32(0); col < n && work.spend(1); col++ {
		if attacked>>col&1 != 0 {
			continue
		}
		first := square{row, col}
		more := append(queens, first)
		for s := turn.apply(first, n); s != first; s = turn.apply(s, n) {
			more = append(more, s)
		}
		// The earlier queens are unchanged by the turn, so they spare the images if they spare the first.
		if peaceful(more[len(queens):]) {
			count += countUnchanged(work, n, turn, more)
		}
	}
	return count
}
