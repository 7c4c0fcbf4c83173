package sheet

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/buddy-avatar/buddy/motion"
)

// filmstrip is rows of frames, each over its mark on a time axis.
func (l *layout) filmstrip() {
	const columns, frames = 8, 16
	l.Act = cmp.Or[motion.Act](l.Act, motion.Done)
	f := l.newFigure(l.Avatar, nil, l.Ink)
	length := f.motion.Fit(l.Duration).Length()
	if length == 0 {
		l.fail(errors.New("a filmstrip needs something that moves"))
	}
	var start time.Duration
	if l.Time != nil {
		start = *l.Time
	}

	step := roundStep(length / frames)
	var times [frames]time.Duration
	var labels [frames]label
	width, text := f.side+l.px(16), 0
	for i := range frames {
		// The frame is at exactly the time that its label gives.
		times[i] = (start + step*time.Duration(i)).Round(10 * time.Millisecond)
		labels[i] = l.label(fmt.Sprint(i+1), fmt.Sprintf("%.2f s", times[i].Seconds()), noteStyle)
		width, text = max(width, labels[i].width+l.px(16)), max(text, labels[i].height)
	}

	axis, tick := f.side+l.px(8), l.px(5)
	height := axis + tick + l.px(3) + text
	for i, t := range labels {
		x, y := i%columns*width, i/columns*(height+l.px(20))
		f.frozen = &times[i]
		l.place(f, image.Rect(x, y, x+width, y+f.side))
		l.line(x, x+width, y+axis)
		middle := x + (width-l.hairline())/2
		l.box(image.Rect(middle, y+axis, middle+l.hairline(), y+axis+tick), 0, l.tick)
		l.write(t, x+(width-t.width)/2, y+height-text)
		l.size = image.Pt(columns*width, y+height)
	}
}

// roundStep returns a round number near d, if there is one within 4%: near enough
// that fifteen steps still span most of a loop and stay inside it.
func roundStep(d time.Duration) time.Duration {
	for _, ms := range []time.Duration{1000, 500, 100, 50, 10} {
		if round := d.Round(ms * time.Millisecond); (round - d).Abs() <= d/25 {
			return round
		}
	}
	return d
}
