package character

import (
	"cmp"
	"image/color"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// A motion's keys are the fields of motion.Animation, in lower case. Reading,
// printing and the schema all walk those fields, so they cannot disagree.

// fieldsOf returns the fields of one of an animation's structs, and their keys.
func fieldsOf(t reflect.Type) (fields []reflect.StructField, keys []string) {
	for field := range t.Fields() {
		if field.IsExported() && field.Name != "Name" { // which is the motion's key
			fields, keys = append(fields, field), append(keys, strings.ToLower(field.Name))
		}
	}
	return fields, keys
}

// into reads a value into what target points to.
func (d *decoder) into(target any, n *yaml.Node) {
	switch v := target.(type) {
	case *motion.Track:
		*v = d.track(n)
	case *time.Duration:
		*v = parsed(d, n, parseTime)
	case *[]time.Duration:
		*v = listOf(d, n, func(n *yaml.Node) time.Duration { return parsed(d, n, parseTime) })
	case *int:
		*v = d.whole(n)
	case *bool:
		if n.Decode(v) != nil {
			d.want(n, "true or false")
		}
	case *[]color.NRGBA:
		*v = listOf(d, n, d.inkOrColor)
	case *[][]geometry.Point:
		*v = listOf(d, n, d.points)
	case *[]motion.Key[string]:
		*v = keysOf(d, n, func(n *yaml.Node) string { return folded(d.text(n)) })
	case *[]motion.Key[motion.Expression]:
		*v = keysOf(d, n, func(n *yaml.Node) motion.Expression { return parsed(d, n, motion.ParseExpression) })
	case *[]motion.Prop:
		*v = listOf(d, n, func(n *yaml.Node) (prop motion.Prop) { d.into(&prop, n); return prop })
	default:
		if value := reflect.ValueOf(target).Elem(); value.Kind() == reflect.String {
			value.SetString(folded(d.text(n))) // package motion checks the word
		} else {
			d.intoStruct(value, n)
		}
	}
}

func (d *decoder) intoStruct(value reflect.Value, n *yaml.Node) {
	fields, keys := fieldsOf(value.Type())
	object := map[string]*yaml.Node{"expression": n} // eyes may be just that
	if !slices.Contains(keys, "expression") || n.Kind != yaml.ScalarNode && !hasTimes(n) {
		object = d.object(n, keys...)
	}
	for i, field := range fields {
		d.visit(object, keys[i], func(n *yaml.Node) { d.into(value.FieldByIndex(field.Index).Addr().Interface(), n) })
	}
}

// hasTimes reports whether n is a mapping that starts with a time, and not a word.
func hasTimes(n *yaml.Node) bool {
	return n.Kind == yaml.MappingNode && len(n.Content) > 0 && strings.IndexAny(n.Content[0].Value, "0123456789.") == 0
}

// parseTime also reads a time below zero, as a stagger may be.
func parseTime(text string) (time.Duration, error) {
	if rest, negative := strings.CutPrefix(text, "-"); negative {
		t, err := motion.ParseDuration(rest)
		return -t, err
	}
	return motion.ParseDuration(text)
}

func (d *decoder) inkOrColor(n *yaml.Node) color.NRGBA {
	if isWord(n, "ink") {
		return color.NRGBA{}
	}
	return d.color(n)
}

// points reads a line as SVG's polyline has it: "-1,0 0,1 1,-1".
func (d *decoder) points(n *yaml.Node) (points []geometry.Point) {
	const form = `points such as "-1,0 0,1 1,-1"`
	if n.Kind != yaml.ScalarNode {
		d.want(n, form)
	}
	for pair := range slices.Chunk(strings.Fields(strings.ReplaceAll(d.text(n), ",", " ")), 2) {
		x, xErr := parseNumber(pair[0])
		y, yErr := parseNumber(pair[len(pair)-1])
		if len(pair) < 2 || cmp.Or(xErr, yErr) != nil {
			d.want(n, form)
		}
		points = append(points, geometry.Point{X: x, Y: y})
	}
	return points
}

// keysOf reads {0s: a, 300ms: {to: b, ease: out}}, or one value that never changes.
func keysOf[T any](d *decoder, n *yaml.Node, read func(*yaml.Node) T) (keys []motion.Key[T]) {
	if n.Kind != yaml.MappingNode {
		return []motion.Key[T]{{To: read(n)}}
	}
	entries, times := d.entries(n), map[string]time.Duration{}
	for _, e := range entries {
		times[e.name] = parsed(d, e.key, motion.ParseDuration)
	}
	// Tools that write JSON sort its keys as text.
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(times[a.name], times[b.name]) })
	for i, e := range entries {
		d.in(strconv.Itoa(i), e.key, func() {
			key, to := motion.Key[T]{At: times[e.name]}, e.value
			if to.Kind == yaml.MappingNode {
				object := d.object(to, "to", "ease")
				d.visit(object, "ease", func(n *yaml.Node) { d.into(&key.Ease, n) })
				if to = object["to"]; to == nil {
					d.want(e.value, "a value under to, as in {to: 1, ease: out}")
					return
				}
			}
			key.To = read(to)
			keys = append(keys, key)
		})
	}
	return keys
}
