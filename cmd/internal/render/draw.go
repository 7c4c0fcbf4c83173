package render

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/raster"
)

// A Sink takes one of a picture's files, whose content it gets by calling fill
// once. It must be safe for concurrent use.
type Sink func(path string, fill func(io.Writer) error) error

// Into returns the sink that sends a picture of one file to w.
func Into(w io.Writer) Sink {
	return func(_ string, fill func(io.Writer) error) error { return fill(w) }
}

// Progress is told of frames as they are finished: how many since it was last
// called. It must be safe for concurrent use, and may be nil.
type Progress func(frames int)

// Draw streams p's files to sink, and stops soon after ctx is cancelled.
func (p *Picture) Draw(ctx context.Context, sink Sink, progress Progress) error {
	s := p.prepared
	if s == nil {
		fresh, err := p.prepare()
		if err != nil {
			return err
		}
		s = &fresh
	}
	files, workers := p.Files(), 1 // an atlas is written only once its sheet has been
	if p.numbered() {
		workers = min(runtime.GOMAXPROCS(0), files)
	}
	work := func(ctx context.Context, first int) error {
		d := drawing{Picture: p, subject: s, ctx: ctx, sink: sink, progress: progress}
		for file := first; file < files; file += workers {
			if err := d.write(file); err != nil {
				return err
			}
		}
		return nil
	}
	if workers == 1 {
		return work(ctx, 0)
	}
	group, ctx := errgroup.WithContext(ctx)
	for first := range workers {
		group.Go(func() error { return work(ctx, first) })
	}
	return group.Wait()
}

// A drawing is one goroutine's work on a picture: all that an encoder needs.
type drawing struct {
	*Picture
	*subject
	ctx      context.Context
	sink     Sink
	progress Progress

	scene    geometry.Scene
	painter  *raster.Painter
	reported int  // frames of the current file
	paletted bool // an APNG is to give up colours for bytes
}

func (d *drawing) write(file int) error {
	if err := d.ctx.Err(); err != nil {
		return err
	}
	if d.sprites && file == 1 {
		return d.sink(d.Path(file), d.encodeAtlas)
	}
	frames := d.Frames()
	if d.numbered() {
		frames = 1
	}
	d.reported = 0
	defer d.reached(frames)
	return d.sink(d.Path(file), func(w io.Writer) error {
		if d.preset != nil && d.moves() {
			return d.encodeToFit(w)
		}
		return d.encode(w, file)
	})
}

func (d *drawing) encode(w io.Writer, file int) (err error) {
	m := &meter{ctx: d.ctx, w: w, limit: d.byteLimit()}
	switch {
	case d.sprites:
		err = d.format.sprites(d, m)
	case d.format.still == nil || d.moves() && !d.numbered():
		err = d.format.moving(d, m)
	default:
		err = d.format.still(d, m, file)
	}
	if err != nil {
		return cmp.Or(d.ctx.Err(), err)
	}
	if !m.over() {
		return nil
	}
	limit := fmt.Sprintf("max-bytes %d (lower size, fps, duration or quality)", m.limit)
	if m.limit != d.maxBytes {
		limit = fmt.Sprintf("the %d that %s takes (lower fps, duration or quality)", m.limit, d.preset)
	}
	return tooLargeError{fmt.Errorf("%s would be %d bytes, over %s", d.Path(file), m.size, limit), m.size}
}

// paint returns a frame's pixels, which the next call overwrites.
func (d *drawing) paint(frame int) *image.NRGBA {
	if d.painter == nil {
		d.painter = raster.NewPainter(d.film)
	}
	return d.painter.Paint(frame)
}

// reached reports that the current file has so many frames.
func (d *drawing) reached(frames int) {
	if d.progress != nil {
		d.progress(frames - d.reported)
	}
	d.reported = frames
}

// A meter stands between an encoder and its file. It fails once cancelled, which
// stops any encoder. Past its limit it only counts, so that the user learns by
// how much the file is too large.
type meter struct {
	ctx         context.Context
	w           io.Writer
	size, limit int64
}

func (m *meter) over() bool { return m.limit > 0 && m.size > m.limit }

func (m *meter) Write(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	if m.size += int64(len(p)); m.over() {
		return len(p), nil
	}
	return m.w.Write(p)
}
