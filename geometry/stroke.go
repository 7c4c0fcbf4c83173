package geometry

import (
	"math"
	"slices"
)

// sharpTurn is the least turn, in radians, that is a corner of a line and not a
// part of a flattened curve.
const sharpTurn = 0.61

// slightTurn is the most, in radians, for which a tangent is within 1% of its angle.
const slightTurn = 0.171

// shortestEdge is the least step along a line that has a direction.
const shortestEdge = 1.01e-6

// AppendStroke appends to rings the outline of a line with round ends and round
// corners, keeping its points at the end of memory, and returns both. A line of
// one point gives a disc.
//
// The outline may cross itself, and is to be filled by the non-zero rule. With
// simple set it is in pieces instead, which overlap one another but not
// themselves, so that each can be given to [Scene.Subtract].
func AppendStroke(memory []Point, rings [][]Point, line []Point, halfWidth, tolerance float64, simple bool) ([]Point, [][]Point) {
	start := len(memory)
	for _, p := range line {
		if len(memory) == start || p.Sub(memory[len(memory)-1]).Len() > shortestEdge {
			memory = append(memory, p)
		}
	}
	line = memory[start:]
	keep := func() {
		rings = append(rings, slices.Clip(memory[start:]))
		start = len(memory)
	}
	start = len(memory)

	switch n := len(line); {
	case n == 1:
		memory = AppendCircle(memory, line[0], halfWidth, tolerance)
		keep()
	case simple:
		for len(line) > 1 {
			n = smoothRun(line, halfWidth)
			memory = appendOpenStroke(memory, line[:n], halfWidth, tolerance)
			keep()
			line = line[n-1:]
		}
	case n > 3 && line[n-1].Sub(line[0]).Len() <= shortestEdge: // a loop has two sides and no ends
		n--
		for _, step := range [2]int{1, n - 1} {
			for i := range n {
				at := i * step
				memory = appendJoin(memory, line[(at+n-step)%n], line[at%n], line[(at+step)%n], halfWidth, tolerance)
			}
			keep()
		}
	case n > 1:
		memory = appendOpenStroke(memory, line, halfWidth, tolerance)
		keep()
	}
	return memory, rings
}

// A bend is where two edges of a line meet.
type bend struct {
	in, out Point   // unit vectors along them
	turn    float64 // clockwise
	gentle  bool    // a stroke can follow it as a curve: its inside does not fold over
}

func bendAt(before, at, after Point, halfWidth float64) bend {
	in, out := at.Sub(before), after.Sub(at)
	first, second := in.Len(), out.Len()
	across, along := in.Cross(out), in.Dot(out)
	turn := across / along // as good as the angle on a flattened curve, and far cheaper
	if math.Abs(across) >= slightTurn*along {
		turn = math.Atan2(across, along)
	}
	gentle := math.Abs(turn) < sharpTurn && math.Abs(turn)*halfWidth < 0.9701*min(first, second)
	return bend{in.Mul(1 / first), out.Mul(1 / second), turn, gentle}
}

// smoothRun returns how many of a line's first points can be stroked without overlap.
func smoothRun(line []Point, halfWidth float64) int {
	total := 0.0
	for i := 1; i < len(line)-1; i++ {
		b := bendAt(line[i-1], line[i], line[i+1], halfWidth)
		if total += math.Abs(b.turn); !b.gentle || total > 3 { // past a half turn its ends may meet
			return i + 1
		}
	}
	return len(line)
}

// leftOf returns the vector of a given length to the left of a heading.
func leftOf(heading Point, length float64) Point {
	return Point{heading.Y, -heading.X}.Mul(length / heading.Len())
}

// appendJoin appends the left side of a stroke at one point of its line.
func appendJoin(dst []Point, before, at, after Point, halfWidth, tolerance float64) []Point {
	switch b := bendAt(before, at, after, halfWidth); {
	case b.gentle:
		return append(dst, at.Add(leftOf(b.in.Add(b.out), halfWidth)))
	case b.turn > 0 || b.turn < -3.14: // the outside, which both sides of a reversal are
		return AppendArc(dst, at, leftOf(b.in, halfWidth), math.Abs(b.turn), tolerance)
	default: // going by the point itself leaves no hole, however short the edges are
		return append(dst, at.Add(leftOf(b.in, halfWidth)), at, at.Add(leftOf(b.out, halfWidth)))
	}
}

// appendOpenStroke appends the clockwise outline of a line: out along its left and back along its right.
func appendOpenStroke(dst, line []Point, halfWidth, tolerance float64) []Point {
	last := len(line) - 1
	for i := 1; i < last; i++ {
		dst = appendJoin(dst, line[i-1], line[i], line[i+1], halfWidth, tolerance)
	}
	dst = AppendArc(dst, line[last], leftOf(line[last].Sub(line[last-1]), halfWidth), math.Pi, tolerance)
	for i := last - 1; i > 0; i-- {
		dst = appendJoin(dst, line[i+1], line[i], line[i-1], halfWidth, tolerance)
	}
	return AppendArc(dst, line[0], leftOf(line[0].Sub(line[1]), halfWidth), math.Pi, tolerance)
}
