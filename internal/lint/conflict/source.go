package conflict

import (
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/edit"
	"github.com/puzzlec/puzzlec/internal/resolve"
	"github.com/puzzlec/puzzlec/parser"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A source is the text of one puzzle of a .puz file.
type source struct {
	header diag.Span
}

// sourceOf returns nil for a puzzle that was read from another kind of file, or built by a program.
func sourceOf(p *puzzle.Puzzle) *source {
	if !edit.IsWritten(p) {
		return nil
	}
	return &source{p.Header}
}

// edited checks the puzzle alone, under the file's own definitions, with edits that must be in reading order.
// It returns nil if they make it invalid.
func (s *source) edited(edits ...diag.Edit) *puzzle.Puzzle { return s.check(edits...).Puzzle }

func (s *source) check(edits ...diag.Edit) checker.Result {
	file := s.header.File
	starts := puzzleStarts(file)
	index, found := slices.BinarySearch(starts, s.header.Start)
	if !found {
		return checker.Result{}
	}
	changed, at := []byte(file.Text[:starts[0]]), s.header.Start
	for _, edit := range edits {
		changed = append(append(changed, file.Text[at:edit.Span.Start]...), edit.Text...)
		at = edit.Span.End
	}
	for result := range checker.Check(file.Name, append(changed, file.Text[at:starts[index+1]]...)) {
		if !result.Outside {
			return result
		}
	}
	return checker.Result{}
}

// knownStarts lets all the puzzles of a file share one reading of it, for as long as the file lives.
var knownStarts sync.Map // of weak.Pointer[diag.File] to func() []int

// puzzleStarts returns the offset of each header, and then of the file's end.
func puzzleStarts(file *diag.File) []int {
	key := weak.Make(file)
	starts, known := knownStarts.LoadOrStore(key, sync.OnceValue(func() (starts []int) {
		whole := key.Value().Span(0, len(key.Value().Text))
		tree, _ := parser.ParseSpan(whole)
		for _, statements := range resolve.OutlineOf(tree).Puzzles {
			starts = append(starts, statements[0].Span().Start)
		}
		return append(starts, whole.End)
	}))
	if !known {
		runtime.AddCleanup(file, func(key weak.Pointer[diag.File]) { knownStarts.Delete(key) }, key)
	}
	defer runtime.KeepAlive(file)
	return starts.(func() []int)()
}

// removal deletes a statement, and its line if it stands alone there.
func removal(statement diag.Span) diag.Edit {
	file := statement.File
	before := strings.TrimRight(file.Text[:statement.Start], " \t")
	after := strings.TrimLeft(file.Text[statement.End:], " \t")
	if rest, endsLine := strings.CutPrefix(strings.TrimPrefix(after, "\r"), "\n"); endsLine && strings.HasSuffix(before, "\n") {
		return diag.Edit{Span: file.Span(len(before), len(file.Text)-len(rest))}
	}
	return diag.Edit{Span: statement}
}
