package checker_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
)

// FuzzCheck holds that any text gets an answer, with every span inside its file and no puzzle refused in silence.
func FuzzCheck(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*/*.puz")
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for source := range strings.SplitSeq(string(data), "\n---\n") {
			f.Add([]byte(source))
		}
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		anyError := false
		for result := range checker.Check("a.puz", source) {
			anyError = anyError || diag.HasErrors(result.Diagnostics)
			if !result.Outside && result.Puzzle == nil && !anyError {
				t.Error("a puzzle is invalid, and nothing says why")
			}
			for _, d := range result.Diagnostics {
				for _, span := range spansOf(d) {
					if span.File == nil || span.Start < 0 || span.Start > span.End || span.End > len(span.File.Text) {
						t.Errorf("%s: bad span %d..%d", d.Message, span.Start, span.End)
					}
				}
			}
		}
	})
}

func spansOf(d diag.Diagnostic) []diag.Span {
	spans := []diag.Span{d.Span}
	for _, related := range d.Related {
		spans = append(spans, related.Span)
	}
	for _, fix := range d.Fixes {
		for _, edit := range fix.Edits {
			spans = append(spans, edit.Span)
		}
	}
	return spans
}
