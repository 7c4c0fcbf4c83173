package track

import (
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// A landmarkFinder picks the vertices by which a ring can be recognised in
// another frame: its corners, and where a tight arc meets a slack one, as at a
// ribbon's round end. They are also where one curve should end and the next
// start. It keeps its memory from ring to ring.
type landmarkFinder struct {
	lengths []float64 // of the edge from each vertex
	turns   []float64 // at each vertex, roughly in radians
	scores  []float64
	found   []int
}

const (
	cornerTurn = 0.701 // the least turn that is a corner
	// leastBend is the product of turn and length, in 1/256 px, below which an
	// edge's curvature may be no more than the rounding of its vertices.
	leastBend = 10.1
	tightArc  = 2.01 // the least curvature of a tight arc, over that of a circle as long as the ring
	leastJump = 0.71 // the share of its curvature that is lost at the arc's end
)

// find returns a ring's landmarks in order. There is at least one.
func (l *landmarkFinder) find(ring geometry.Ring) []int {
	n := len(ring)
	perimeter := l.measure(ring)
	wrap := func(i int) int { // cheaper than a remainder
		switch {
		case i < 0:
			return i + n
		case i >= n:
			return i - n
		}
		return i
	}
	l.scores = slices.Grow(l.scores[:0], n)[:n]
	for i := range n {
		l.scores[i] = 0
		if math.Abs(l.turns[i]) > cornerTurn {
			l.scores[i] = math.Inf(1)
			continue
		}
		edge := wrap(i - 1)
		sharp, slack := l.turns[edge]/l.lengths[edge], l.turns[wrap(i+1)]/l.lengths[i]
		if math.Abs(slack) > math.Abs(sharp) {
			sharp, slack, edge = slack, sharp, i
		}
		jump, curvature := math.Abs(sharp-slack), math.Abs(sharp)
		if jump > leastJump*curvature && curvature*perimeter > tightArc*2*math.Pi && curvature*l.lengths[edge]*l.lengths[edge] > leastBend {
			l.scores[i] = jump
		}
	}
	l.found = l.found[:0]
	for i, score := range l.scores {
		if score > 0 && (math.IsInf(score, 1) ||
			score > max(l.scores[wrap(i-2)], l.scores[wrap(i-1)]) && score >= max(l.scores[wrap(i+1)], l.scores[wrap(i+2)])) {
			l.found = append(l.found, i)
		}
	}
	if len(l.found) == 0 {
		l.found = append(l.found, 0)
	}
	return l.found
}

// measure sets the lengths and turns, and returns the perimeter. Its products are
// of whole numbers, and so are the same on every processor.
func (l *landmarkFinder) measure(ring geometry.Ring) (perimeter float64) {
	edge := func(from, to geometry.Vertex) geometry.Point {
		return geometry.Point{X: float64(to.X - from.X), Y: float64(to.Y - from.Y)}
	}
	l.lengths, l.turns = l.lengths[:0], l.turns[:0]
	in := edge(ring[len(ring)-1], ring[0])
	inLength := max(in.Len(), 1)
	for i, v := range ring {
		next := ring[0]
		if i+1 < len(ring) {
			next = ring[i+1]
		}
		out := edge(v, next)
		length := max(out.Len(), 1)
		turn := math.Copysign(1, in.Cross(out)) // all turns past a right angle are alike
		if in.Dot(out) > 0 {
			turn = in.Cross(out) / (inLength * length)
		}
		l.lengths, l.turns = append(l.lengths, length), append(l.turns, turn)
		in, inLength, perimeter = out, length, perimeter+length
	}
	return perimeter
}
