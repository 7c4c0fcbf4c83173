package motion

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

const (
	maxRibbonRadius = 1.40
	maxNodeStep     = 0.09 // in radians
	maxRibbonNodes  = 48
	birthSpeed      = 5     // of the head's turn in radians a second, for drawn scores
	releaseStep     = 0.015 // a ribbon coasts once the head turns less in a tick
	retireTicks     = 30    // from its release to its end

	minRibbonWidth  = 0.0044
	minRibbonLength = 0.0175 // a shorter one is not drawn
	maxStoutness    = 0.34   // its width over its length

	// ribbonExtent keeps a wide ribbon of a drawn score off the canvas's edge.
	// The original scores stay within it by themselves.
	ribbonExtent = geometry.Extent - 0.01
)

// A trail is the whole way that a ribbon's head goes. Nodes never move once
// laid, so the ribbon at any instant is a stretch of them.
type trail struct {
	ribbonSpec
	release int
	flatten float64        // of its circle on screen
	leaning geometry.Point // unit vector of the lean
	nodes   []trailNode
	heads   []int // the newest node on each tick from birth
}

type trailNode struct {
	longitude, radius float64
	bearing           geometry.Point // its place on a circle of radius 1
	depth             float64        // from -1 at the back to 1 at the front
}

func (tk *take) layTrails() {
	turn := func(tick int) float64 { return tk.keys[tick].look.Turn }
	origin := 0
	if tk.score.atSpeed {
		for origin == 0 || math.Abs(turn(origin)-turn(origin-1))*tickRate < birthSpeed {
			origin++
		}
	}
	tk.trails = make([]trail, len(tk.score.ribbons))
	for i, spec := range tk.score.ribbons {
		spec.born += origin
		tk.trails[i].lay(spec, turn)
	}
}

// lay runs a ribbon's head from its birth to its end.
func (tr *trail) lay(spec ribbonSpec, turn func(tick int) float64) {
	*tr = trail{ribbonSpec: spec, flatten: math.Sin(spec.tilt), leaning: geometry.Polar(spec.lean)}
	tr.release = spec.born + 1
	for math.Abs(turn(tr.release)-turn(tr.release-1)) >= releaseStep {
		tr.release++
	}
	ticks := tr.release + retireTicks - spec.born
	tr.heads, tr.nodes = make([]int, 0, ticks), make([]trailNode, 0, ticks+ticks/2)
	coast := math.Exp(-2.6 / tickRate)
	longitude, step := turn(spec.born)-spec.lag, 0.0
	for tick := spec.born; tick < tr.release+retireTicks; tick++ {
		switch {
		case tick < tr.release:
			step = spec.follow*(turn(tick)-turn(tick-1)) + spec.drift/tickRate
		case tick > tr.release:
			step *= coast
		}
		parts := 1
		if tick > spec.born {
			parts = max(int(math.Ceil(math.Abs(step)/maxNodeStep)), 1)
		}
		radius := min(spec.radius+spec.spread*tr.age(float64(tick)), maxRibbonRadius)
		for part := range parts {
			tr.nodes = append(tr.nodes, tr.node(longitude+step*float64(part+1)/float64(parts), radius))
		}
		longitude += step
		tr.heads = append(tr.heads, len(tr.nodes)-1)
	}
}

func (tr *trail) age(tick float64) float64 { return (tick - float64(tr.born) + 1) / tickRate }

func (tr *trail) node(longitude, radius float64) trailNode {
	sin, cos := math.Sincos(longitude)
	return trailNode{longitude, radius, geometry.Point{X: sin, Y: -cos * tr.flatten}.Rotate(tr.leaning), cos}
}

// at returns the head at a fractional tick and the nodes that it has passed.
func (tr *trail) at(tick float64) (passed []trailNode, head trailNode) {
	n, between := int(tick)-tr.born, tick-math.Floor(tick)
	last, next := tr.heads[n], tr.heads[n+1]
	from, to := tr.nodes[last], tr.nodes[next]
	head = tr.node(geometry.Lerp(from.longitude, to.longitude, between), geometry.Lerp(from.radius, to.radius, between))
	// A node right under the head would leave the head without a direction.
	return tr.nodes[:last+int(math.Ceil(between*float64(next-last)-0.05))], head
}

// showTrail adds the ribbon that is on a trail at a fractional tick, if any.
func (a *Avatar) showTrail(p *Pose, tr *trail, slot int, tick float64) {
	retired := max(tick-float64(tr.release)+1, 0) / retireTicks
	if tick < float64(tr.born) || retired >= 1 {
		return
	}
	passed, head := tr.at(tick)
	arc := tr.arc * (1 - geometry.Smooth(retired))
	passed = passed[max(len(passed)-(maxRibbonNodes-1), 0):]
	for len(passed) > 0 && math.Abs(head.longitude-passed[0].longitude) > arc {
		passed = passed[1:]
	}

	// Ribbons must change sides clear of the body, so a wide one crowds them outwards.
	reach := a.options.Body.Reach()
	crowding := (maxRibbonRadius - reach) / (maxRibbonRadius - 1)
	place := func(dst *geometry.Node, n *trailNode) {
		dst.Point, dst.Front = n.bearing.Mul(reach+(n.radius-1)*crowding), n.depth >= 0
	}
	start := len(p.nodes)
	p.nodes = slices.Grow(p.nodes, len(passed)+1)[:start+len(passed)+1]
	for i := range passed {
		place(&p.nodes[start+i], &passed[i])
	}
	place(&p.nodes[len(p.nodes)-1], &head)

	age := tr.age(tick)
	r := Ribbon{
		Ribbon: geometry.Ribbon{Nodes: p.nodes[start:]},
		Alpha:  min(age/0.26, 1), Hue: tr.hue + tr.hueCycle*age, HueSpan: tr.hueSpan,
		slot: slot,
	}
	nearness := 0.72 + 0.28*max(head.depth*math.Cos(tr.tilt), 0)
	width := max(tr.width*nearness*geometry.Smooth(age/0.34)*(1-0.72*retired*retired)*a.ribbonBoost, minRibbonWidth)
	if length := r.LengthUpTo(max(width/maxStoutness, minRibbonLength)); length >= minRibbonLength {
		r.Width = min(width, maxStoutness*length)
		r.Confine(ribbonExtent)
	}
	p.Ribbons = append(p.Ribbons, r)
}
