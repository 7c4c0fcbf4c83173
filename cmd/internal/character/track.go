package character

import (
	"go.yaml.in/yaml/v3"

	"github.com/buddy-avatar/buddy/motion"
)

// trackOptions has the key that names each form of track, and the keys that may go with it.
var trackOptions = map[string][]string{
	"wave": {"cycles", "phase"}, "level": {"otherwise"}, "progress": {"otherwise"},
	"each": nil, "repeat": {"times"}, "sum": nil, "product": nil,
}

const trackForms = "a number, level, progress, keys such as {0s: 0, 300ms: 1}, or {wave: [0, 1]}, or likewise level, progress, each, repeat, sum or product"

func (d *decoder) track(n *yaml.Node) motion.Track {
	switch {
	case isWord(n, "level"):
		return motion.Level{To: 1}
	case isWord(n, "progress"):
		return motion.Progress{To: 1}
	case hasTimes(n):
		return motion.Keys(keysOf(d, n, d.number))
	case n.Kind == yaml.MappingNode:
		for _, e := range d.entries(n) {
			if options, isForm := trackOptions[e.name]; isForm {
				return d.trackOfForm(e.name, e.value, d.object(n, append([]string{e.name}, options...)...))
			}
		}
	case n.Kind == yaml.ScalarNode:
		if v, err := parseNumber(d.text(n)); err == nil {
			return motion.Const(v)
		}
	}
	d.want(n, trackForms)
	return nil
}

func (d *decoder) trackOfForm(form string, n *yaml.Node, options map[string]*yaml.Node) motion.Track {
	switch form {
	case "wave":
		var w motion.Wave
		w.From, w.To = d.pair(n, "[0, 1]")
		d.visit(options, "cycles", func(n *yaml.Node) { w.Cycles = d.whole(n) })
		d.visit(options, "phase", func(n *yaml.Node) { w.Phase = d.number(n) })
		return w
	case "level", "progress":
		var l motion.Level
		l.From, l.To = d.pair(n, "[0, 1]")
		d.visit(options, "otherwise", func(n *yaml.Node) { l.Otherwise = d.track(n) })
		if form == "progress" {
			return motion.Progress(l)
		}
		return l
	case "repeat":
		var r motion.Repeat
		d.in("track", n, func() { r.Track = d.track(n) })
		d.visit(options, "times", func(n *yaml.Node) { r.Times = d.whole(n) })
		return r
	case "each":
		return motion.Each(listOf(d, n, d.number))
	case "sum":
		return motion.Sum(listOf(d, n, d.track))
	default:
		return motion.Product(listOf(d, n, d.track))
	}
}
