package golden

import (
	"bytes"
	"cmp"
	_ "embed" // for the page
	"encoding/json"
	"errors"
	"image"
	"image/color"
	"image/png"
	"io"
	"strings"
	"time"
)

var (
	//go:embed report.html
	reportPage string
	//go:embed report.js
	reportScript string
)

// A report must stay small enough to open, so a long animation is shown from a
// little before its first bad frame, and late failures in a long list as text.
const (
	reportBytes = 48 << 20
	entryBytes  = 8 << 20
	entrySteps  = 600
	entryPixels = 1 << 26
	leadIn      = 10 // frames
)

const leftOut = "The pictures are left out to keep this page small."

// An entry is a result as the page shows it.
type entry struct {
	Result
	Steps []step `json:"steps"`
	SVG   bool   `json:"svg"`
	Note  string `json:"note"`
	bytes int
}

// A step is what both sides show at one time.
type step struct {
	Instant
	Want   []byte `json:"want"`
	Got    []byte `json:"got"`
	Marks  []byte `json:"marks"`
	Pixels int    `json:"pixels"`
	Bad    bool   `json:"bad"`
}

// WriteHTML writes a page that needs no other file and shows each failure's
// expected and actual frames and their difference. It reads those sources again.
func (rs Results) WriteHTML(w io.Writer) error {
	entries := make([]entry, len(rs))
	spent := 0
	for i, r := range rs {
		e := &entries[i]
		e.Result = r
		switch {
		case r.OK():
		case spent > reportBytes:
			e.Note = leftOut
		default:
			e.illustrate()
			spent += e.bytes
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
func (e *entry) illustrate() {
	a, errA := e.want.open("expected")
	defer a.close()
	b, errB := e.got.open("actual")
	defer b.close()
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
	pixels := 0
	err := inStep(a, b, e.opts.Jitter, func(at time.Duration) error {
		if e.First != nil && b.index < e.First.Frame-leadIn {
			return nil
		}
		full := len(e.Steps) >= entrySteps || e.bytes > entryBytes || pixels > entryPixels
		if full && e.First != nil && at <= e.First.Time {
			e.Steps, e.bytes, pixels = nil, 0, 0 // the lead-in must not crowd out the bad frame
		} else if full {
			return errStop
		}
		pixels += max(area(a.size), area(b.size))
		return e.addStep(a, b, at)
	})
	if errors.Is(err, errStop) {
		e.Note = "Later frames are left out to keep this page small."
	} else if err != nil && e.Status != Unreadable {
		e.Note = err.Error()
	}
}

func (e *entry) addStep(a, b *picture, at time.Duration) error {
	s := step{Instant: Instant{Frame: b.index, ExpectedFrame: a.index, Time: at}}
	err := both(area(a.size),
		func() (err error) { s.Want, err = a.snapshot(); return err },
		func() (err error) { s.Got, err = b.snapshot(); return err })
	if err != nil {
		return err
	}
	if a.size == b.size {
		t, errT := new(ledger).compare(a, b, e.opts)
		s.Pixels, s.Bad = t.differing, !t.within(e.opts)
		s.Marks, err = quickPNG(marks(a.bitmap, b.bitmap, e.opts))
		err = cmp.Or(errT, err)
	}
	e.Steps = append(e.Steps, s)
	e.bytes += len(s.Want) + len(s.Got) + len(s.Marks)
	return err
}

// snapshot returns the current frame as PNG, or nil if there is none.
func (p *picture) snapshot() ([]byte, error) {
	if p.bitmap == nil {
		return nil, nil
	}
	if err := p.load(); err != nil {
		return nil, p.blame(err)
	}
	return quickPNG(p.image())
}

func quickPNG(m image.Image) ([]byte, error) {
	var b bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, m)
	return b.Bytes(), err
}

// marks maps the comparison of two frames, in the colours of the page's legend.
func marks(a, b *bitmap, opts Options) *image.Paletted {
	const ignored, same, tolerated, different = 0, 1, 2, 3
	m := image.NewPaletted(image.Rectangle{Max: a.dims}, color.Palette{
		ignored:   color.NRGBA{0x10, 0x84, 0xfe, 0x50},
		same:      color.NRGBA{},
		tolerated: color.NRGBA{0xf2, 0xb5, 0x1c, 0xff},
		different: color.NRGBA{0xff, 0x1f, 0x5a, 0xff},
	})
	for y := range a.dims.Y {
		eachSpan(y, a.dims.X, opts.Ignore, func(x0, x1 int) {
			for i := y*a.dims.X + x0; i < y*a.dims.X+x1; i++ {
				switch d, _ := pixelAt(a.pix, i, a.depth).distance(pixelAt(b.pix, i, b.depth)); {
				case d == 0:
					m.Pix[i] = same
				case d <= int(opts.Tolerance)*level:
					m.Pix[i] = tolerated
				default:
					m.Pix[i] = different
				}
			}
		})
	}
	return m
}
