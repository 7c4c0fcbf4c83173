package golden

import (
	"bytes"
	"cmp"
	"context"
	_ "embed" // for the page
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/golden/internal/decode"
)

var (
	//go:embed report.html
	reportPage string
	//go:embed report.js
	reportScript string
)

// A report must stay small enough to open, so a long animation is shown around
// its worst frame, and late failures in a long list as text.
const (
	reportBytes = 48 << 20
	entryBytes  = 8 << 20
	entrySteps  = 600
	entryPixels = 1 << 26
)

const leftOut = "The pictures are left out to keep this page small."

// An entry is a result as the page shows it.
type entry struct {
	Result
	Steps    []step    `json:"steps"`
	SVG      bool      `json:"svg"`
	Note     string    `json:"note"`
	Captions [2]string `json:"captions"`
	// Opening is the step to show first.
	Opening int `json:"opening"`
	bytes   int
}

// A step is what both sides show at one time.
type step struct {
	Instant
	Want   []byte `json:"want"`
	Got    []byte `json:"got"`
	Marks  []byte `json:"marks"`
	Pixels int    `json:"pixels"`
	Bad    bool   `json:"bad"`
	// Focus is where the difference is plainest, if there is one.
	Focus *image.Point `json:"focus"`
}

// WriteHTML writes a page that needs no other file and shows each failure's
// expected and actual frames and their difference. It reads those sources again.
func (rs Results) WriteHTML(ctx context.Context, w io.Writer) error {
	entries := make([]entry, len(rs))
	spent := 0
	for i, r := range rs {
		e := &entries[i]
		e.Result, e.Captions = r, [2]string{r.want.caption, r.got.caption}
		switch {
		case r.OK():
		case spent > reportBytes:
			e.Note = leftOut
		default:
			e.illustrate(ctx)
			spent += e.bytes
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	// Marshal escapes <, > and &, so no name can end the script element.
	data, err := json.Marshal(map[string]any{"summary": rs.Summary(), "ok": rs.OK(), "entries": entries})
	if err != nil {
		return err
	}
	_, err = strings.NewReplacer("{{data}}", string(data), "{{script}}", reportScript).WriteString(w, reportPage)
	return err
}

// illustrate adds whatever can be shown of the two sides.
func (e *entry) illustrate(ctx context.Context) {
	a, errA := e.want.open("expected")
	defer a.close()
	b, errB := e.got.open("actual")
	defer b.close()
	if a.lottie != nil || b.lottie != nil {
		e.Note = "A Lottie is compared by its values, and is not drawn."
		return
	}
	if e.SVG = a.svg != nil || b.svg != nil; e.SVG {
		var s step
		if a.svg != nil {
			s.Want, _ = io.ReadAll(a.svg) // the page shows a broken picture as such
		}
		if b.svg != nil {
			s.Got, _ = io.ReadAll(b.svg)
		}
		if e.bytes = len(s.Want) + len(s.Got); e.bytes > entryBytes {
			e.Note, e.bytes = leftOut, 0
			return
		}
		e.Steps = []step{s}
		return
	}
	a.ended, b.ended = errA != nil, errB != nil
	decode.Display(&a.Stream, &b.Stream)
	toSRGB := a.ToSRGB() // left unapplied if both sides have it
	opening := cmp.Or(e.worst, e.First, &Instant{})
	pixels := 0
	err := inStep(ctx, a, b, e.opts.Jitter, func(at time.Duration) error {
		size := max(decode.Area(a.size), decode.Area(b.size))
		if lead := min(entrySteps, entryPixels/size) / 2; b.index < opening.Frame-lead || a.index < opening.ExpectedFrame-lead {
			return nil
		}
		full := len(e.Steps) >= entrySteps || e.bytes > entryBytes || pixels > entryPixels
		if full && at > opening.Time {
			return errStop
		}
		if full { // the frames before the worst must not crowd it out
			e.Steps, e.bytes, pixels = nil, 0, 0
		}
		if at <= opening.Time {
			e.Opening = len(e.Steps)
		}
		pixels += size
		return e.addStep(a, b, at, toSRGB)
	})
	if errors.Is(err, errStop) {
		e.Note = "Later frames are left out to keep this page small."
	} else if err != nil && e.Status != Unreadable {
		e.Note = err.Error()
	}
}

func (e *entry) addStep(a, b *picture, at time.Duration, toSRGB decode.Filter) error {
	s := step{Instant: Instant{Frame: b.index, ExpectedFrame: a.index, Time: at}}
	err := both(decode.Area(a.size),
		func() (err error) { s.Want, err = a.snapshot(toSRGB); return err },
		func() (err error) { s.Got, err = b.snapshot(toSRGB); return err })
	if err != nil {
		return err
	}
	if a.size == b.size {
		t, errT := new(rowTallies).compare(a, b, e.opts)
		s.Pixels, s.Bad = t.differing, !t.within(e.opts)
		var m image.Image
		m, s.Focus = marks(a.Bitmap, b.Bitmap, e.opts)
		s.Marks, err = quickPNG(m)
		err = cmp.Or(errT, err)
	}
	e.Steps = append(e.Steps, s)
	e.bytes += len(s.Want) + len(s.Got) + len(s.Marks)
	return err
}

// snapshot returns the current frame as PNG, or nil if there is none.
func (p *picture) snapshot(toSRGB decode.Filter) ([]byte, error) {
	if p.Bitmap == nil {
		return nil, nil
	}
	if err := p.Load(); err != nil {
		return nil, p.blame(err)
	}
	return quickPNG(toSRGB(p.Bitmap).Image())
}

func quickPNG(m image.Image) ([]byte, error) {
	var b bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, m)
	return b.Bytes(), err
}

// marks maps the comparison of two frames, in the colours of the page's legend,
// and finds the pixel that differs most in the cell that differs most.
func marks(a, b *decode.Bitmap, opts Options) (m *image.Paletted, focus *image.Point) {
	const ignored, same, tolerated, slight, different = 0, 1, 2, 3, 4
	const slightError, cellSide = 16 * decode.Level, 16
	m = image.NewPaletted(image.Rectangle{Max: a.Size}, color.Palette{
		ignored:   color.NRGBA{0x10, 0x84, 0xfe, 0x50},
		same:      color.NRGBA{},
		tolerated: color.NRGBA{0xf2, 0xb5, 0x1c, 0xff},
		slight:    color.NRGBA{0xff, 0x1f, 0x5a, 0x60},
		different: color.NRGBA{0xff, 0x1f, 0x5a, 0xff},
	})
	type cell struct {
		visibility float64
		largest    int
		at         image.Point
	}
	columns := a.Size.X/cellSide + 1
	cells := make([]cell, columns*(a.Size.Y/cellSide+1))
	for y := range a.Size.Y {
		eachSpan(y, a.Size.X, opts.Ignore, func(x0, x1 int) {
			for x := x0; x < x1; x++ {
				i := y*a.Size.X + x
				d, _ := decode.PixelAt(a.Pix, i, a.Depth).Distance(decode.PixelAt(b.Pix, i, b.Depth))
				switch {
				case d == 0:
					m.Pix[i] = same
					continue
				case d <= int(opts.Tolerance)*decode.Level:
					m.Pix[i] = tolerated
				case d <= slightError:
					m.Pix[i] = slight
				default:
					m.Pix[i] = different
				}
				c := &cells[y/cellSide*columns+x/cellSide]
				if c.visibility += visibility(d); d > c.largest {
					c.largest, c.at = d, image.Pt(x, y)
				}
			}
		})
	}
	if worst := slices.MaxFunc(cells, func(a, b cell) int { return cmp.Compare(a.visibility, b.visibility) }); worst.largest > 0 {
		focus = &worst.at
	}
	return m, focus
}
