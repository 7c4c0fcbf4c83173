package outline

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A pen outlines strokes. Its rings cross themselves and are filled by the
// non-zero rule.
type pen struct {
	radius, miterLimit float64
	cap, join          string // as SVG names them; empty for butt and miter

	dashes     []float64 // lengths drawn and left out, in turn; nil is a solid line
	dashOffset float64
	pathLength float64 // if not zero, the length of the whole path in the dashes' unit
}

// tie settles comparisons between round numbers, which icons are full of, the same
// way on every processor.
const tie = 1 + 1e-6

// stroke returns the rings that cover a line.
func (p pen) stroke(l line, tolerance float64) []ring {
	near := func(a, b point) bool { return a.Sub(b).Len() < tolerance/16 }
	there := slices.CompactFunc(slices.Clone(l.points), near)
	if n := len(there); l.closed && near(there[0], there[n-1]) {
		there = there[:n-1]
	}
	if len(there) < 2 {
		if p.cap != "round" && p.cap != "square" {
			return nil
		}
		// A line of no length is its two caps.
		there, l.closed = []point{l.points[0], l.points[0].Add(xy(tolerance, 0))}, false
	}
	back := slices.Clone(there)
	slices.Reverse(back)
	if l.closed {
		return []ring{p.offset(there, false, tolerance), p.offset(back, false, tolerance)}
	}
	return []ring{p.offset(slices.Concat(there[:len(there)-1], back[:len(back)-1]), true, tolerance)}
}

// offset returns the ring that runs the pen's radius to the left of r. If capped,
// r is a line there and back. It stops early once over the limit on points.
func (p pen) offset(r ring, capped bool, tolerance float64) (side ring) {
	side = make(ring, 0, len(r))
	var apex point
	_, tightAfter := p.apex(r, len(r)-1)
	for i, at := range r {
		in, out := at.Sub(r[(i+len(r)-1)%len(r)]), r[(i+1)%len(r)].Sub(at)
		shorter := min(in.Len(), out.Len())
		in, out = in.Mul(1/in.Len()), out.Mul(1/out.Len())
		before, after := xy(in.Y, -in.X).Mul(p.radius), xy(out.Y, -out.X).Mul(p.radius)
		sin, cos := in.Cross(out), in.Dot(out)
		if math.Abs(sin) < 1e-9 {
			sin = 0 // so that turning back is a right turn on every processor
		}
		miter := before.Add(after).Mul(1 / (1 + cos))
		style := p.join
		if capped && i%(len(r)/2) == 0 {
			style = p.cap + " cap"
		}
		tightBefore := tightAfter
		apex, tightAfter = p.apex(r, i)
		switch {
		case len(side) > MaxPoints:
			return side
		case tightBefore && tightAfter:
			side = append(side, apex)
		case tightAfter:
			side = append(side, at.Add(before), at, apex)
		case tightBefore:
			side = append(side, at, at.Add(after))
		case style == "square cap":
			side = append(side, at.Add(before).Add(in.Mul(p.radius)), at.Add(after).Add(in.Mul(p.radius)))
		case sin < 0 && -sin*p.radius*tie > (1+cos)*shorter/2:
			// An inner corner too sharp for its sides goes by way of the line itself.
			side = append(side, at.Add(before), at, at.Add(after))
		case sin < 0, miter.Len() < p.radius+tolerance && cos > 0,
			(style == "" || style == "miter") && (1+cos)*p.miterLimit*p.miterLimit >= 2:
			side = append(side, at.Add(miter))
		case style == "round" || style == "round cap":
			side = geometry.AppendArc(side, at, before, math.Atan2(sin, cos), max(tolerance, p.radius*1e-6))
		default:
			side = append(side, at.Add(before), at.Add(after))
		}
	}
	return side
}

// apex returns the centre of the curve at the edge that starts at r[i], if it bends
// left more tightly than the pen's radius. An offset that went on past the
// centre would cross itself at every edge, and cover nothing new.
func (p pen) apex(r ring, i int) (centre point, tight bool) {
	edge := func(k int) point { return r[(i+k+1)%len(r)].Sub(r[(i+k)%len(r)]) }
	// The tangent of half the angle by which one edge turns left into the next.
	bend := func(a, b point) float64 {
		if a.Dot(b) <= 0 {
			return 1 // or more, which makes no difference
		}
		return b.Cross(a) / (math.Sqrt(a.Dot(a)*b.Dot(b)) + a.Dot(b))
	}
	along := edge(0)
	start, end := bend(edge(len(r)-1), along), bend(along, edge(1))
	if !(min(start, end) > 1e-9 && max(start, end) < 0.25) { // straight, or a true corner
		return point{}, false
	}
	arm := along.Mul(start).Add(xy(along.Y, -along.X)).Mul(1 / (start + end))
	return r[i%len(r)].Add(arm), along.Len() < (start+end)*p.radius*tie
}
