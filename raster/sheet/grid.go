package sheet

import (
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// A tile is a figure over its name and a note.
type tile struct {
	figure     figure
	name, note label
}

// grid arranges tiles in rows, every column as wide as the widest tile needs.
func (l *layout) grid(columns int, tiles []tile) {
	var side, text, name, note int
	for _, t := range tiles {
		side, text = max(side, t.figure.side), max(text, t.name.width, t.note.width)
		name, note = max(name, t.name.height), max(note, t.note.height)
	}
	width, gap, drop := max(side+l.px(20), text+l.px(20)), l.px(18), l.px(2)
	height := side + drop + name + note
	for i, t := range tiles {
		x, y := i%columns*width, i/columns*(height+gap)
		l.place(t.figure, image.Rect(x, y, x+width, y+side))
		l.write(t.name, x+(width-t.name.width)/2, y+side+drop)
		l.write(t.note, x+(width-t.note.width)/2, y+side+drop+name)
		l.size = image.Pt(columns*width, y+height)
	}
}

func (l *layout) named(name string, f figure) tile {
	return tile{figure: f, name: l.label(name, name, nameStyle)}
}

// acts arranges a tile for each act, under its name.
func (l *layout) acts(columns int, acts []motion.Act) {
	var tiles []tile
	for _, act := range acts {
		tiles = append(tiles, l.named(act.String(), l.newFigure(l.Avatar, act, l.Ink)))
	}
	l.grid(min(columns, len(tiles)), tiles)
}

func (l *layout) states() {
	if len(l.Cells) == 0 {
		l.useLengthOfDone()
		for _, s := range motion.States() {
			l.Cells = append(slices.Clip(l.Cells), s)
		}
	}
	l.acts(8, l.Cells)
}

func (l *layout) faces() {
	var tiles []tile
	for _, e := range motion.Expressions() {
		t := l.named(e.String(), l.newFigure(l.Avatar, e, l.Ink))
		t.note = l.text(strconv.Itoa(int(e)), noteStyle)
		tiles = append(tiles, t)
	}
	l.grid(7, tiles)
}

func (l *layout) colors() {
	var tiles []tile
	for _, c := range ink.All() {
		t := l.named(c.Name, l.newFigure(l.Avatar, nil, c.Color))
		t.note = l.text(ink.Hex(c.Color), noteStyle)
		tiles = append(tiles, t)
	}
	l.grid(8, tiles)
}

func (l *layout) shapes() {
	var tiles []tile
	for _, name := range geometry.BodyNames() {
		o := l.Avatar
		o.Body, _ = geometry.ParseBody(name) // it knows its own names
		tiles = append(tiles, l.named(name, l.newFigure(o, nil, l.Ink)))
	}
	l.grid(6, tiles)
}

func (l *layout) moods() {
	var acts []motion.Act
	for _, m := range motion.Moods() {
		acts = append(acts, m)
	}
	if library := l.Avatar.Library; library != nil {
		for _, own := range library.Motions {
			if _, err := motion.ParseMood(own.Name); err != nil { // or it has that mood's tile
				acts = append(acts, own)
			}
		}
	}
	l.acts(9, acts)
}

func (l *layout) seeds() {
	tiles := make([]tile, 24)
	for i := range tiles {
		seed := fmt.Sprint("agent-", i+1)
		id, o := motion.Identify(seed), l.Avatar
		o.Body, o.Score, o.Phase = id.Body, id.Score, id.Phase
		tiles[i] = l.named(seed, l.newFigure(o, nil, ink.Legible(id.Ink, l.page)))
	}
	l.grid(8, tiles)
}
