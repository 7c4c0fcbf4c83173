// Package golden compares pictures and animations by what they show.
//
// It reads PNG, APNG, GIF, JPEG, WebP, ICO and SVG. Two pictures are equal
// when they have the same size, the same pixels at every instant, the same
// length and the same number of plays, however they were encoded. What changes
// how a browser shows a file counts: its orientation, its colour profile, and
// that very short delays play slowly. Pixels are compared at full depth and not
// premultiplied, and colour under zero alpha does not count. SVG is compared as
// XML and is never drawn; package golden/chrome draws it. Lottie, TGS and
// dotLottie are compared by their JSON values.
//
// Frames are numbered from 0.
package golden

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/golden/internal/decode"
)

// Options loosen a comparison. The zero value is exact. None applies to SVG or Lottie.
type Options struct {
	// Tolerance is how far, out of 255, each channel of a pixel may be off
	// before the pixel counts as different.
	Tolerance uint8
	// Share is the part of each frame's pixels, from 0 to 1, that may differ.
	Share float64
	// Mean, if positive, also bounds each frame's mean channel error, out of
	// 255. It catches a faint change everywhere that Tolerance lets through.
	Mean float64
	// Ignore lists regions that are not compared, measured from the top left.
	Ignore []image.Rectangle
	// Jitter is how far apart two frames may start and still be taken as
	// simultaneous, for containers that round their timestamps.
	Jitter time.Duration
}

// Compare compares got with want. Whatever goes wrong, a missing or damaged
// file included, is a result that is not OK.
func Compare(want, got Source, opts Options) Result {
	return CompareContext(context.Background(), want, got, opts)
}

// CompareContext is [Compare], but stops between frames once ctx has ended. The
// result is then [Unreadable].
func CompareContext(ctx context.Context, want, got Source, opts Options) Result {
	r := Result{Name: got.name, Status: Same, want: want, got: got, opts: opts}
	if r.Name == "" {
		r.Name = want.name
	}
	if err := ctx.Err(); err != nil {
		r.Status, r.Reason = Unreadable, err.Error()
		return r
	}
	a, errA := want.open("expected")
	defer a.close()
	b, errB := got.open("actual")
	defer b.close()
	switch {
	case errors.Is(errB, fs.ErrNotExist):
		r.Status, r.Reason = Missing, errB.Error()
	case errors.Is(errA, fs.ErrNotExist):
		r.Status, r.Reason = Extra, errA.Error()
	default:
		err := cmp.Or(errA, errB)
		if err == nil {
			err = r.compare(ctx, a, b)
		}
		if err != nil {
			r.Status, r.Reason = Unreadable, err.Error()
		}
	}
	return r
}

func (r *Result) compare(ctx context.Context, a, b *picture) error {
	switch {
	case a.lottie != nil || b.lottie != nil:
		r.compareLottie(a.lottie, b.lottie)
		return nil
	case a.svg != nil && b.svg != nil:
		return r.compareSVG(ctx, a, b)
	case a.svg != nil || b.svg != nil:
		r.differ("one picture is SVG and the other is pixels")
		return nil
	}
	decode.Display(&a.Stream, &b.Stream)
	var rows rowTallies
	err := inStep(ctx, a, b, r.opts.Jitter, func(at time.Duration) error {
		if a.size != b.size {
			r.Pixels += int64(max(decode.Area(a.size), decode.Area(b.size)))
			r.differ("size is %dx%d, expected %dx%d", b.size.X, b.size.Y, a.size.X, a.size.Y)
			return errStop
		}
		t, err := rows.compare(a, b, r.opts)
		if err == nil {
			r.add(t, a, b, at)
		}
		return err
	})
	if errors.Is(err, errStop) {
		return nil
	}
	if err != nil {
		return err
	}
	if want, got := a.LayoutSize(a.size), b.LayoutSize(b.size); want != got {
		r.differ("its EXIF resolution shows it at %dx%d, expected %dx%d", got.X, got.Y, want.X, want.Y)
	}
	r.compareTiming(a, b)
	return nil
}

// add records the comparison of the frames that a and b show at a time.
func (r *Result) add(t tally, a, b *picture, at time.Duration) {
	r.Pixels += int64(t.differing)
	r.Share = max(r.Share, t.share())
	r.Mean = max(r.Mean, t.mean())
	r.Largest = max(r.Largest, (t.largest+decode.Level-1)/decode.Level)
	if t.within(r.opts) {
		return
	}
	now := &Instant{Frame: b.index, ExpectedFrame: a.index, Time: at}
	if r.worst == nil || t.visibility > r.visibility {
		r.worst, r.visibility = now, t.visibility
	}
	if r.First != nil {
		return
	}
	r.First = now
	what := fmt.Sprintf("%d of %d pixels differ, by up to %d", t.differing, t.compared, (t.largest+decode.Level-1)/decode.Level)
	if t.share() <= r.opts.Share {
		what = fmt.Sprintf("mean error is %.3g, above %g", t.mean(), r.opts.Mean)
	}
	at = at.Round(time.Microsecond)
	switch {
	case a.index != b.index:
		r.differ("frame %d at %v, where frame %d is expected: %s", b.index, at, a.index, what)
	case a.moves() || b.moves():
		r.differ("frame %d at %v: %s", b.index, at, what)
	default:
		r.differ("%s", what)
	}
}

// compareTiming compares two pictures that have played to their ends. A still
// has no timing: it equals any animation that shows nothing else.
func (r *Result) compareTiming(a, b *picture) {
	if !a.moves() || !b.moves() {
		return
	}
	// What plays once stays on its last frame, whatever that frame's delay.
	if (a.Plays != 1 || b.Plays != 1) && !simultaneous(a, b, r.opts.Jitter) {
		if r.First == nil {
			r.First = &Instant{Frame: b.index, ExpectedFrame: a.index, Time: min(a.end, b.end)}
		}
		r.differ("frame %d ends the loop at %v, expected %v", b.index, b.end.Round(time.Microsecond), a.end.Round(time.Microsecond))
	}
	if a.Plays != b.Plays {
		r.differ("plays %s, expected %s", times(b.Plays), times(a.Plays))
	}
}

func (r *Result) differ(format string, args ...any) {
	r.Status = Different
	r.Reason = strings.TrimPrefix(r.Reason+"; "+fmt.Sprintf(format, args...), "; ")
}

func times(plays int) string {
	switch plays {
	case 0:
		return "forever"
	case 1:
		return "once"
	}
	return fmt.Sprintf("%d times", plays)
}

// errStop ends [inStep] early when nothing is wrong with the files.
var errStop = errors.New("stop")

// inStep plays two pictures on one clock and calls visit at the start and
// whenever either moves to another frame. The one that ends first holds its
// last frame.
func inStep(ctx context.Context, a, b *picture, jitter time.Duration, visit func(at time.Duration) error) error {
	var at time.Duration
	for stepA, stepB := !a.ended, !b.ended; !a.ended || !b.ended; {
		err := both(decode.Area(a.size), func() error { return a.advanceIf(stepA) }, func() error { return b.advanceIf(stepB) })
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
		if stepA && !a.ended || stepB && !b.ended {
			if err := visit(at); err != nil {
				return err
			}
		}
		tie := simultaneous(a, b, jitter)
		stepA = !a.ended && (b.ended || tie || a.end < b.end)
		stepB = !b.ended && (a.ended || tie || b.end < a.end)
		if at = b.end; stepA {
			at = a.end
		}
	}
	return nil
}

// simultaneous reports whether the current frames end together. A delay such
// as 1/30 s is cut to whole nanoseconds, so each frame may have lost one.
func simultaneous(a, b *picture, jitter time.Duration) bool {
	return (a.end - b.end).Abs() <= jitter+time.Duration(a.index+b.index+2)
}

// both runs f and g, at once if they handle enough pixels to repay waking
// another thread.
func both(pixels int, f, g func() error) error {
	if pixels < 1<<15 {
		return cmp.Or(f(), g())
	}
	done := make(chan error, 1)
	go func() { done <- g() }()
	return cmp.Or(f(), <-done)
}
