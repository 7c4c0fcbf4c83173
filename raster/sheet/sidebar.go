package sheet

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// The colours that session lists commonly give their dots.
var (
	busyDot      = color.NRGBA{0x3b, 0x82, 0xf6, 0xff}
	attentionDot = color.NRGBA{0xf5, 0x9e, 0x0b, 0xff}
	finishedDot  = color.NRGBA{0x22, 0xc5, 0x5e, 0xff}
)

// A row is a line of the session list: a session, or the name of a project.
type row struct {
	title, age label
	figure     figure // has no side in a project's row
	dot        color.NRGBA
}

// sidebar is the same session list twice, with dots and with avatars.
func (l *layout) sidebar() {
	l.Avatar.Size = cmp.Or(l.Avatar.Size, 24)
	l.useLengthOfDone()
	heads := []label{l.label("dots", "Status dots", headingStyle), l.label("avatars", "Avatars", headingStyle)}
	rows := l.sessions()

	var icon, title, age int
	for _, r := range rows {
		icon, title, age = max(icon, r.figure.side), max(title, r.title.width), max(age, r.age.width)
	}
	padding, gap := l.px(16), l.px(24)
	indent := padding + icon + l.px(8)
	width := max(indent+title+l.px(32)+age, padding+heads[0].width, padding+heads[1].width) + padding
	top := max(heads[0].height, heads[1].height) + l.px(10)
	tops := []int{top + l.px(4)}
	for i, r := range rows {
		height := max(icon, l.px(24)) + l.px(10)
		if r.figure.side == 0 {
			height = r.title.height + l.px(16)
		}
		tops = append(tops, tops[i]+height)
	}
	l.size = image.Pt(2*width+gap, tops[len(rows)]+l.px(10))

	for side, head := range heads {
		x := side * (width + gap)
		l.write(head, x+padding, 0)
		l.card(image.Rect(x, top, x+width, l.size.Y))
		for i, r := range rows {
			slot := image.Rect(x+padding, tops[i], x+padding+icon, tops[i+1])
			if r.figure.side == 0 {
				l.write(r.title, slot.Min.X, slot.Max.Y-r.title.height-l.px(4))
				continue
			}
			y := slot.Min.Y + (slot.Dy()-r.title.height)/2
			l.write(r.title, x+indent, y)
			l.write(r.age, x+width-padding-r.age.width, slot.Min.Y+(slot.Dy()-r.age.height+1)/2)
			if side == 0 {
				l.dot(slot, r.dot)
			} else {
				l.place(r.figure, slot)
			}
		}
	}
}

func (l *layout) sessions() []row {
	type session struct {
		state      motion.State
		title, age string
		dot        color.NRGBA
	}
	// Each project has an ink, which is one thing that dots cannot show.
	second, _ := ink.Parse("purple")
	if second == l.Ink {
		second = ink.Default()
	}
	projects := []struct {
		name     string
		ink      color.NRGBA
		sessions []session
	}{
		{"storefront", l.Ink, []session{
			{motion.Working, "Fix the checkout tests", "now", busyDot},
			{motion.Thinking, "Plan the search index", "now", busyDot},
			{motion.Blocked, "Migrate the orders table", "2m", attentionDot},
		}},
		{"handbook", ink.Legible(second, l.panel), []session{
			{motion.Done, "Write the release notes", "5m", finishedDot},
			{motion.Waiting, "Rebuild the site", "12m", busyDot},
			{motion.Idle, "Tidy the glossary", "1h", l.tick},
		}},
	}
	var rows []row
	for i, p := range projects {
		rows = append(rows, row{title: l.label(fmt.Sprint("project-", i+1), p.name, groupStyle)})
		for _, s := range p.sessions {
			rows = append(rows, row{
				title:  l.label(s.state.String(), s.title, nameStyle),
				age:    l.label(s.state.String()+"-age", s.age, noteStyle),
				figure: l.newFigure(l.Avatar, s.state, p.ink),
				dot:    s.dot,
			})
		}
	}
	return rows
}

func (l *layout) card(r image.Rectangle) {
	radius := l.px(12)
	l.box(r, float64(radius), l.rule)
	l.box(r.Inset(l.hairline()), float64(radius-l.hairline()), l.panel)
}

// dot draws a status dot in the middle of r.
func (l *layout) dot(r image.Rectangle, c color.NRGBA) {
	size := image.Pt(l.px(8), l.px(8))
	corner := r.Min.Add(r.Size().Sub(size).Div(2))
	l.box(image.Rectangle{corner, corner.Add(size)}, float64(size.X)/2, c)
}
