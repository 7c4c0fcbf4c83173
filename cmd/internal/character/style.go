package character

import (
	"errors"
	"image/color"

	"go.yaml.in/yaml/v3"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func (d *decoder) color(n *yaml.Node) color.NRGBA { return parsed(d, n, ink.Parse) }

func (d *decoder) fill(n *yaml.Node, hasOutline bool) (fill motion.FillStyle) {
	switch {
	case isWord(n, "ink"):
	case !isWord(n, "original"):
		fill.Colors = listOf(d, n, d.color)
	case hasOutline:
		fill.Original = true
	default:
		d.fail(n, errors.New("only an outline has original colours (add outline: logo.svg)"))
	}
	d.checkStyle(n, motion.Style{Fill: fill})
	return fill
}

func (d *decoder) face(n *yaml.Node) (face motion.FaceStyle) {
	if isWord(n, "none") {
		return motion.FaceStyle{Hidden: true}
	}
	factor := func(n *yaml.Node) float64 {
		v := d.number(n)
		if v == 0 { // which the style would take for the default
			d.want(n, "a factor above 0, or face: none")
		}
		return v
	}
	keys := d.object(n, "at", "size", "spread", "color")
	d.visit(keys, "at", func(n *yaml.Node) {
		face.At = new(geometry.Point)
		face.At.X, face.At.Y = d.pair(n, "[50%, 55%]")
	})
	d.visit(keys, "size", func(n *yaml.Node) { face.Size = factor(n) })
	d.visit(keys, "spread", func(n *yaml.Node) { face.Spread = factor(n) })
	d.visit(keys, "color", func(n *yaml.Node) { face.Color = d.color(n) })
	d.checkStyle(n, motion.Style{Face: face})
	return face
}

func (d *decoder) ribbons(n *yaml.Node) (ribbons motion.RibbonStyle) {
	if ribbons.Hidden, ribbons.Ink = isWord(n, "none"), isWord(n, "ink"); !ribbons.Hidden && !ribbons.Ink {
		ribbons.Colors = listOf(d, n, d.color)
	}
	d.checkStyle(n, motion.Style{Ribbons: ribbons})
	return ribbons
}

func (d *decoder) checkStyle(n *yaml.Node, part motion.Style) {
	if err := part.Validate(); err != nil {
		d.fail(n, err)
	}
}
