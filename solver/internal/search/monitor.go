// Package search holds what every engine shares with its caller.
package search

import (
	"math"
	"sync/atomic"
)

// A Monitor lets one goroutine watch a search that others run. Engines report in batches, never once a node.
// The zero Monitor is ready for use.
type Monitor struct {
	nodes    atomic.Uint64
	found    atomic.Uint64
	fraction atomic.Uint64
}

// AddNodes records more guesses.
func (m *Monitor) AddNodes(n uint64) { m.nodes.Add(n) }

// Nodes returns the guesses made so far.
func (m *Monitor) Nodes() uint64 { return m.nodes.Load() }

// AddFound records more solutions.
func (m *Monitor) AddFound(n uint64) { m.found.Add(n) }

// Found returns the solutions seen so far.
func (m *Monitor) Found() uint64 { return m.found.Load() }

// SetFraction records the part of the search that is done, from 0 to 1.
func (m *Monitor) SetFraction(done float64) { m.fraction.Store(math.Float64bits(done)) }

// Fraction returns the part of the search that is done, or 0 if the engine cannot tell.
func (m *Monitor) Fraction() float64 { return math.Float64frombits(m.fraction.Load()) }
