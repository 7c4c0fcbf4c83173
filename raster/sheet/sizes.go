package sheet

import (
	"image"
	"strconv"

	"github.com/buddy-avatar/buddy/motion"
)

// sizes is a table with a column for each state and a row for each size.
func (l *layout) sizes() {
	l.useLengthOfDone()
	sizes, states := []int{16, 20, 24, 64}, motion.States()

	var heads, stubs []label
	width, top, left := l.px(88), 0, 0
	for _, s := range states {
		head := l.label(s.String(), s.String(), nameStyle)
		heads = append(heads, head)
		width, top = max(width, head.width+l.px(16)), max(top, head.height+l.px(10))
	}
	for _, size := range sizes {
		key := strconv.Itoa(size)
		stub := l.label(key, key+" px", noteStyle)
		stubs = append(stubs, stub)
		left = max(left, stub.width+l.px(12))
	}
	for i, head := range heads {
		l.write(head, left+i*width+(width-head.width)/2, 0)
	}

	l.size = image.Pt(left+len(states)*width, top)
	for row, size := range sizes {
		y, height := l.size.Y, l.px(float64(max(size, 24)+24))
		l.line(0, l.size.X, y)
		l.write(stubs[row], 0, y+(height-stubs[row].height)/2)
		o := l.Avatar
		o.Size = size
		for i, s := range states {
			x := left + i*width
			l.place(l.newFigure(o, s, l.Ink), image.Rect(x, y, x+width, y+height))
		}
		l.size.Y += height
	}
	l.size.Y -= l.px(12) // no rule closes the last row, so the margin is its padding
}
