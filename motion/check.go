package motion

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// Limits of an animation.
const (
	MaxName       = 40 // bytes
	MinLength     = 100 * time.Millisecond
	MaxLength     = time.Minute
	MinKeyGap     = 10 * time.Millisecond // between keys; a cycle or a repeat takes at least four times this
	MaxProps      = 64                    // copies included
	MaxPathPoints = 1024                  // in all its paths, copies included
	MaxCrossings  = 256                   // of the paths that cut or have a gap, with themselves, copies included
	MaxTerms      = 8192                  // tracks, keys and values in all, copies included
	MaxNesting    = 6                     // of tracks inside tracks
	MaxValue      = 100_000               // of any number, either way
)

// A FieldError says which field of an [Animation] or a [Library] is wrong.
type FieldError struct {
	// Path leads to the field by names in lower case and by indexes, as in props,
	// 0, radius, 2 for the third key or term of the first prop's radius. In a
	// library it starts with motions and a name, or with states and a state.
	Path    []string
	Problem string
}

func (e *FieldError) Error() string { return strings.Join(e.Path, ".") + ": " + e.Problem }

// A checker walks an animation and keeps the first error.
type checker struct {
	path                 []string
	terms, props, points int
	crossings            int
	copies               int // of the prop at hand
	err                  *FieldError
}

func (n *Animation) check() error {
	if n == nil {
		return Check(nil)
	}
	var c checker
	c.animation(n)
	return c.result()
}

func (c *checker) result() error {
	if c.err == nil {
		return nil
	}
	return c.err
}

// in runs a check one step down the path, unless one has failed already.
func (c *checker) in(step string, check func()) {
	if c.err == nil {
		c.path = append(c.path, step)
		check()
		c.path = c.path[:len(c.path)-1]
	}
}

func (c *checker) each(n int, check func(i int)) {
	for i := 0; i < n && c.err == nil; i++ {
		c.in(strconv.Itoa(i), func() { check(i) })
	}
}

func (c *checker) fail(format string, args ...any) {
	if c.err == nil {
		c.err = &FieldError{slices.Clone(c.path), fmt.Sprintf(format, args...)}
	}
}

func checkRange[T int | time.Duration](c *checker, name string, v, least, most T) {
	if v < least || v > most {
		c.in(name, func() { c.fail("%v is out of range (want %v to %v)", v, least, most) })
	}
}

// checkChoice accepts the empty word, which stands for the default.
func checkChoice[T ~string](c *checker, name string, word T, choices []T) {
	if word != "" && !slices.Contains(choices, word) {
		c.in(name, func() { c.fail("unknown %s %.40q (want %s)", name, string(word), oneOf(choices)) })
	}
}

func (c *checker) numbers(values ...float64) {
	for _, v := range values {
		if !(math.Abs(v) <= MaxValue) { // also when it is NaN
			c.fail("%v is out of range (want %d to %d)", v, -MaxValue, MaxValue)
		}
	}
}

func (c *checker) count(terms int) {
	if c.terms += terms * c.copies; c.terms > MaxTerms {
		c.fail("the motion has more than %d tracks, keys and values, copies included", MaxTerms)
	}
}

func (c *checker) animation(n *Animation) {
	c.terms, c.props, c.points, c.copies = 0, 0, 0, 1
	if n.Name != "" && !isName(n.Name) {
		c.in("name", func() {
			c.fail("bad name %.50q (want a letter, then letters, digits, - or _, and %d at most)", n.Name, MaxName)
		})
	}
	checkRange(c, "length", n.Length, MinLength, MaxLength)
	checkRange(c, "still", n.Still, 0, n.Length)
	checkRange(c, "rest", n.Rest, 0, n.Length)
	c.in("body", func() {
		c.loopingFields(n.Body.fields(), n.Length)
		c.in("shape", func() {
			checkNamedKeys(c, n.Body.Shape, n.Length, func(name string) {
				if names := append(geometry.BodyNames(), OwnShape); !slices.Contains(names, name) {
					c.fail("unknown shape %.40q (want %s)", name, oneOf(names))
				}
			})
		})
	})
	c.in("eyes", func() { c.eyes(&n.Eyes, n.Length) })
	c.in("props", func() { c.each(len(n.Props), func(i int) { c.prop(&n.Props[i], n.Length) }) })
}

func isName(name string) bool {
	for i, r := range name {
		letter := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
		if !letter && (i == 0 || r != '-' && r != '_' && (r < '0' || r > '9')) {
			return false
		}
	}
	return name != "" && len(name) <= MaxName
}

func (c *checker) eyes(e *Eyes, length time.Duration) {
	part := func(keys []Key[Expression], fields []field) {
		c.in("expression", func() {
			checkNamedKeys(c, keys, length, func(e Expression) {
				if err := e.check(); err != nil {
					c.fail("%v", err)
				}
			})
		})
		c.loopingFields(fields, length)
	}
	part(e.Expression, e.fields())
	c.in("left", func() { part(e.Left.Expression, e.Left.fields()) })
	c.in("right", func() { part(e.Right.Expression, e.Right.fields()) })
	c.in("blinks", func() {
		c.count(len(e.Blinks))
		for i, at := range e.Blinks {
			checkRange(c, strconv.Itoa(i), at, 0, length)
		}
		if len(e.Blinks) > 0 && length < seconds(blinkLength) {
			c.fail("a blink takes %v, which is longer than the motion", seconds(blinkLength))
		}
	})
}

func (c *checker) prop(p *Prop, length time.Duration) {
	if p.Kind == "" {
		c.fail("it has no kind (want %s)", oneOf(Kinds()))
	}
	checkChoice(c, "kind", p.Kind, Kinds())
	checkChoice(c, "layer", p.Layer, Layers())
	checkChoice(c, "anchor", p.Anchor, Anchors())
	checkRange(c, "repeat", p.Repeat, 0, mostCycles(length))
	checkRange(c, "count", p.Count, 0, MaxProps)
	checkRange(c, "stagger", p.Stagger, -length, length)
	if c.err != nil {
		return
	}
	c.copies = p.copies()
	if c.props += c.copies; c.props > MaxProps {
		c.fail("the motion has more than %d props, copies included", MaxProps)
	}
	if len(p.Color) > MaxProps {
		c.in("color", func() { c.fail("%d colours are too many (want at most %d)", len(p.Color), MaxProps) })
	}
	c.in("path", func() { c.propPath(p) })

	period := length / time.Duration(max(p.Repeat, 1))
	for _, f := range p.fields() {
		c.in(f.name, func() { c.track(*f.track, period, 0) })
	}
	c.atSeam(period, func(start, end clock) {
		if !p.hiddenAt(start) || !p.hiddenAt(end) {
			c.closedFields(p.fields(), start, end)
		}
	})
}

func (c *checker) propPath(p *Prop) {
	if p.Kind != Path && (len(p.Path) > 0 || p.Filled) {
		c.fail("a %s has no path of its own (want the kind path)", p.Kind)
	} else if p.Kind == Path && len(p.Path) == 0 {
		c.fail("it has no points")
	}
	for _, line := range p.Path {
		if c.points += len(line) * c.copies; c.points > MaxPathPoints {
			c.fail("the motion's paths have more than %d points, copies included", MaxPathPoints)
			return
		}
		if len(line) == 0 || p.Filled && len(line) < 3 {
			c.fail("a part of it has %d points (want one at least, and three to be filled)", len(line))
		}
		for _, point := range line {
			c.numbers(point.X, point.Y)
		}
	}
	switch {
	case c.err != nil:
	case p.Filled && crossings(p.Path, true) > 0:
		c.fail("its outlines cross, so it cannot be filled")
	case !p.Filled && (p.Layer == Cut || p.Gap != nil): // each crossing leaves a piece for the next cut to search
		if c.crossings += crossings(p.Path, false) * c.copies; c.crossings > MaxCrossings {
			c.fail("the paths that cut cross themselves more than %d times, copies included", MaxCrossings)
		}
	}
}

// crossings counts the pairs of edges of some lines that pass through each other.
func crossings(lines [][]geometry.Point, closed bool) (n int) {
	apart := func(from, to, p, q geometry.Point) bool {
		return to.Sub(from).Cross(p.Sub(from))*to.Sub(from).Cross(q.Sub(from)) < -1e-18
	}
	var edges [][2]geometry.Point // each from its left end
	for _, line := range lines {
		for a, b := range geometry.Edges(line) {
			if a.X > b.X {
				a, b = b, a
			}
			edges = append(edges, [2]geometry.Point{a, b})
		}
		if !closed {
			edges = edges[:len(edges)-1]
		}
	}
	slices.SortFunc(edges, func(e, f [2]geometry.Point) int { return cmp.Compare(e[0].X, f[0].X) })
	for i, e := range edges {
		for _, f := range edges[i+1:] {
			if f[0].X > e[1].X {
				break
			}
			if apart(e[0], e[1], f[0], f[1]) && apart(f[0], f[1], e[0], e[1]) {
				n++
			}
		}
	}
	return n
}

// mostCycles is how often anything may happen in a period.
func mostCycles(period time.Duration) int { return max(int(period/(4*MinKeyGap)), 1) }

func (c *checker) track(track Track, period time.Duration, depth int) {
	if track == nil {
		return
	}
	if c.count(1); depth > MaxNesting {
		c.fail("tracks are nested more than %d deep", MaxNesting)
	}
	list := func(n int, check func(i int)) {
		if n == 0 {
			c.fail("it is empty")
		}
		c.each(n, check)
	}
	follow := func(l Level) {
		c.numbers(l.From, l.To)
		c.in("otherwise", func() { c.track(l.Otherwise, period, depth+1) })
	}
	switch t := track.(type) {
	case Const:
		c.numbers(float64(t))
	case Keys:
		list(len(t), func(i int) { checkKey(c, t, i, period); c.numbers(t[i].To) })
	case Wave:
		c.numbers(t.From, t.To, t.Phase)
		checkRange(c, "cycles", t.Cycles, 0, mostCycles(period))
	case Level:
		follow(t)
	case Progress:
		follow(Level(t))
	case Each:
		list(len(t), func(i int) { c.count(1); c.numbers(t[i]) })
	case Sum:
		list(len(t), func(i int) { c.count(1); c.track(t[i], period, depth+1) })
	case Product:
		list(len(t), func(i int) { c.count(1); c.track(t[i], period, depth+1) })
	case Repeat:
		checkRange(c, "times", t.Times, 1, mostCycles(period))
		c.in("track", func() {
			period /= time.Duration(t.Times)
			c.track(t.Track, period, depth+1)
			c.atSeam(period, func(start, end clock) { c.closed(field{track: &t.Track}, start, end) })
		})
	default:
		c.fail("a %T is not one of the tracks", track)
	}
}

func checkKey[T any](c *checker, keys []Key[T], i int, period time.Duration) {
	c.count(1)
	switch at := keys[i].At; {
	case at < 0 || at > period:
		c.fail("the key at %v is outside the period (want 0s to %v)", at, period)
	case i > 0 && at-keys[i-1].At < MinKeyGap:
		c.fail("the key at %v must come at least %v after that at %v", at, MinKeyGap, keys[i-1].At)
	}
	checkChoice(c, "ease", keys[i].Ease, Eases())
}

// checkNamedKeys checks keys whose values are not numbers.
func checkNamedKeys[T comparable](c *checker, keys []Key[T], period time.Duration, check func(T)) {
	c.each(len(keys), func(i int) { checkKey(c, keys, i, period); check(keys[i].To) })
	if n := len(keys); n > 0 && period-keys[n-1].At < MinKeyGap && keys[n-1].To != keys[0].To {
		c.jump(keys[0].To, keys[n-1].To)
	}
}

func (c *checker) loopingFields(fields []field, period time.Duration) {
	for _, f := range fields {
		c.in(f.name, func() { c.track(*f.track, period, 0) })
	}
	c.atSeam(period, func(start, end clock) { c.closedFields(fields, start, end) })
}

// atSeam runs a check on the two ends of a period, for every copy and for inputs of all sorts.
func (c *checker) atSeam(period time.Duration, check func(start, end clock)) {
	for _, in := range [...]Input{{}, Given(0), Given(0.618), Given(1)} {
		for i := 0; i < c.copies && c.err == nil; i++ {
			start := clock{period: period.Seconds(), copy: i, level: signal{in, 0.382}, progress: signal{in, 0.382}}
			end := start
			end.t = end.period
			check(start, end)
		}
	}
}

func (c *checker) closedFields(fields []field, start, end clock) {
	for _, f := range fields {
		c.in(f.name, func() { c.closed(f, start, end) })
	}
}

func (c *checker) closed(f field, start, end clock) {
	first, last := start.read(*f.track, 0), end.read(*f.track, 0)
	step := last - first
	if f.angle {
		step = math.Remainder(step, 360)
	}
	if math.Abs(step) > 1e-4 {
		c.jump(float32(first), float32(last))
	}
}

func (c *checker) jump(first, last any) {
	c.fail("it starts at %v and ends at %v, so the loop would jump (leave time after the last key, and it returns by itself)", first, last)
}
