package checker_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/testnotes"
)

func eachCase(t *testing.T, folder string, test func(t *testing.T, source string)) {
	t.Helper()
	testnotes.EachCase(t, os.DirFS("testdata/"+folder), test)
}

func diagnose(source string) []diag.Diagnostic {
	var all []diag.Diagnostic
	for result := range checker.Check("a.puz", []byte(source)) {
		all = append(all, result.Diagnostics...)
	}
	return all
}

func TestMistakes(t *testing.T) {
	eachCase(t, "mistakes", func(t *testing.T, annotated string) { testnotes.Check(t, annotated, diagnose) })
}

func TestOneBadPuzzleSparesTheOthers(t *testing.T) {
	for _, bad := range []string{
		"sudoku 4\ngivens {\n1 . . .", "sudoko 4\nr1c1 = 1", "sudoku 4 )", "sudoku 4\nr1c1 = (1", "sudoku 4\nr1c1 =",
		"sudoku 4\nfor c in cells {\n  c > 0", "sudoku 4\ntitle \"open", "latin 4\ncage 3: [r1c1,",
	} {
		var valid []bool
		for result := range checker.Check("a.puz", []byte("queens 4\n"+bad+"\nqueens 5\n")) {
			valid = append(valid, result.Puzzle != nil)
		}
		if !slices.Equal(valid, []bool{true, false, true}) {
			t.Errorf("%q: valid puzzles are %v", bad, valid)
		}
	}
}

func TestFilesThatAreNotText(t *testing.T) {
	for source, want := range map[string]string{
		"\x12\x34ACROSS&DOWN\x00rest": "crossword",
		"\x89PNG\r\n\x1a\n\x00\x00":   "binary",
		"queens 4 # caf\xe9":          "Windows-1252",
		"# only a comment":            "no puzzle",
	} {
		if found := diagnose(source); len(found) != 1 || !strings.Contains(found[0].Message, want) {
			t.Errorf("%q: got %v, want one message with %q", source, found, want)
		}
	}
}

func TestLimits(t *testing.T) {
	chain := func(first, next string, n int) string {
		for i := range n {
			first += strings.NewReplacer("NEW", fmt.Sprint("a", i+1), "OLD", fmt.Sprint("a", i)).Replace(next)
		}
		return first
	}
	nested := func(open, closing string, n int) string {
		return "puzzle\nvar x in 1..2\n" + strings.Repeat(open, n) + "x = 1" + strings.Repeat(closing, n)
	}
	over := map[string]string{
		"file":            "queens 4\n" + strings.Repeat("#", 16<<20),
		"brackets":        nested("(", ")", 400_000),
		"one bracket":     nested("(", ")", 201),
		"nots":            nested("not ", "", 400_000),
		"minuses":         nested("- ", "", 400_000),
		"indexes":         "puzzle\n[1]" + strings.Repeat("[1]", 100_000) + " = 1",
		"braces":          nested("for i in 1..1 { ", " }", 201),
		"queens":          "queens 10000001",
		"values":          "puzzle\nvar x in 0..1000000",
		"array":           "puzzle\nvar x[1..6000000] in 0..1",
		"range":           "puzzle\nsum(1..1000000000000) = 1",
		"dropped turns":   "puzzle\nfor i in 1..2, j in 1..4999999 where i < 0 { }",
		"doubling lists":  chain("puzzle\nlet a0 = [1]\n", "let NEW = [OLD, OLD]\n", 60),
		"doubling sums":   chain("puzzle\nvar a0 in 0..0\n", "let NEW = OLD + OLD\n", 60),
		"deep lists":      chain("puzzle\nlet a0 = [1]\n", "let NEW = [OLD]\n", 300),
		"deep rules":      chain("rule a0 { }\n", "rule NEW { OLD }\n", 300) + "puzzle\na300",
		"deep names":      chain("let a0 = 1\n", "let NEW = OLD\n", 6000) + "queens a6000",
		"deep expression": chain("puzzle\nvar a0 in 0..9\n", "let NEW = OLD % 7\n", 6000),
		"pairs":           "puzzle\nlen(pairs(1..4000)) > 0",
	}
	for name, source := range over {
		t.Run(name, func(t *testing.T) {
			if found := diagnose(source); len(found) != 1 || found[0].Code != diag.Limit {
				t.Errorf("got %d diagnostics, want one of limit", len(found))
			}
		})
	}
	for name, source := range map[string]string{
		"brackets":      nested("(", ")", 200),
		"nots":          nested("not ", "", 200),
		"braces":        nested("for i in 1..1 { ", " }", 200),
		"queens":        "queens 10000000\nq[10000000] > 1",
		"values":        "puzzle\nvar x in 0..999999",
		"long sum":      "puzzle\nvar x in 0..1\nx" + strings.Repeat(" + x", 10_000) + " > 0",
		"dropped turns": "puzzle\nfor i in 1..2200, j in 1..2200 where i < 0 { }",
	} {
		if _, err := checker.Load(name, []byte(source)); err != nil {
			t.Errorf("just under the limit: %v", err)
		}
	}
}
