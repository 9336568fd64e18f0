package lint

import (
	"slices"
	"sort"
	"sync"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/grammar"
	"github.com/puzzlec/puzzlec/internal/edit"
	"github.com/puzzlec/puzzlec/internal/formats"
	"github.com/puzzlec/puzzlec/internal/lint/warn"
	"github.com/puzzlec/puzzlec/internal/resolve"
	"github.com/puzzlec/puzzlec/parser"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A File is the source of some puzzles. It is parsed once, if that is needed, and may be shared between goroutines.
type File struct {
	source *diag.File
	syntax func() *syntax
}

// syntax is what the tree of a .puz file tells.
type syntax struct {
	outline  resolve.Outline
	warnings *warn.File
	unused   [][]diag.Diagnostic // for each puzzle; those before the first header go with the first
}

// NewFile takes the text that a checked puzzle's spans point into. That is nil for a puzzle built by a program.
func NewFile(source *diag.File) *File {
	return &File{source: source, syntax: sync.OnceValue(func() *syntax { return readSyntax(source) })}
}

// SourceOf returns the text that an entry came from, or nil if nothing in it tells.
func SourceOf(entry formats.Entry) *diag.File {
	switch {
	case entry.Puzzle != nil:
		return entry.Puzzle.Header.File
	case len(entry.Diagnostics) > 0:
		return entry.Diagnostics[0].Span.File
	}
	return nil
}

func readSyntax(source *diag.File) *syntax {
	tree, _ := parser.ParseSpan(source.Span(0, len(source.Text))) // the checker has reported its errors
	outline := resolve.OutlineOf(tree)
	s := &syntax{outline: outline, warnings: warn.NewFile(tree, outline)}
	unused := s.warnings.Unused(nil)
	if len(unused) > 0 {
		// An error anywhere in the file may hide a use.
		var checked []diag.Diagnostic
		for result := range checker.Check(source.Name, []byte(source.Text)) {
			checked = append(checked, result.Diagnostics...)
		}
		unused = s.warnings.Unused(checked)
	}
	s.unused = make([][]diag.Diagnostic, max(1, len(s.outline.Puzzles)))
	for _, d := range unused {
		i := s.puzzleAt(d.Span.Start)
		s.unused[i] = append(s.unused[i], d)
	}
	return s
}

func (s *syntax) puzzleAt(offset int) int {
	puzzles := s.outline.Puzzles
	return max(0, sort.Search(len(puzzles), func(i int) bool { return puzzles[i][0].Span().Start > offset })-1)
}

// Findings returns all that takes no search for one of the file's entries: the checker's diagnostics, and then the
// warnings. It leaves out those that a comment allows.
func (f *File) Findings(entry formats.Entry) []diag.Diagnostic {
	if entry.Layout != formats.Language || f.source == nil {
		return entry.Diagnostics
	}
	var warnings []diag.Diagnostic
	if unused := f.syntax().unused; !entry.Outside && entry.Index <= len(unused) {
		warnings = slices.Clone(unused[entry.Index-1])
	}
	if entry.Puzzle != nil {
		warnings = append(warnings, warn.Puzzle(entry.Puzzle)...)
	}
	diag.Sort(warnings)
	return slices.DeleteFunc(slices.Concat(entry.Diagnostics, warnings), f.syntax().warnings.Allows)
}

// unallowed drops from a verdict the redundant clues that a comment allows. Nothing hides that it is undecided.
func (f *File) unallowed(p *puzzle.Puzzle, diagnostics []diag.Diagnostic) []diag.Diagnostic {
	return slices.DeleteFunc(diagnostics, func(d diag.Diagnostic) bool {
		return d.Code == diag.RedundantClue && edit.IsWritten(p) && f.syntax().warnings.Allows(d)
	})
}

// StatementsOf returns a puzzle's statements, or nil if it is not in the language.
func (f *File) StatementsOf(p *puzzle.Puzzle) []grammar.Statement {
	if !edit.IsWritten(p) {
		return nil
	}
	s := f.syntax()
	return s.outline.Puzzles[s.puzzleAt(p.Header.Start)]
}

// Keyword spells a keyword so that none of the user's own names hides it.
func (f *File) Keyword(word string) string {
	return f.syntax().outline.Keyword(word)
}
