package checker

import (
	"maps"
	"slices"
	"sync"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/grammar"
	"github.com/puzzlec/puzzlec/internal/library"
	"github.com/puzzlec/puzzlec/parser"
)

// A symbol is a definition of a name. No rule can recurse, so a symbol has at most one value at a time, which is
// kept in its slot of a frame.
type symbol struct {
	name   grammar.Token
	slot   int
	isRule bool
	rule   *grammar.Rule // nil for a value, or a rule with a syntax error
	let    *grammar.Let  // for a top-level let, which is evaluated when it is first needed
	broken bool          // its definition has an error, so its uses fail silently
	marks  bool          // a rule that places queens or blocks squares
	noted  *Name         // its entry in an outline
	open   bool          // a rule whose body is being resolved
}

// A unit is the resolved names of one source: the user's file, or one rule of the library.
type unit struct {
	symbols map[int]*symbol // by the offset of each definition and use; a built-in word has no entry
	slots   int
}

// A frame holds the values of a unit's symbols.
type frame struct {
	unit  *unit
	slots []slot
	epoch int
}

type slot struct {
	value value
	epoch int
}

// reset forgets every value, in constant time.
func (f *frame) reset(u *unit) {
	f.unit = u
	f.slots = append(f.slots, make([]slot, u.slots-len(f.slots))...)
	f.epoch++
}

func (f *frame) symbol(name grammar.Token) *symbol { return f.unit.symbols[name.At.Start] }

func (f *frame) set(name grammar.Token, v value) { f.slots[f.symbol(name).slot] = slot{v, f.epoch} }

func (f *frame) get(s *symbol) (value, bool) {
	return f.slots[s.slot].value, f.slots[s.slot].epoch == f.epoch
}

// scopes are the names in sight, innermost last.
type scopes []map[string]*symbol

// find returns the innermost definition of a name.
func (s scopes) find(name string) *symbol {
	for _, scope := range slices.Backward(s) {
		if found := scope[name]; found != nil {
			return found
		}
	}
	return nil
}

// names lists the rules or the values in sight, to suggest one. Where there are very many it lists none, so that
// many errors cannot take quadratic time.
func (s scopes) names(rules bool) []string {
	const most = 1000
	var names []string
	for _, scope := range slices.Backward(s) {
		if len(scope) > most {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(scope)) {
			if scope[name].isRule == rules {
				names = append(names, name)
			}
		}
	}
	return names
}

// A libraryRule is parsed and resolved when a puzzle first uses it, and then shared.
type libraryRule struct {
	rule *grammar.Rule
	unit *unit
}

var libraryRules struct {
	sync.Mutex
	byName map[string]libraryRule
}

func loadLibraryRule(word library.Word) libraryRule {
	libraryRules.Lock()
	defer libraryRules.Unlock()
	loaded, ok := libraryRules.byName[word.Name]
	if !ok {
		loaded, _ = resolveLibraryRule(word) // a test holds that there are no diagnostics
		if libraryRules.byName == nil {
			libraryRules.byName = map[string]libraryRule{}
		}
		libraryRules.byName[word.Name] = loaded
	}
	return loaded
}

func resolveLibraryRule(word library.Word) (libraryRule, []diag.Diagnostic) {
	tree, diagnostics := parser.ParseSpan(word.Definition)
	r := newResolver()
	r.topLevel(tree.Statements[0])
	rule, _ := tree.Statements[0].(*grammar.Rule)
	return libraryRule{rule, r.unit}, append(diagnostics, r.takeDiagnostics()...)
}
