package geometry

import (
	"math"
	"slices"
)

// sharpTurn is the least turn, in radians, that is a corner of a line and not a
// part of a flattened curve.
const sharpTurn = 0.61

// AppendStroke appends to rings the outline of a line with round ends and round
// corners, keeping its points at the end of memory, and returns both. A line of
// one point gives a disc.
//
// The outline is in pieces that overlap at the corners, to be filled by the
// non-zero rule. With simple set no piece overlaps itself or has a hole, so each
// can be given to [Scene.Subtract].
func AppendStroke(memory []Point, rings [][]Point, line []Point, halfWidth, tolerance float64, simple bool) ([]Point, [][]Point) {
	// A step of no length has no direction.
	start := len(memory)
	for _, p := range line {
		if len(memory) == start || p.Sub(memory[len(memory)-1]).Len() > 1.01e-6 {
			memory = append(memory, p)
		}
	}
	line = memory[start:]
	keep := func() {
		rings = append(rings, slices.Clip(memory[start:]))
		start = len(memory)
	}
	start = len(memory)

	if n := len(line); n == 1 {
		memory = AppendCircle(memory, line[0], halfWidth, tolerance)
		keep()
	} else if !simple && isSmoothLoop(line, halfWidth) { // it needs no ends
		for _, side := range [2]float64{1, -1} {
			for i, p := range line[:n-1] {
				memory = append(memory, p.Add(leftOf(line[(i+n-2)%(n-1)], p, line[i+1]).Mul(side*halfWidth)))
			}
			if side < 0 {
				slices.Reverse(memory[start:])
			}
			keep()
		}
		return memory, rings
	}
	for len(line) > 1 {
		n := smoothRun(line, halfWidth, simple)
		memory = appendRun(memory, line[:n], halfWidth, tolerance)
		keep()
		line = line[n-1:]
	}
	return memory, rings
}

// gentleTurn returns the angle between two edges, and whether a stroke can follow
// it without a corner: the inside of the bend must not fold over.
func gentleTurn(before, at, after Point, halfWidth float64) (turn float64, gentle bool) {
	in, out := at.Sub(before), after.Sub(at)
	turn = math.Abs(math.Atan2(in.Cross(out), in.Dot(out)))
	return turn, turn < sharpTurn && turn*halfWidth < 0.9701*min(in.Len(), out.Len())
}

// smoothRun returns how many of a line's first points one piece can follow.
func smoothRun(line []Point, halfWidth float64, simple bool) int {
	total := 0.0
	for i := 1; i < len(line)-1; i++ {
		turn, gentle := gentleTurn(line[i-1], line[i], line[i+1], halfWidth)
		if total += turn; !gentle || simple && total > 3 { // past a half turn its ends may meet
			return i + 1
		}
	}
	return len(line)
}

func isSmoothLoop(line []Point, halfWidth float64) bool {
	n := len(line)
	if n < 4 || line[n-1].Sub(line[0]).Len() > 1.01e-6 {
		return false
	}
	_, gentle := gentleTurn(line[n-2], line[0], line[1], halfWidth)
	return gentle && smoothRun(line, halfWidth, false) == n
}

// leftOf returns the unit vector to the left of a line at one of its points. At
// an end, before or after is that point itself.
func leftOf(before, at, after Point) Point {
	var heading Point
	for _, edge := range [2]Point{at.Sub(before), after.Sub(at)} {
		if length := edge.Len(); length > 0 {
			heading = heading.Add(edge.Mul(1 / length))
		}
	}
	return Point{heading.Y, -heading.X}.Mul(1 / heading.Len())
}

// appendRun appends the clockwise outline of a line that has no corners.
func appendRun(dst, line []Point, halfWidth, tolerance float64) []Point {
	last := len(line) - 1
	arm := func(i int) Point { return leftOf(line[max(i-1, 0)], line[i], line[min(i+1, last)]).Mul(halfWidth) }
	start := len(dst)
	for i := 1; i < last; i++ {
		dst = append(dst, line[i].Add(arm(i)))
	}
	dst = AppendArc(dst, line[last], arm(last), math.Pi, tolerance)
	for i := last - 1; i > 0; i-- { // the far side mirrors the near one
		dst = append(dst, line[i].Mul(2).Sub(dst[start+i-1]))
	}
	return AppendArc(dst, line[0], arm(0).Mul(-1), math.Pi, tolerance)
}
