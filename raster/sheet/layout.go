package sheet

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"time"

	"golang.org/x/image/font/sfnt"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// A layout collects what is on a board, in device pixels from the top left of
// its contents. Nothing is painted until its size is known to be allowed.
type layout struct {
	Options
	palette
	unit   float64    // device pixels to a unit of spacing or type size
	font   *sfnt.Font // the user's, or nil
	labels map[string]string

	size    image.Point   // of the contents, without title or margin
	length  time.Duration // of an animation by default; zero is its longest loop
	marks   []mark
	figures []figure
	keys    []string // of the labels asked for so far
	err     error    // the first
}

// A figure is an avatar on a board.
type figure struct {
	motion motion.Motion
	ink    color.NRGBA
	side   int
	at     image.Point
	frozen *time.Duration // if not nil, the only time shown
}

// maxUnit keeps a glyph's coordinates within sfnt's 32 bits.
const maxUnit = 16

func newLayout(b Board, o Options) (*layout, error) {
	err := o.check()
	if err != nil {
		return nil, err
	}
	o.Ink = cmp.Or(o.Ink, ink.Default())
	o.Avatar.Scale = cmp.Or(o.Avatar.Scale, 1)
	page := o.Background
	if page.A != 0xff {
		page = o.Theme.Background()
	}
	growth := max(1, float64(o.Avatar.Size)/float64(boards[b].growFrom))
	l := &layout{Options: o, palette: newPalette(page), unit: min(o.Avatar.Scale*growth, maxUnit)}
	if l.labels, err = foldLabels(o.Labels); err != nil {
		return nil, err
	}
	if o.Font != nil {
		if l.font, err = parseFont(o.Font, o.FontIndex); err != nil {
			return nil, err
		}
	}
	boards[b].arrange(l)
	return l, nil
}

func (l *layout) fail(err error) { l.err = cmp.Or(l.err, err) }

// px returns a length in whole pixels, which keeps edges sharp at any scale.
func (l *layout) px(units float64) int { return geometry.Round(units * l.unit) }

func (l *layout) hairline() int { return max(1, int(l.unit)) }

// useLengthOfDone makes the loop of Done, 6.2 s, the default length of a board of
// the six states. Idle's is a little longer, but has quiet stretches to spare.
func (l *layout) useLengthOfDone() {
	if !l.Avatar.FullLoops && !l.Once {
		l.length = l.newFigure(l.Avatar, motion.Done, l.Ink).motion.Length()
	}
}

func (l *layout) box(r image.Rectangle, radius float64, c color.NRGBA) {
	l.marks = append(l.marks, mark{path: roundedRectangle(r, radius), color: c})
}

// line draws a horizontal hairline.
func (l *layout) line(left, right, y int) {
	l.box(image.Rect(left, y, right, y+l.hairline()), 0, l.rule)
}

// newFigure returns a figure that plays act, or if that is nil what the options ask for.
func (l *layout) newFigure(o motion.Options, act motion.Act, c color.NRGBA) figure {
	avatar, err := motion.NewAvatar(o)
	if err != nil {
		l.fail(err) // such as a character's face that is off one of the shapes
		return figure{}
	}
	m := avatar.Play(cmp.Or[motion.Act](act, l.Act, motion.Idle))
	if act == nil && l.Timeline != nil {
		if timeline, err := avatar.Timeline(l.Timeline); err != nil {
			l.fail(err)
		} else {
			m = timeline
		}
	}
	if l.Once {
		m = m.Once()
	}
	return figure{motion: m, ink: c, side: m.Still().Side, frozen: l.Time}
}

// place puts a figure in the middle of r.
func (l *layout) place(f figure, r image.Rectangle) {
	f.at = r.Min.Add(r.Size().Sub(image.Pt(f.side, f.side)).Div(2))
	l.figures = append(l.figures, f)
}

// film adds the title and the margin, and paints the backdrop.
func (l *layout) film() (*raster.Film, error) {
	title := l.label("title", "", titleStyle)
	if err := cmp.Or(l.checkKeys(), l.err); err != nil {
		return nil, err
	}
	margin, head := l.px(24), 0
	if title.height > 0 {
		head = title.height + l.px(16)
		l.write(title, (l.size.X-title.width)/2, -head)
	}
	f := &raster.Film{
		Width: max(l.size.X, title.width) + 2*margin, Height: head + l.size.Y + 2*margin,
		Frames: 1, Background: l.Background,
	}
	// Video codecs want even sides.
	f.Width += f.Width % 2
	f.Height += f.Height % 2
	if max(f.Width, f.Height) > MaxSide || f.Width*f.Height > MaxPixels {
		return nil, fmt.Errorf("%dx%d pixels are too many (at most %d a side and %d in all: lower size or scale, or shorten the labels)",
			f.Width, f.Height, MaxSide, MaxPixels)
	}
	origin := image.Pt((f.Width-l.size.X)/2, margin+head)
	for i := range l.marks {
		l.marks[i].at = l.marks[i].at.Add(origin)
	}
	f.Backdrop = paint(f.Bounds(), l.Background, l.marks)
	length := cmp.Or(l.Duration, l.length, l.longestLoop())
	for _, figure := range l.figures {
		clip := l.clip(figure, length)
		f.Cells = append(f.Cells, raster.Cell{At: figure.at.Add(origin), Clip: clip, Ink: figure.ink})
		f.Frames, f.Length, f.Once = max(f.Frames, clip.Frames), max(f.Length, clip.Length), clip.Once
	}
	return f, nil
}

func (l *layout) longestLoop() (longest time.Duration) {
	for _, f := range l.figures {
		longest = max(longest, f.motion.Length())
	}
	return longest
}

func (l *layout) clip(f figure, length time.Duration) geometry.Clip {
	switch {
	case f.frozen != nil:
		return f.motion.Fit(l.Duration).At(*f.frozen)
	case l.FPS > 0 && l.Once: // each keeps its tempo, and waits for the longest
		own, clip := f.motion.Fit(l.Duration), f.motion.Fit(length).Frames(l.FPS)
		last := time.Duration(clip.Frames - 1)
		clip.Draw = func(dst *geometry.Scene, frame int) {
			own.Draw(dst, length-length*(last-time.Duration(frame))/max(last, 1))
		}
		return clip
	case l.FPS > 0:
		return f.motion.Fit(length).Loop(l.FPS)
	}
	return f.motion.Still()
}
