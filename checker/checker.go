// Package checker gives a .puz file its meaning, and reports every mistake that can be seen without a search.
//
// The file's statements are cut into puzzles at the headers, and each puzzle takes four passes:
//
//  1. Resolving binds every name to its definition, in code that never runs too. The tree is left untouched.
//  2. Setting up reads the board: its size, values, boxes, black squares and blocks. It comes first because the order
//     of statements does not matter, and the meaning of row(1) depends on all of these.
//  3. Expanding runs the other statements as a small interpreter whose values are constants, lists, and expressions
//     over unknowns. Loops and rules unroll, types are checked as values meet, and what remains is a list of
//     constraints, each with the statement and the use of a rule that it came from.
//  4. Judging holds the givens and the solution block against the built-in rules and the constraints.
//
// One mistake gives one message: a statement stops at its first error, and whatever depends on it fails silently.
// A puzzle that is well formed but impossible has no error here; saying so takes a solver.
package checker

import (
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/grammar"
	"github.com/puzzlec/puzzlec/parser"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A Result is the verdict on one puzzle of a file, or on the text outside any.
type Result struct {
	Puzzle      *puzzle.Puzzle // nil if Outside, or if it has an error or uses a definition that has
	Header      diag.Span      // the puzzle's first statement, even if it is wrong
	Outside     bool           // the diagnostics belong to no puzzle
	Diagnostics []diag.Diagnostic
}

// Check reads a file in any usual encoding, and checks each of its puzzles as it is asked for.
func Check(name string, source []byte) iter.Seq[Result] {
	return func(yield func(Result) bool) {
		tree, syntax := parser.Parse(name, source)
		f := &fileChecker{tree: tree, syntax: syntax, resolver: newResolver()}
		f.run(yield)
	}
}

// Load returns every puzzle of a file, or else its errors.
func Load(name string, source []byte) ([]*puzzle.Puzzle, error) {
	var puzzles []*puzzle.Puzzle
	var faults []error
	for result := range Check(name, source) {
		for _, d := range result.Diagnostics {
			if d.Severity == diag.Error {
				at := d.Span.File.Position(d.Span.Start)
				faults = append(faults, fmt.Errorf("%s:%d:%d: %s", d.Span.File.Name, at.Line, at.Column, d.Message))
			}
		}
		if result.Puzzle != nil {
			puzzles = append(puzzles, result.Puzzle)
		}
	}
	if faults != nil {
		return nil, errors.Join(faults...)
	}
	return puzzles, nil
}

// A fileChecker walks a file a puzzle at a time.
type fileChecker struct {
	tree     *grammar.File
	next     int               // the index of the next statement
	syntax   []diag.Diagnostic // the parser's, not yet handed to a puzzle
	resolver *resolver
	frame    frame
}

func (f *fileChecker) run(yield func(Result) bool) {
	outside, strays := f.prelude()
	if f.next == len(f.tree.Statements) {
		outside = append(outside, strays...)
		if !diag.HasErrors(outside) {
			outside = append(outside, diag.Errorf(diag.Missing, f.tree.Source.Span(0, 0), "this file holds no puzzle").
				WithHelp(headerHelp))
		}
		diag.Sort(outside)
	}
	if len(outside) > 0 && !yield(Result{Outside: true, Diagnostics: outside}) {
		return
	}
	for f.next < len(f.tree.Statements) && yield(f.puzzle(strays)) {
		strays = nil
	}
}

const headerHelp = "a puzzle starts with a header, such as `sudoku 9`, `queens 8` or `puzzle`"

// prelude resolves the definitions before the first header. Anything else there was meant for the first puzzle, so
// its errors are returned apart, to be that puzzle's.
func (f *fileChecker) prelude() (outside, strays []diag.Diagnostic) {
	for ; !f.atHeader(); f.next++ {
		s := f.tree.Statements[f.next]
		syntax := f.syntaxUpTo(f.next + 1)
		_, isBad := s.(*grammar.Bad)
		switch {
		case grammar.IsDefinition(s):
			f.resolver.topLevel(s)
			outside = slices.Concat(outside, syntax, f.resolver.takeDiagnostics())
		case !isBad && !diag.HasErrors(strays):
			strays = append(strays, strayStatement(s))
			fallthrough
		default:
			strays = append(strays, syntax...)
			f.resolver.defineBroken(s)
		}
	}
	return append(outside, f.syntaxUpTo(f.next)...), strays
}

func strayStatement(s grammar.Statement) diag.Diagnostic {
	at := s.Span()
	if word, ok := firstWord(s); ok {
		at = word.At
	}
	d := diag.Errorf(diag.Misplaced, at, "this statement comes before any puzzle's header").
		WithHelp(headerHelp + "; only `let` and `rule` may come before it")
	if at.Text() == "queen" {
		return suggest(d, at, "queens")
	}
	return d
}

// atHeader reports whether the next statement starts a puzzle, or there is none.
func (f *fileChecker) atHeader() bool {
	return f.next == len(f.tree.Statements) || f.resolver.isHeader(f.tree.Statements[f.next])
}

// syntaxUpTo takes the parser's diagnostics that lie before the statement with the given index.
func (f *fileChecker) syntaxUpTo(index int) []diag.Diagnostic {
	n := 0
	for n < len(f.syntax) &&
		(index == len(f.tree.Statements) || f.syntax[n].Span.Start < f.tree.Statements[index].Span().Start) {
		n++
	}
	taken := f.syntax[:n:n]
	f.syntax = f.syntax[n:]
	return taken
}

// resolvePuzzle takes the statements up to the next header.
func (f *fileChecker) resolvePuzzle() []resolved {
	f.resolver.open()
	var statements []resolved
	for len(statements) == 0 || !f.atHeader() {
		statements = append(statements, f.resolver.topLevel(f.tree.Statements[f.next]))
		f.next++
	}
	end := len(f.tree.Source.Text)
	if f.next < len(f.tree.Statements) {
		end = f.tree.Statements[f.next].Span().Start
	}
	f.resolver.close(end)
	return statements
}

func (f *fileChecker) puzzle(earlier []diag.Diagnostic) Result {
	statements := f.resolvePuzzle()
	f.frame.reset(f.resolver.unit)
	c := &checker{frame: &f.frame, file: &f.frame, statements: statements}
	c.diagnostics = slices.Concat(earlier, f.syntaxUpTo(f.next), f.resolver.takeDiagnostics())
	c.run()
	diag.Sort(c.diagnostics)
	result := Result{Header: statements[0].Span(), Diagnostics: c.diagnostics}
	if !c.invalid && !diag.HasErrors(c.diagnostics) {
		result.Puzzle = c.puzzle
	}
	return result
}
