package plain_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/lint/plain"
	"github.com/puzzlec/puzzlec/puzzle"
)

func load(t testing.TB, name, source string) []*puzzle.Puzzle {
	t.Helper()
	puzzles, err := checker.Load(name, []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return puzzles
}

// In testdata, "### words" ends the line where a finding with those words begins, and "### also" any other line that
// a finding marks. No other line may be marked.
func TestAnnotatedFiles(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.puz")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		marks := markedLines(t, load(t, path, string(source)))
		for i, line := range strings.Split(string(source), "\n") {
			_, want, _ := strings.Cut(line, "### ")
			if got := marks[i+1]; (got == "") != (want == "") || !strings.Contains(got, want) {
				t.Errorf("%s:%d: got %q, want %q", path, i+1, got, want)
			}
		}
	}
}

func markedLines(t *testing.T, puzzles []*puzzle.Puzzle) map[int]string {
	lineOf := func(s diag.Span) int { return s.File.Position(s.Start).Line }
	marks := map[int]string{}
	for _, p := range puzzles {
		for _, d := range plain.Find(p) {
			if marks[lineOf(d.Span)] != "" {
				t.Errorf("line %d has a second message: %s", lineOf(d.Span), d.Message)
			}
			marks[lineOf(d.Span)] = d.Message
			for _, r := range d.Related {
				if marks[lineOf(r.Span)] == "" {
					marks[lineOf(r.Span)] = "also"
				}
			}
		}
	}
	return marks
}

// Ten times the size should take about ten times as long.
func BenchmarkFind(b *testing.B) {
	for _, shape := range []struct{ name, source string }{
		{"chain", "puzzle\nvar x[1..N] in 1..N - 1\nthermo x"},
		{"cage", "puzzle\nvar x[1..N] in 1..N\ncage N: x"},
		{"star", "puzzle\nvar hub, x[1..N] in 1..9\nfor y in x { hub != y; hub + y > 2 }"},
		{"queens", "queens N\nblocked r1c1..cell(1, N)"},
	} {
		for _, size := range []string{"10000", "100000"} {
			b.Run(fmt.Sprint(shape.name, "/", size), func(b *testing.B) {
				p := load(b, shape.name, strings.ReplaceAll(shape.source, "N", size))[0]
				for b.Loop() {
					plain.Find(p)
				}
			})
		}
	}
}
