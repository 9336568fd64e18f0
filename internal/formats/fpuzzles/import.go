// Package fpuzzles reads and writes the JSON of f-puzzles.com, and the links that carry it there and to SudokuPad.
//
// A document is a grid and one key for each kind of clue. Importing writes it as .puz text, so that rules have one
// meaning: the library's where it means the same, and else a definition from rules.puz. Whatever has no known
// meaning gets a warning.
//
// Exporting goes from the outermost use of a rule inward, and takes the first that the format has a clue for. The
// constraints that are left must, on one or two cells, allow just the values that some clue allows. Anything else is
// refused, so that a document has exactly the solutions of its puzzle.
package fpuzzles

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

// MaxSize bounds a document, in bytes, and what a link unpacks to, in UTF-16 code units.
const MaxSize = 4 << 20

// Import returns a JSON document as .puz text, with warnings about what that lacks. With an error it returns no text.
func Import(document diag.Span) (puz []byte, diagnostics []diag.Diagnostic) {
	return translate(document.Text(), func(start, end int) diag.Span {
		return document.File.Span(document.Start+start, document.Start+end)
	})
}

// An importer takes a document's keys one by one. Those that nothing takes are unknown.
type importer struct {
	locate      func(start, end int) diag.Span
	untaken     map[string]member
	current     member // what a diagnostic points at
	number      int    // of the current item in its list, from 1; 0 outside a list
	diagnostics []diag.Diagnostic

	board      *puzzle.Puzzle // the shape, boxes and givens
	regions    []int          // of each cell; noRegion for none
	words      map[string]string
	statements []string
	defined    []string // the rules of rules.puz that the statements use
	clued      map[puzzle.Cell]bool
	dots       []puzzle.Cell // both ends of each dot between side neighbours
	hasOddDots bool          // some dot is neither the library's white nor its black
}

func translate(document string, locate func(start, end int) diag.Span) ([]byte, []diag.Diagnostic) {
	members, offset, err := membersOf(document)
	if isTooDeep(err) {
		return nil, []diag.Diagnostic{diag.Errorf(diag.Limit, locate(offset, offset), "nesting is over the limit of 10,000 here")}
	}
	if err != nil {
		return nil, []diag.Diagnostic{diag.Errorf(diag.BadRecord, locate(offset, offset), "this is not the JSON of f-puzzles: %v", err)}
	}
	m := &importer{locate: locate, untaken: map[string]member{}, words: map[string]string{}, clued: map[puzzle.Cell]bool{}}
	for _, m.current = range members {
		if _, again := m.untaken[m.current.key]; again {
			m.failf("the key stands twice")
		}
		m.untaken[m.current.key] = m.current
	}
	var puz []byte
	if m.readBoard() {
		m.readClues()
		m.readWords()
		puz = m.withSolution()
	}
	diag.Sort(m.diagnostics)
	if diag.HasErrors(m.diagnostics) {
		return nil, m.diagnostics
	}
	return puz, m.diagnostics
}

// take makes a key the current one, and returns its value. It reports whether there is one, and it is sound.
func take[T any](m *importer, key string) (value T, ok bool) {
	found, present := m.untaken[key]
	if !present {
		return value, false
	}
	delete(m.untaken, key)
	if m.current, m.number = found, 0; isEmpty(found.value) {
		return value, false
	}
	return value, m.check(decode(found.value, &value))
}

func (m *importer) span() diag.Span { return m.locate(m.current.start, m.current.end) }

// place names the current key or item.
func (m *importer) place() string {
	if m.number == 0 {
		return text.Snippet(m.current.key)
	}
	return fmt.Sprintf("%s %d", text.Snippet(m.current.key), m.number)
}

// report keeps only the first few diagnostics of a severity about one key.
func (m *importer) report(d diag.Diagnostic) {
	const most = 5
	if n := len(m.diagnostics); n >= most && m.number > 0 {
		earlier := m.diagnostics[n-most]
		if earlier.Severity == diag.Error && strings.HasPrefix(earlier.Message, "in "+text.Snippet(m.current.key)) {
			return
		}
	}
	m.diagnostics = append(m.diagnostics, d)
}

func (m *importer) failf(format string, args ...any) {
	m.report(diag.Errorf(diag.BadRecord, m.span(), "in %s: %s", m.place(), fmt.Sprintf(format, args...)))
}

func (m *importer) check(err error) (ok bool) {
	if err != nil {
		m.failf("%v", err)
	}
	return err == nil
}

func (m *importer) warnf(format string, args ...any) {
	m.report(diag.Warningf(diag.NotImported, m.span(), format, args...))
}

// warnOfFields names the keys of some objects that are not among the known ones, which are split by spaces.
func (m *importer) warnOfFields(objects []map[string]json.RawMessage, known string) {
	unknown := map[string]bool{}
	for _, object := range objects {
		for key, value := range object {
			if !isEmpty(value) && !slices.Contains(strings.Fields(known), key) {
				unknown[key] = true
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(unknown)) {
		m.warnf("the key %s in %s is unknown, and is ignored", text.Snippet(key), text.Snippet(m.current.key))
	}
}

// readWords reads all that is no rule: drawings, names, the rules in prose, and unknown keys.
func (m *importer) readWords() {
	before := len(m.diagnostics)
	for _, key := range []string{"line", "cage", "circle", "rectangle", "text"} {
		m.readDrawings(key)
	}
	isDrawn := len(m.diagnostics) > before
	for _, key := range []string{"title", "author", "ruleset"} {
		words, _ := take[scalar](m, key)
		m.words[key] = cmp.Or(strings.TrimSpace(string(words)), m.words[key])
	}
	if isDrawn && m.words["ruleset"] != "" {
		m.warnf("the `ruleset` is prose, and may give the drawings a rule that is not imported")
		last := &m.diagnostics[len(m.diagnostics)-1]
		*last = last.WithHelp("`puzzlec convert --to puz` keeps it as a comment; write the missing rule there")
	}
	for _, key := range slices.Sorted(maps.Keys(m.untaken)) {
		isSetting := key == "disabledlogic" || key == "truecandidatesoptions" || key == "highlightConflicts"
		if m.current = m.untaken[key]; key != "solution" && !isSetting && !isEmpty(m.current.value) {
			m.warnf("the key %s is unknown, and is ignored", text.Snippet(key))
		}
	}
}

// readDrawings warns of those that neither redraw a clue nor carry the puzzle's title or the like.
func (m *importer) readDrawings(key string) {
	drawings, _ := take[[]json.RawMessage](m, key)
	var unread []string
	for _, raw := range drawings {
		var drawn item
		var fields map[string]json.RawMessage
		isSound := decode(raw, &drawn) == nil && decode(raw, &fields) == nil
		cells := append(slices.Concat(drawn.Lines...), drawn.Cells...)
		isCopy := !isEmpty(fields["fromConstraint"]) || !isEmpty(fields["isNewConstraint"]) || !isEmpty(fields["fromRangskSolver"])
		switch {
		case isSound && isCopy && m.areClued(cells), key == "cage" && m.takeMetadata(string(drawn.Value)):
		case len(cells) > 0:
			unread = append(unread, text.Snippet(cells[0]))
		default:
			unread = append(unread, "no cell")
		}
	}
	if len(unread) > 0 {
		m.warnf("no rule is imported for %s, at %s", text.Plural(len(unread), "`"+key+"` drawing"),
			text.ListSome(4, len(unread), func(i int) string { return unread[i] }))
	}
}

func (m *importer) areClued(names []string) bool {
	return !slices.ContainsFunc(names, func(name string) bool {
		c, _ := parseCell(name)
		return !m.clued[c]
	})
}

// takeMetadata reads SudokuPad's `name: text`, and reports whether it was that.
func (m *importer) takeMetadata(value string) bool {
	name, words, found := strings.Cut(value, ":")
	if name == "rules" {
		name = "ruleset"
	}
	if !found || !slices.Contains([]string{"title", "author", "ruleset", "solution", "msgcorrect"}, name) {
		return false
	}
	m.words[name] = strings.TrimSpace(m.words[name] + "\n" + words)
	return true
}

// withSolution returns the text, with the document's solution unless that would be an error in it.
func (m *importer) withSolution() []byte {
	answer := m.readSolution()
	if answer == nil || diag.HasErrors(m.diagnostics) {
		return m.text(nil)
	}
	solved := m.text(answer)
	for result := range checker.Check("", solved) {
		for _, d := range result.Diagnostics {
			if d.Severity != diag.Error {
				continue
			}
			if _, err := checker.Load("", m.text(nil)); err == nil {
				m.warnf("the `solution` is left out, as it does not fit the imported rules: %s", d.Message)
			}
			return m.text(nil)
		}
	}
	return solved
}
