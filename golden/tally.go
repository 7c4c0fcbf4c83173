package golden

import (
	"bytes"
	"errors"
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/golden/internal/decode"
)

const (
	// bandPixels are decoded at a time from each side: few enough to stay in
	// the processor's cache, enough to repay a goroutine.
	bandPixels = 1 << 17
	// blockPixels are skipped at a time while the bytes are equal.
	blockPixels = 32
)

// A tally is the comparison of two frames. Errors are on the 16-bit scale.
type tally struct {
	compared, differing int
	largest             int
	sum                 int64
	visibility          float64
}

// visibility weighs a pixel's error. The fourth power lets a few pixels that have
// plainly changed outweigh the noise of another palette all over a frame.
func visibility(distance int) float64 {
	d := float64(distance) / 0xffff
	return d * d * d * d
}

func (t tally) share() float64 { return float64(t.differing) / float64(t.compared) }
func (t tally) mean() float64  { return float64(t.sum) / (4 * decode.Level) / float64(t.compared) }

func (t tally) within(opts Options) bool {
	return t.share() <= opts.Share && (opts.Mean <= 0 || t.mean() <= opts.Mean)
}

// rowTallies are the tally of each row of the frames last compared, so that the
// next two need comparing only where one of them has changed.
type rowTallies []tally

// compare compares the current frames of two pictures of one size.
func (l *rowTallies) compare(a, b *picture, opts Options) (tally, error) {
	var t tally
	if !a.Single || !b.Single {
		if err := loadFrames(a, b); err != nil {
			return t, err
		}
	}
	region := a.Changed.Union(b.Changed)
	if *l == nil {
		*l, region = make(rowTallies, a.size.Y), image.Rectangle{Max: a.size}
	}
	width := a.size.X
	band := bandPixels / width
	for top := region.Min.Y; top < region.Max.Y; top += band {
		bottom := min(top+band, region.Max.Y)
		var pixA, pixB []byte
		streamed := 0
		if a.Streams() && b.Streams() {
			streamed = (bottom - top) * width
		}
		err := both(streamed,
			func() (err error) { pixA, err = a.Rows(top, bottom); return a.blame(err) },
			func() (err error) { pixB, err = b.Rows(top, bottom); return b.blame(err) })
		if err != nil {
			return t, err
		}
		for y := top; y < bottom; y++ {
			row, line := (y-top)*width, &(*l)[y]
			*line = tally{}
			eachSpan(y, width, opts.Ignore, func(x0, x1 int) {
				line.add(pixA[(row+x0)*a.Depth:], pixB[(row+x0)*b.Depth:], a.Depth, b.Depth, x1-x0, int(opts.Tolerance)*decode.Level)
			})
		}
	}
	for _, line := range *l {
		t = tally{t.compared + line.compared, t.differing + line.differing, max(t.largest, line.largest), t.sum + line.sum, t.visibility + line.visibility}
	}
	if t.compared == 0 {
		return t, errors.New("the ignored regions leave nothing to compare")
	}
	return t, nil
}

func loadFrames(a, b *picture) error {
	if err := a.Load(); err != nil {
		return a.blame(err)
	}
	return b.blame(b.Load())
}

// add compares the first n pixels of a and b.
func (t *tally) add(a, b []byte, depthA, depthB, n, tolerance int) {
	t.compared += n
	equal := func(from, to int) bool {
		return bytes.Equal(a[from*depthA:to*depthA], b[from*depthB:to*depthB])
	}
	if equal(0, n) {
		return
	}
	for from := 0; from < n; from += blockPixels {
		to := min(from+blockPixels, n)
		if equal(from, to) {
			continue
		}
		for i := from; i < to; i++ {
			largest, sum := decode.PixelAt(a, i, depthA).Distance(decode.PixelAt(b, i, depthB))
			t.largest = max(t.largest, largest)
			t.sum += int64(sum)
			t.visibility += visibility(largest)
			if largest > tolerance {
				t.differing++
			}
		}
	}
}

// eachSpan visits the stretches of row y that no ignored region covers.
func eachSpan(y, width int, ignore []image.Rectangle, visit func(x0, x1 int)) {
	var holes []image.Rectangle
	for _, r := range ignore {
		if r = r.Intersect(image.Rect(0, y, width, y+1)); !r.Empty() {
			holes = append(holes, r)
		}
	}
	slices.SortFunc(holes, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	x := 0
	for _, r := range holes {
		if x < r.Min.X {
			visit(x, r.Min.X)
		}
		x = max(x, r.Max.X)
	}
	if x < width {
		visit(x, width)
	}
}
