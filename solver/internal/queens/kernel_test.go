package queens

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver/internal/vector"
)

// compareKernels counts some of a board's tasks both ways, and returns their solutions.
func compareKernels(t *testing.T, p *puzzle.Puzzle, stride, most int) (total uint64) {
	t.Helper()
	b, _ := newBoard(p)
	var fast, portable kernel
	seen := 0
	for task := range b.tasks() {
		if seen++; (seen-1)%stride != 0 {
			continue
		}
		got, gotNodes := fast.count(task)
		restore := vector.ForcePortable()
		want, wantNodes := portable.count(task)
		restore()
		if got != want || gotNodes != wantNodes {
			t.Fatalf("size %d, task %d: %d solutions in %d nodes, but the portable kernel has %d in %d",
				b.n, seen, got, gotNodes, want, wantNodes)
		}
		if total += want; seen > stride*most {
			break
		}
	}
	return total
}

func TestKernelsAgreeOnEmptyBoards(t *testing.T) {
	for n := 4; n <= joinSize+1; n++ {
		if compareKernels(t, empty(n), 1+max(0, n-13)*200, 20+200*max(0, 14-n)) == 0 {
			t.Errorf("size %d: the tasks that were compared have no solution", n)
		}
	}
}

func TestKernelsAgreeOnRandomBoards(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for n := 8; n <= maskSize; n++ {
		for range 4 {
			open := min(n-1, 1+rng.IntN(14))
			p := planted(t, rng, n, n-open, rng.Float64()*0.3)
			if compareKernels(t, p, 1, 1000) == 0 {
				t.Errorf("%+v: the planted solution was not counted", p)
			}
		}
	}
}

// No published count is quick enough to check the widest outlines, so a plain search of the same columns does.
func TestHalvesAgainstPlainSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	for n := int32(halvingSize); n <= joinSize; n++ {
		var k kernel
		classes, total := halvingClasses(n), uint64(0)
		for range 8 {
			h := classes[rng.IntN(len(classes))].halving
			if rng.IntN(2) == 0 {
				h.upper, h.lower = h.lower, h.upper
			}
			got, _ := k.count(task{halves: h})
			if want, _ := k.count(rowByRow(h)); got != want {
				t.Errorf("%+v: %d solutions by halves, want %d", h, got, want)
			}
			total += got
		}
		if total == 0 {
			t.Errorf("size %d: the halvings that were compared have no solution", n)
		}
	}
}

func rowByRow(h halving) task {
	rows := slices.Repeat([]openRow{{(1<<h.n - 1) &^ (h.upper | h.lower), 1}}, int(h.n))
	for i := range h.n / 2 {
		rows[i].allowed, rows[h.n-1-i].allowed = h.upper, h.lower
	}
	return task{rows: rows, start: position{untried: h.upper}}
}

func BenchmarkKernel(b *testing.B) {
	for _, n := range []int{16, 17, 18} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				count(b, empty(n), 0, 1)
			}
		})
	}
}
