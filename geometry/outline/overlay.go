package outline

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
)

// An overlay combines rings that may cross and overlap in any way into rings that
// do neither. It splits edges until they meet only at their ends, sweeps across
// them to count the winding on each side, and strings together those that part
// inside from outside. All its tests are exact, on a grid of integers.
//
// It keeps its memory, and counts its work against the limits, over many uses.
type overlay struct {
	edges       []edge
	splits      []split
	crossings   int
	comparisons int
}

const (
	// grid is the steps to a unit that points are snapped to. It hides the last
	// bits, in which processors differ.
	grid = 1 << 12
	// fineGrid is the steps to a unit for the points where edges cross.
	fineGrid = 1 << 20
	// field is how far out a point may be for cross products to fit in 63 bits.
	field = 500
	// maxComparisons of one edge with another take about a second.
	maxComparisons = 300_000_000
)

var (
	errCrossings = fmt.Errorf("the drawing is over the limit of %d crossings: simplify or unite its paths", MaxCrossings)
	errTangled   = errors.New("the drawing's paths are too tangled to combine: simplify or unite them")
)

// A vertex is a point on the fine grid.
type vertex struct{ x, y int32 }

// order sorts vertices from left to right, and then from top to bottom.
func (v vertex) order() int64 { return int64(v.x)<<32 + int64(v.y) }

// cross is positive if c is clockwise of b, seen from a.
func cross(a, b, c vertex) int64 {
	return int64(b.x-a.x)*int64(c.y-a.y) - int64(b.y-a.y)*int64(c.x-a.x)
}

func dot(a, b, c vertex) int64 {
	return int64(b.x-a.x)*int64(c.x-a.x) + int64(b.y-a.y)*int64(c.y-a.y)
}

// An edge has its ends in order.
type edge struct {
	left, right vertex
	step        int64 // in the winding number, from above it to below
	checked     bool  // against all others that are
}

type split struct {
	edge int
	at   vertex
}

// A fillRule says which winding numbers are inside.
type fillRule func(winding int64) bool

func nonZero(winding int64) bool  { return winding != 0 }
func evenOdd(winding int64) bool  { return winding&1 != 0 }
func positive(winding int64) bool { return winding > 0 }

// settle returns the rings round what the given ones fill.
func (o *overlay) settle(rings []ring, rule fillRule) ([]ring, error) {
	o.add(rings, 1)
	return o.resolve(rule)
}

// second is the weight that keeps one operand's winding apart from the other's.
const second = 1 << 32

func (o *overlay) intersect(a, b []ring) ([]ring, error) {
	o.add(a, 1)
	o.add(b, second)
	return o.resolve(func(w int64) bool { return int32(w) != 0 && w != int64(int32(w)) })
}

func (o *overlay) subtract(a, b []ring) ([]ring, error) {
	o.add(a, 1)
	o.add(b, second)
	return o.resolve(func(w int64) bool { return w != 0 && w == int64(int32(w)) })
}

// A stencil is an area that a stack adds, or erases from those under it.
type stencil struct {
	rings  []ring
	erases bool
}

// stack returns what is left when stencils are applied in turn.
func (o *overlay) stack(stencils []stencil) (rings []ring, err error) {
	// Each outweighs all before it, so the winding has the sign of the topmost.
	for batch := range slices.Chunk(stencils, 28) {
		o.add(rings, 1)
		for i, s := range batch {
			weight := int64(4) << (2 * i)
			if s.erases {
				weight = -weight
			}
			o.add(s.rings, weight)
		}
		if rings, err = o.resolve(positive); err != nil {
			return nil, err
		}
	}
	return rings, nil
}

// add adds rings, each of whose clockwise turns counts weight.
func (o *overlay) add(rings []ring, weight int64) {
	snap := func(v float64) int32 {
		return int32(geometry.Round(geometry.Clamp(v, -field, field)*grid)) * (fineGrid / grid)
	}
	for _, r := range rings {
		if len(r) < 3 {
			continue
		}
		o.edges = slices.Grow(o.edges, len(r))
		from := vertex{snap(r[len(r)-1].X), snap(r[len(r)-1].Y)}
		for _, p := range r {
			to := vertex{snap(p.X), snap(p.Y)}
			o.addEdge(from, to, weight)
			from = to
		}
	}
}

func (o *overlay) addEdge(from, to vertex, step int64) {
	if from.order() < to.order() {
		o.edges = append(o.edges, edge{left: from, right: to, step: step})
	} else if from != to {
		o.edges = append(o.edges, edge{left: to, right: from, step: -step})
	}
}

// resolve returns the rings round what the rule fills of those that were added.
func (o *overlay) resolve(inside fillRule) ([]ring, error) {
	defer func() { o.edges = o.edges[:0] }()
	// A crossing is rounded, which bends its edges and may make them cross others.
	// Three rounds nearly always see the end of that.
	for range 32 {
		o.sortEdges()
		if err := o.findSplits(); err != nil {
			return nil, err
		}
		if len(o.splits) == 0 {
			return link(o.boundary(inside)), nil
		}
		o.splitEdges()
	}
	return nil, errTangled
}

// sortEdges orders the edges by their left ends and then from top to bottom, and
// merges those that coincide.
func (o *overlay) sortEdges() {
	slices.SortFunc(o.edges, func(e, f edge) int {
		if e.left != f.left {
			return cmp.Compare(e.left.order(), f.left.order())
		}
		return cmp.Or(cmp.Compare(0, cross(e.left, e.right, f.right)), cmp.Compare(e.right.order(), f.right.order()))
	})
	merged := o.edges[:0]
	for _, e := range o.edges {
		if n := len(merged) - 1; n < 0 || merged[n].left != e.left || merged[n].right != e.right {
			merged = append(merged, e)
		} else if merged[n].step += e.step; merged[n].step == 0 {
			merged = merged[:n]
		}
	}
	o.edges = merged
}

// findSplits lists the places where an edge meets another short of its own ends.
func (o *overlay) findSplits() error {
	o.splits = o.splits[:0]
	for i := range o.edges {
		e := &o.edges[i]
		top, bottom := min(e.left.y, e.right.y), max(e.left.y, e.right.y)
		k := i + 1
		for ; k < len(o.edges) && o.edges[k].left.x <= e.right.x; k++ {
			f := &o.edges[k]
			if min(f.left.y, f.right.y) <= bottom && top <= max(f.left.y, f.right.y) && (!e.checked || !f.checked) {
				o.meet(i, k)
				o.comparisons += 8 // it takes that much longer
			}
		}
		e.checked = true
		if o.comparisons += k - i; o.comparisons > maxComparisons {
			return errTangled
		}
		// A drawing's edges go through several overlays.
		if o.crossings > MaxCrossings || len(o.splits) > 4*MaxCrossings {
			return errCrossings
		}
	}
	return nil
}

// meet records where two edges touch or cross.
func (o *overlay) meet(i, k int) {
	e, f, before := &o.edges[i], &o.edges[k], len(o.splits)
	eLeft, eRight := o.touch(k, e.left), o.touch(k, e.right)
	fLeft, fRight := o.touch(i, f.left), o.touch(i, f.right)
	opposite := func(a, b int64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }
	if len(o.splits) > before || !opposite(eLeft, eRight) || !opposite(fLeft, fRight) {
		return
	}
	t := float64(eLeft) / float64(eLeft-eRight)
	along := func(from, to int32) int32 { return from + int32(math.Round(t*float64(to-from))) }
	at := vertex{along(e.left.x, e.right.x), along(e.left.y, e.right.y)}
	o.splits = append(o.splits, split{i, at}, split{k, at})
	o.crossings++
}

// touch returns which side of an edge v is on, and splits the edge there if it
// passes through v's cell of the grid.
func (o *overlay) touch(i int, v vertex) (side int64) {
	e := &o.edges[i]
	side = cross(e.left, e.right, v)
	length := int64(e.right.x-e.left.x) + int64(max(e.right.y-e.left.y, e.left.y-e.right.y))
	if 2*max(side, -side) < length && dot(e.left, e.right, v) > 0 && dot(e.right, e.left, v) > 0 {
		o.splits = append(o.splits, split{i, v})
	}
	return side
}

func (o *overlay) splitEdges() {
	slices.SortFunc(o.splits, func(s, t split) int {
		if s.edge != t.edge {
			return s.edge - t.edge
		}
		e := &o.edges[s.edge]
		return cmp.Or(cmp.Compare(dot(e.left, e.right, s.at), dot(e.left, e.right, t.at)), cmp.Compare(s.at.order(), t.at.order()))
	})
	for rest := o.splits; len(rest) > 0; {
		i := rest[0].edge
		e := o.edges[i]
		for o.edges[i].step = 0; len(rest) > 0 && rest[0].edge == i; rest = rest[1:] {
			o.addEdge(e.left, rest[0].at, e.step)
			e.left = rest[0].at
		}
		o.addEdge(e.left, e.right, e.step)
	}
	o.edges = slices.DeleteFunc(o.edges, func(e edge) bool { return e.step == 0 })
}

// boundary returns the edges that have the inside on just one side, which is on
// their right. The edges are in order and meet only at their ends.
func (o *overlay) boundary(inside fillRule) []arrow {
	type swept struct {
		*edge
		below int64 // the winding number there
	}
	var active []swept // those over or under the sweep's vertex, from top to bottom
	arrows := make([]arrow, 0, len(o.edges))
	for i := range o.edges {
		e := &o.edges[i]
		kept, above := 0, 0
		for _, a := range active {
			if a.right.order() > e.left.order() {
				active[kept] = a
				if kept++; above == kept-1 && cross(a.left, a.right, e.left) >= 0 {
					above = kept
				}
			}
		}
		var winding int64
		if above > 0 {
			winding = active[above-1].below
		}
		active = slices.Insert(active[:kept], above, swept{e, winding + e.step})
		if over, under := inside(winding), inside(winding+e.step); under && !over {
			arrows = append(arrows, arrow{from: e.left, to: e.right})
		} else if over && !under {
			arrows = append(arrows, arrow{from: e.right, to: e.left})
		}
	}
	return arrows
}
