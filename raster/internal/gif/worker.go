package gif

import (
	"image"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
	"github.com/buddy-avatar/buddy/raster/internal/quant"
)

// A worker encodes batches of a GIF's frames. Within a batch, pixels may lag
// behind their true colours by the recipe's slack. Its last frame catches them
// up, so the next batch knows what is on screen without waiting for this one,
// and it does not matter which worker does which.
type worker struct {
	*stream
	painter *frames.Painter
	frame   frames.Frame // the one painted last
	next    int          // the frame after the last one encoded; 0 before any

	// An index for every pixel. Where the two agree, the screen needs no change.
	now, before plane
	local       *localPalette // if the frames share none

	packedNow, packedBefore []byte
	coder                   lzwCoder
}

func newWorker(g *stream, p *frames.Painter) *worker {
	w := &worker{stream: g, painter: p, now: newPlane(g.Width, g.Height), before: newPlane(g.Width, g.Height)}
	if g.shared == nil {
		w.local = &localPalette{quantizer: quant.NewQuantizer(false), shown: image.NewNRGBA(g.Bounds())}
	}
	return w
}

func (w *worker) encodeBatch(batch int, dst []byte) []byte {
	from, to := w.Batch(batch)
	if from != w.next && w.Opaque {
		w.frame = w.painter.Paint(from - 1)
		w.index([]image.Rectangle{w.wholeRows(frames.Union(w.frame.Damage))}, 0)
	}
	var lagging image.Rectangle
	for frame := from; frame < to; frame++ {
		w.frame = w.painter.Paint(frame)
		damage, slack := w.frame.Damage, w.recipe.Slack
		lagging = lagging.Union(frames.Union(damage))
		switch {
		case !w.Opaque: // the screen is cleared between frames
			damage, slack = []image.Rectangle{w.Bounds()}, 0
		case frame == to-1 || frame == 0: // before the first there is nothing to keep
			damage, slack = []image.Rectangle{w.wholeRows(lagging)}, 0
		}
		w.index(damage, slack)
		dst = w.appendFrame(dst, frame, w.now.difference(w.before, frames.Union(damage)))
	}
	w.next = to
	return dst
}

// wholeRows widens an area to the sides of the film. A pixel's index depends on
// whether it lies in a flat run, so workers agree only if none cuts a run short.
func (w *worker) wholeRows(area image.Rectangle) image.Rectangle {
	area.Min.X, area.Max.X = 0, w.Width
	return area
}

// index fills in both planes, wherever the damage reaches, for the frame just painted.
func (w *worker) index(damage []image.Rectangle, slack int32) {
	area := frames.Union(damage)
	if w.local != nil {
		w.local.index(w, area, slack)
		return
	}
	if w.Opaque {
		copy(w.before.rows(area), w.now.rows(area))
	}
	for _, r := range damage {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			w.shared.IndexRow(w.now.row(r, y), pixel.Row(w.frame.NRGBA, r, y), w.before.row(r, y), slack)
		}
	}
}

// appendFrame appends a frame that paints the changed part of the planes.
func (w *worker) appendFrame(dst []byte, frame int, changed image.Rectangle) []byte {
	if changed.Empty() { // a frame needs a pixel
		changed = image.Rect(0, 0, 1, 1)
		w.packedNow, w.packedBefore = append(w.packedNow[:0], unpainted), append(w.packedBefore[:0], unpainted)
	} else {
		w.packedNow, w.packedBefore = w.now.pack(w.packedNow, changed), w.before.pack(w.packedBefore, changed)
	}
	var local []pixel.Pixel
	if w.local != nil {
		local = w.local.Colours()
	}
	return w.coder.encode(w.appendFrameHeader(dst, frame, changed, local), w.packedNow, w.packedBefore)
}
