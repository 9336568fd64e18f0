package learn

import (
	"cmp"
	"slices"
)

// vivify shortens the best new learnt clauses, newest first, for about so much work.
func (s *Solver) vivify(budget uint64) {
	s.backtrack(0)
	s.probing = true
	defer func() { s.probing = false }()
	end := s.work + budget
	for i := len(s.learnts) - 1; i >= 0 && s.work < end; i-- {
		clause := s.learnts[i]
		if s.arena[clause+glueWord] > goodGlue || s.arena[clause+stateWord]&vivified != 0 {
			continue
		}
		result := s.propagate()
		s.impossible = s.impossible || result == failed
		if result == stopped || s.impossible {
			return
		}
		s.arena[clause+stateWord] |= vivified
		s.shorten(clause)
	}
}

// shorten denies a clause's literals one by one. If a few of them are enough for a contradiction, they replace it.
func (s *Solver) shorten(clause cause) {
	lits := append(s.scratch[:0], s.literals(clause)...)
	s.scratch = lits
	if slices.ContainsFunc(lits, s.IsTrue) {
		s.arena[clause+stateWord] |= removed
		return
	}
	slices.SortFunc(lits, func(a, b Lit) int {
		return cmp.Or(cmp.Compare(s.activity[b.variable()], s.activity[a.variable()]), int(a-b))
	})
	denied := s.deny(lits)
	s.backtrack(0)
	if len(denied) == 0 || len(denied) == len(lits) {
		return
	}
	for i := range denied {
		denied[i] = denied[i].Not()
	}
	s.arena[clause+stateWord] |= removed
	if len(denied) <= 2 {
		s.AddClause(denied...)
		return
	}
	shorter := s.store(denied, min(int(s.arena[clause+glueWord]), len(denied)-1))
	s.arena[shorter+stateWord] |= vivified
}

// deny returns opposites of a clause's literals that cannot all hold, or none if it cannot tell.
func (s *Solver) deny(lits []Lit) []Lit {
	for _, l := range lits {
		if s.IsTrue(l) {
			return s.decisionsBehind(append(s.learnt[:0], l.Not()), l)
		}
		if s.IsFalse(l) {
			continue
		}
		s.decide(l.Not())
		switch s.propagate() {
		case failed:
			return s.decisionsBehind(s.learnt[:0], s.conflict...)
		case stopped:
			return nil
		case settled:
		}
	}
	return s.decisionsBehind(s.learnt[:0], lits...)
}
