package outline

import (
	"math"
	"slices"
	"strings"
)

// dashes returns an element's stroke-dasharray, or nil if that draws a solid line.
func (a *attributes) dashes(inherited []float64) (lengths []float64) {
	value := a.keyword("stroke-dasharray")
	if value == "" {
		return inherited
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(value, ",", " ")) {
		length, ok := parseLength(word, a.diagonal())
		if !ok || length < 0 {
			return nil
		}
		lengths = append(lengths, length)
	}
	if sum(lengths) == 0 {
		return nil
	}
	return slices.Repeat(lengths, 1+len(lengths)%2)
}

func sum(lengths []float64) (total float64) {
	for _, length := range lengths {
		total += length
	}
	return total
}

// scaled returns a pen that is wider, and has longer dashes, by a factor.
func (p pen) scaled(factor float64) pen {
	p.radius, p.dashOffset, p.dashes = p.radius*factor, p.dashOffset*factor, slices.Clone(p.dashes)
	for i := range p.dashes {
		p.dashes[i] *= factor
	}
	return p
}

// dash returns the parts of a path's lines that p draws.
func (p pen) dash(lines []line) (dashes []line, err error) {
	if p.dashes == nil {
		return lines, nil
	}
	if p.pathLength > 0 {
		length := 0.0
		for _, l := range lines { // one that is closed ends where it starts
			for i, to := range l.points[1:] {
				length += to.Sub(l.points[i]).Len()
			}
		}
		p = p.scaled(length / p.pathLength)
	}
	period, steps := sum(p.dashes), 0
	for _, l := range lines {
		// The dash or gap numbered n ends this far along the edge.
		n, end := 0, p.dashes[0]-math.Mod(math.Mod(p.dashOffset, period)+period, period)
		first, run := len(dashes), []point{l.points[0]}
		for i, to := range l.points[1:] {
			from, length := l.points[i], to.Sub(l.points[i]).Len()
			for ; end < length; end += p.dashes[n%len(p.dashes)] {
				if steps++; steps > MaxPoints {
					return nil, errPoints
				}
				at := from.Lerp(to, max(end, 0)/max(length, epsilon))
				if n%2 == 0 && end >= 0 {
					dashes = append(dashes, line{points: append(run, at)})
				}
				n, run = n+1, []point{at}
			}
			end, run = end-length, append(run, to)
		}
		switch {
		case n%2 == 1:
		case len(dashes) == first && same(run[0], l.points[0]): // one dash is all of it
			dashes = append(dashes, l)
		case l.closed && len(dashes) > first && same(dashes[first].points[0], l.points[0]):
			dashes[first].points = append(run, dashes[first].points...)
		default:
			dashes = append(dashes, line{points: run})
		}
	}
	return dashes, nil
}
