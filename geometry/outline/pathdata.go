package outline

import (
	"fmt"
	"math"
	"strings"

	"github.com/tdewolff/parse/v2/strconv"
)

// A pathReader reads the d attribute of a <path>, and remembers the first fault.
type pathReader struct {
	data []byte
	next int
	err  error
}

// more skips separators and reports whether anything follows.
func (r *pathReader) more() bool {
	for r.next < len(r.data) && (r.data[r.next] <= ' ' || r.data[r.next] == ',') {
		r.next++
	}
	return r.next < len(r.data) && r.err == nil
}

func (r *pathReader) want(what string) {
	if r.err == nil {
		r.err = fmt.Errorf("bad path: want %s at character %d of d", what, r.next+1)
	}
}

func (r *pathReader) number() float64 {
	r.more()
	v, n := strconv.ParseFloat(r.data[r.next:])
	if n == 0 || math.IsInf(v, 0) {
		r.want("a number")
	}
	r.next += n
	return v
}

func (r *pathReader) point(origin point) point { return xy(r.number(), r.number()).Add(origin) }

// flag reads one digit, which needs no separator after it.
func (r *pathReader) flag() bool {
	if !r.more() || r.data[r.next] != '0' && r.data[r.next] != '1' {
		r.want("0 or 1")
		return false
	}
	r.next++
	return r.data[r.next-1] == '1'
}

func parsePath(data string) (*path, error) {
	const lowerCase = 'a' - 'A'
	r, p := &pathReader{data: []byte(data)}, new(path)
	var letter, previous byte = 'z', 'z'
	var control point // the last curve's, which a smooth curve mirrors
	for r.more() {
		if c := r.data[r.next]; strings.IndexByte("MmLlHhVvCcSsQqTtAaZz", c) >= 0 {
			letter = c
			r.next++
		} else if letter|lowerCase == 'z' {
			r.want("a command")
			break
		}
		var origin point
		if letter >= 'a' {
			origin = p.at
		}
		mirrored := func(after string) point {
			if strings.IndexByte(after, previous) < 0 {
				return p.at
			}
			return p.at.Mul(2).Sub(control)
		}
		command := letter | lowerCase
		switch command {
		case 'm':
			p.moveTo(r.point(origin))
			letter -= 'm' - 'l' // further points are lines
		case 'l':
			p.lineTo(r.point(origin))
		case 'h':
			p.lineTo(xy(r.number()+origin.X, p.at.Y))
		case 'v':
			p.lineTo(xy(p.at.X, r.number()+origin.Y))
		case 'c', 's':
			first := mirrored("cs")
			if command == 'c' {
				first = r.point(origin)
			}
			control = r.point(origin)
			p.curveTo(r.point(origin), first, control)
		case 'q', 't':
			if control = mirrored("qt"); command == 'q' {
				control = r.point(origin)
			}
			p.curveTo(r.point(origin), control)
		case 'a':
			radii, degrees, large, clockwise := r.point(point{}), r.number(), r.flag(), r.flag()
			p.arcTo(r.point(origin), radii, degrees, large, clockwise)
		case 'z':
			p.close()
		}
		previous = command
	}
	return p, r.err
}
