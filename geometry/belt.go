package geometry

import "math"

// A pulley is a round corner of a silhouette, and the side that follows it.
type pulley struct {
	x, y, radius float64
	bow          float64 // the side's curvature: 0 is straight, and below 0 it is hollow
}

// belt returns the outline that runs clockwise round the pulleys. Every side is
// an arc that touches the pulleys at its ends, so the outline has no kink.
func belt(pulleys []pulley, tolerance float64) []Point {
	var ring []Point
	_, arrive := pulleys[len(pulleys)-1].touches(pulleys[0])
	for i, p := range pulleys {
		centre := Point{p.x, p.y}
		leave, next := p.touches(pulleys[(i+1)%len(pulleys)])
		wrap := math.Mod(leave-arrive+4*math.Pi, 2*math.Pi)
		ring = AppendArc(ring, centre, Polar(arrive).Mul(p.radius), wrap, tolerance)
		if p.bow != 0 {
			start, arm := ring[len(ring)-1], Polar(leave).Mul(1/p.bow)
			ring = AppendArc(ring[:len(ring)-1], start.Sub(arm), arm, next-leave, tolerance)
			ring = ring[:len(ring)-1] // the next pulley starts there
		}
		arrive = next
	}
	return ring
}

// touches returns the angles at which the side from p to q touches each of them.
// They follow by the law of cosines from the triangle of the three centres.
func (p pulley) touches(q pulley) (leave, arrive float64) {
	along := Point{q.x - p.x, q.y - p.y}
	heading, length := math.Atan2(along.Y, along.X), along.Len()
	taper := (p.radius - q.radius) * (2 - p.bow*(p.radius+q.radius)) / length
	leave = heading - math.Acos((taper-p.bow*length)/(2-2*p.bow*p.radius))
	arrive = heading - math.Acos((taper+p.bow*length)/(2-2*p.bow*q.radius))
	return leave, arrive
}
