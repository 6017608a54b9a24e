package consistency

import (
	"math"
	"slices"

	"extrema/internal/study/lists"
)

// transport returns the least cost of moving every unit of supply to the
// demands, whose totals are equal, when a unit from i to j costs cost[i][j] ≥ 0.
// It sends flow along successive shortest paths, which is exact. (A general
// simplex solver needs a dense matrix of (n + m) × nm entries for this.)
func transport(supply, demand []int, cost [][]float64) float64 {
	n, m := len(supply), len(demand)
	net := network{
		cost: cost, flow: lists.Make(n, func(int) []int { return make([]int, m) }), left: slices.Concat(supply, demand),
		potential: make([]float64, n+m), distance: make([]float64, n+m), from: make([]int, n+m), settled: make([]bool, n+m),
	}
	for source := range n {
		for net.left[source] > 0 {
			net.send(source, net.nearestDemand(source))
		}
	}
	total := 0.0
	for i, row := range net.flow {
		for j, units := range row {
			total += float64(units) * cost[i][j]
		}
	}
	return total
}

// In a network the n suppliers are nodes 0 to n − 1, and demand j is node n + j.
type network struct {
	cost [][]float64
	flow [][]int
	// left is what each node has yet to send or to take.
	left []int
	// potential keeps every reduced cost at zero or above, as Dijkstra needs.
	potential, distance []float64
	from                []int
	settled             []bool
}

// nearestDemand finds the shortest path to a node that can still take flow.
func (net *network) nearestDemand(source int) int {
	n := len(net.flow)
	clear(net.settled)
	for node := range net.distance {
		net.distance[node] = math.Inf(1)
	}
	net.distance[source] = 0
	node := source
	for node < n || net.left[node] == 0 {
		net.settled[node] = true
		net.relaxFrom(node)
		node = slices.Index(net.settled, false)
		for next := node + 1; next < len(net.distance); next++ {
			if !net.settled[next] && net.distance[next] < net.distance[node] {
				node = next
			}
		}
	}
	for other, distance := range net.distance {
		net.potential[other] += min(distance, net.distance[node])
	}
	return node
}

// relaxFrom follows a supplier's edges forward, or takes flow back from a demand.
func (net *network) relaxFrom(node int) {
	n := len(net.flow)
	relax := func(to int, cost float64) {
		if d := net.distance[node] + cost + net.potential[node] - net.potential[to]; !net.settled[to] && d < net.distance[to] {
			net.distance[to], net.from[to] = d, node
		}
	}
	if node < n {
		for j, cost := range net.cost[node] {
			relax(n+j, cost)
		}
		return
	}
	for i, row := range net.flow {
		if row[node-n] > 0 {
			relax(i, -net.cost[i][node-n])
		}
	}
}

// send moves as much as the path just found can carry.
func (net *network) send(source, sink int) {
	n := len(net.flow)
	units := min(net.left[source], net.left[sink])
	for i := net.from[sink]; i != source; i = net.from[net.from[i]] {
		units = min(units, net.flow[i][net.from[i]-n])
	}
	for node := sink; node != source; node = net.from[node] {
		if node >= n {
			net.flow[net.from[node]][node-n] += units
		} else {
			net.flow[node][net.from[node]-n] -= units
		}
	}
	net.left[source] -= units
	net.left[sink] -= units
}
