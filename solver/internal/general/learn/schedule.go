package learn

import (
	"math"
)

const (
	activityDecay  = 0.97
	restartUnit    = 256
	reduceInterval = 300
	vivifyShare    = 0.1
)

// maxReduceGap bounds the conflicts between reductions, and with them the memory of a long search.
const maxReduceGap = 20_000

// schedule says when to restart and when to tidy the learnt clauses.
type schedule struct {
	conflicts   uint64
	nextRestart uint64
	nextReduce  uint64
	reductions  int
	// Restarts follow Luby's sequence, by Knuth's reluctant doubling.
	lubyRound, lubyStep uint64

	work         uint64 // a rough count of memory reads, in place of a clock
	vivifiedUpTo uint64 // the work done when clauses were last vivified
	probing      bool
}

func newSchedule() schedule {
	return schedule{nextRestart: restartUnit, nextReduce: uint64(reduceInterval), lubyRound: 1, lubyStep: 1}
}

func (s *Solver) noteConflict(int) {
	s.conflicts++
	s.order.decay(activityDecay)
}

func (s *Solver) restart() {
	s.backtrack(len(s.steps))
	if s.lubyRound&-s.lubyRound == s.lubyStep {
		s.lubyRound, s.lubyStep = s.lubyRound+1, 1
	} else {
		s.lubyStep *= 2
	}
	s.nextRestart = s.conflicts + restartUnit*s.lubyStep
}

func (s *Solver) tidy() {
	s.reductions++
	s.nextReduce = s.conflicts + min(maxReduceGap, uint64(reduceInterval*math.Sqrt(float64(s.reductions))))
	if vivifyShare > 0 {
		s.vivify(uint64(float64(s.work-s.vivifiedUpTo) * vivifyShare))
	}
	s.vivifiedUpTo = s.work
	s.reduce()
}
