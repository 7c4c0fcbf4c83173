package character

import (
	"cmp"
	"fmt"
	"image/color"
	"io"
	"reflect"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// A Starter is a character file to begin with.
type Starter struct {
	Name string
	// Outline is the path of a drawing, if there is one, and Style what suits it.
	Outline string
	Style   motion.Style
	Motions []*motion.Animation
}

// Print writes s as YAML, with comments that show what else it can say.
func (s Starter) Print(w io.Writer) error {
	root := &yaml.Node{Kind: yaml.MappingNode}
	add := func(key string, value any, comment string) {
		n := nodeOf(value)
		n.LineComment = comment
		root.Content = append(root.Content, nodeOf(key), n)
	}
	add("version", version, "")
	add("name", s.Name, "what URLs and the widget call it")
	if s.Outline != "" {
		add("outline", s.Outline, "relative to this file")
	} else {
		add("shape", "blob", `see "buddy list shapes", or write outline: logo.svg instead`)
	}
	switch fill := s.Style.Fill; {
	case fill.Original:
		add("fill", "original", "or ink, a colour, or a list of colours for a gradient")
	case len(fill.Colors) > 0:
		add("fill", fill.Colors, "or ink, or a list of colours for a gradient")
	default:
		add("fill", "ink", "or a colour, or a list of colours for a gradient")
	}
	if ribbons := s.Style.Ribbons.Colors; len(ribbons) > 0 {
		add("ribbons", ribbons, "or ink, or none")
	}
	if len(s.Motions) > 0 {
		motions := &yaml.Node{Kind: yaml.MappingNode}
		for _, a := range s.Motions {
			motions.Content = append(motions.Content, nodeOf(a.Name), nodeOf(*a))
		}
		add("motions", motions, "")
	}
	root.FootComment = strings.Join([]string{
		"face: {at: [50%, 55%], size: 1.4, spread: 1, color: white} # by default it is found for you",
		"states: {working: bouncing} # play a mood, or one of your motions, for a state",
	}, "\n")
	encoder := yaml.NewEncoder(w)
	encoder.SetIndent(2)
	return cmp.Or(encoder.Encode(root), encoder.Close())
}

// nodeOf is the inverse of decoder.into.
func nodeOf(value any) *yaml.Node {
	switch v := value.(type) {
	case *yaml.Node:
		return v
	case string:
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: v}
	case int, bool:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(v)}
	case float64:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatFloat(v, 'f', -1, 64)}
	case time.Duration, motion.Expression, motion.Kind, motion.Layer, motion.Anchor, motion.Ease:
		return nodeOf(fmt.Sprint(v))
	case color.NRGBA:
		if v.A == 0 {
			return nodeOf("ink")
		}
		return nodeOf(strings.TrimPrefix(ink.Hex(v), "#"))
	case []geometry.Point:
		var pairs []string
		for _, p := range v {
			pairs = append(pairs, nodeOf(p.X).Value+","+nodeOf(p.Y).Value)
		}
		return nodeOf(strings.Join(pairs, " "))
	case []motion.Key[string]:
		return keysNode(v)
	case []motion.Key[motion.Expression]:
		return keysNode(v)
	case motion.Track:
		return trackNode(v)
	}
	v := reflect.ValueOf(value)
	if v.Kind() == reflect.Struct {
		return structNode(v)
	}
	list := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, item := range v.Seq2() {
		list.Content = append(list.Content, nodeOf(item.Interface()))
	}
	if v.Type().Elem() == reflect.TypeFor[motion.Prop]() {
		list.Style = 0
	}
	return list
}

func structNode(v reflect.Value) *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode}
	fields, keys := fieldsOf(v.Type())
	for i, field := range fields {
		if value := v.FieldByIndex(field.Index); !value.IsZero() {
			n.Content = append(n.Content, nodeOf(keys[i]), nodeOf(value.Interface()))
		}
	}
	return n
}

// inline returns a mapping on one line, of keys and values in turn. After the
// first, it leaves out a value that is zero.
func inline(pairs ...any) *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode, Style: yaml.FlowStyle}
	for i := 0; i < len(pairs); i += 2 {
		if value := pairs[i+1]; i == 0 || value != nil && value != 0 && value != 0.0 {
			n.Content = append(n.Content, nodeOf(pairs[i]), nodeOf(value))
		}
	}
	return n
}

func keysNode[T any](keys []motion.Key[T]) *yaml.Node {
	if _, isNumber := any(keys).([]motion.Key[float64]); !isNumber && len(keys) == 1 && keys[0].At == 0 {
		return nodeOf(keys[0].To)
	}
	n := inline()
	for _, key := range keys {
		value := nodeOf(key.To)
		if key.Ease != "" && key.Ease != motion.Smooth {
			value = inline("to", value, "ease", key.Ease)
		}
		n.Content = append(n.Content, nodeOf(key.At), value)
	}
	return n
}

func trackNode(track motion.Track) *yaml.Node {
	follow := func(input string, l motion.Level) *yaml.Node {
		if l.From == 0 && l.To == 1 && l.Otherwise == nil {
			return nodeOf(input)
		}
		return inline(input, []float64{l.From, l.To}, "otherwise", l.Otherwise)
	}
	switch t := track.(type) {
	case motion.Const:
		return nodeOf(float64(t))
	case motion.Keys:
		return keysNode(t)
	case motion.Wave:
		return inline("wave", []float64{t.From, t.To}, "cycles", t.Cycles, "phase", t.Phase)
	case motion.Level:
		return follow("level", t)
	case motion.Progress:
		return follow("progress", motion.Level(t))
	case motion.Each:
		return inline("each", []float64(t))
	case motion.Repeat:
		return inline("repeat", t.Track, "times", t.Times)
	case motion.Sum:
		return inline("sum", []motion.Track(t))
	default:
		return inline("product", []motion.Track(track.(motion.Product)))
	}
}
