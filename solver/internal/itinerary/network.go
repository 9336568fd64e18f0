package itinerary

import (
	"slices"

	"github.com/puzzlec/puzzlec/puzzle"
)

// A leg stands for all the tickets from one place to another.
type leg struct {
	to, tickets int
}

// A network is the tickets, merged into legs and grouped by the place they leave.
type network struct {
	start, tickets       int
	arrivals, departures []int
	legs                 []leg // by origin, then by destination
	firstLeg             []int // of each place, with len(legs) at the end
}

func newNetwork(p *puzzle.Puzzle) *network {
	places := len(p.Places)
	g := &network{
		start:      p.Start,
		tickets:    len(p.Tickets),
		arrivals:   make([]int, places),
		departures: make([]int, places),
		legs:       make([]leg, 0, len(p.Tickets)),
		firstLeg:   make([]int, places+1),
	}
	for _, ticket := range p.Tickets {
		g.departures[ticket.From]++
		g.arrivals[ticket.To]++
	}
	for place, destinations := range g.destinations(p.Tickets) {
		slices.Sort(destinations)
		for i, to := range destinations {
			if i == 0 || to != destinations[i-1] {
				g.legs = append(g.legs, leg{to: to})
			}
			g.legs[len(g.legs)-1].tickets++
		}
		g.firstLeg[place+1] = len(g.legs)
	}
	return g
}

// destinations returns, for each place, where its tickets lead.
func (g *network) destinations(tickets []puzzle.Ticket) [][]int {
	lists, room := make([][]int, g.places()), make([]int, len(tickets))
	for place, count := range g.departures {
		lists[place], room = room[:0], room[count:]
	}
	for _, ticket := range tickets {
		lists[ticket.From] = append(lists[ticket.From], ticket.To)
	}
	return lists
}

func (g *network) places() int { return len(g.departures) }

func (g *network) legsFrom(place int) []leg { return g.legs[g.firstLeg[place]:g.firstLeg[place+1]] }

// surplus returns how many more tickets leave a place than arrive there.
func (g *network) surplus(place int) int { return g.departures[place] - g.arrivals[place] }

// overdrawn finds a place that a route from start would have to leave more often than it is there.
// Surpluses add up to zero, so where there is no such place, every place is in balance.
func (g *network) overdrawn(start int) (place int, found bool) {
	for place := range g.places() {
		if surplus := g.surplus(place); surplus > 1 || surplus == 1 && place != start {
			return place, true
		}
	}
	return 0, false
}

// outOfReach returns, in order, the places that have a departure but that no tickets lead to from start.
func (g *network) outOfReach(start int) []int {
	reached := make([]bool, g.places())
	reached[start] = true
	for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
		for _, l := range g.legsFrom(queue[0]) {
			if !reached[l.to] {
				reached[l.to] = true
				queue = append(queue, l.to)
			}
		}
	}
	var places []int
	for place, departures := range g.departures {
		if departures > 0 && !reached[place] {
			places = append(places, place)
		}
	}
	return places
}

func (g *network) hasRoute() bool { return g.hasRouteFrom(g.start) }

func (g *network) hasRouteFrom(start int) bool {
	_, overdrawn := g.overdrawn(start)
	return !overdrawn && len(g.outOfReach(start)) == 0
}
