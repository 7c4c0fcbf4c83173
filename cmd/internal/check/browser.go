package check

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/color"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// A Judge compares raster frames with what a browser makes of the same frames as
// SVG. Avatars of one size share screenshots. It is not safe for concurrent use,
// and its results can be illustrated only while the browser runs.
type Judge struct {
	browser *chrome.Browser
	reels   map[int][]still       // all the frames to be drawn, by their side
	pairs   map[int][]golden.Pair // likewise

	// The last screenshot holds reels[side] from first on.
	side, first int
	shot        []image.Image
	err         error // once the browser has failed, it is not waited for again
}

// A still is one frame of an avatar.
type still struct {
	*avatar
	frame int
}

type avatar struct {
	clip            geometry.Clip
	ink, background color.NRGBA
}

// NewJudge returns a judge with nothing to compare yet.
func NewJudge(b *chrome.Browser) *Judge {
	return &Judge{browser: b, reels: map[int][]still{}, pairs: map[int][]golden.Pair{}}
}

// Add asks for every frame of a clip to be compared.
func (j *Judge) Add(name string, clip geometry.Clip, ink, background color.NRGBA) {
	j.add(name, clip, clip, ink, background)
}

// add takes the two sides' clips apart, so that a test can spoil one.
func (j *Judge) add(name string, asSVG, asPixels geometry.Clip, ink, background color.NRGBA) {
	if background.A < 0xff {
		background = backdrop(ink)
	}
	a, side := &avatar{asSVG, ink, background}, asSVG.Side
	start := len(j.reels[side])
	for frame := range asSVG.Frames {
		j.reels[side] = append(j.reels[side], still{a, frame})
	}
	theirs := func() (golden.Frames, error) {
		return &playback{clip: asSVG, draw: func(frame int) (image.Image, error) { return j.drawn(side, start+frame) }}, nil
	}
	ours := func() (golden.Frames, error) {
		painter := raster.NewPainter(raster.NewFilm(asPixels, ink, background))
		return &playback{clip: asPixels, draw: func(frame int) (image.Image, error) { return painter.Paint(frame), nil }}, nil
	}
	j.pairs[side] = append(j.pairs[side], golden.Pair{
		Name: name, Options: Bounds(asSVG, ink, background),
		Want: golden.Decoded(theirs).Captioned("drawn by Chromium from SVG"), Got: golden.Decoded(ours).Captioned("drawn by buddy"),
	})
}

// Compare returns a result for each clip, from the smallest, with the browser's as
// the expected picture. The error is the browser's own, or the context's.
func (j *Judge) Compare(ctx context.Context) (golden.Results, error) {
	var results golden.Results
	for _, side := range slices.Sorted(maps.Keys(j.pairs)) {
		for _, p := range j.pairs[side] {
			r := golden.CompareContext(ctx, p.Want, p.Got, p.Options)
			if err := cmp.Or(ctx.Err(), j.err); err != nil {
				return nil, err
			}
			r.Name = p.Name
			results = append(results, r)
		}
	}
	return results, nil
}

// backdrop stands in for transparency, under which the colour of a faint edge is
// mostly rounding. It is black or white, whichever shows the ink better.
func backdrop(c color.NRGBA) color.NRGBA {
	black, white := color.NRGBA{A: 0xff}, color.NRGBA{0xff, 0xff, 0xff, 0xff}
	if ink.Contrast(c, black) > ink.Contrast(c, white) {
		return black
	}
	return white
}

// A screenshot has at most so many frames, and so many pixels unless one frame has more.
const shotFrames, shotPixels = 512, 1 << 23

// drawn returns the browser's picture of reels[side][i].
func (j *Judge) drawn(side, i int) (image.Image, error) {
	if j.err == nil && (side != j.side || i < j.first || i >= j.first+len(j.shot)) {
		stills := j.reels[side][i:]
		j.side, j.first = side, i
		j.shot, j.err = j.shoot(stills[:min(len(stills), shotFrames, max(shotPixels/(side*side), 1))], side)
	}
	if j.err != nil {
		return nil, j.err
	}
	return j.shot[i-j.first], nil
}

func (j *Judge) shoot(stills []still, side int) ([]image.Image, error) {
	var scene geometry.Scene
	documents := make([][]byte, len(stills))
	for i, s := range stills {
		var text bytes.Buffer
		s.clip.Draw(&scene, s.frame)
		if err := svg.Encode(&text, &scene, &svg.Options{Ink: s.ink, Background: s.background}); err != nil {
			return nil, err
		}
		documents[i] = text.Bytes()
	}
	return j.browser.DrawSVG(documents, image.Pt(side, side), color.White)
}

// A playback is one pass through a clip, however its frames are drawn.
type playback struct {
	clip geometry.Clip
	draw func(frame int) (image.Image, error)
	next int
}

func (p *playback) Plays() int   { return 0 }
func (p *playback) Close() error { return nil }

func (p *playback) Next() (image.Image, time.Duration, error) {
	if p.next == p.clip.Frames {
		return nil, 0, io.EOF
	}
	m, err := p.draw(p.next)
	p.next++
	return m, p.clip.Length / time.Duration(p.clip.Frames), err
}
