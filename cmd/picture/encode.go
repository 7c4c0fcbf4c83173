package picture

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/raster"
)

// A Sink takes one of a picture's files, whose content it gets by calling fill
// once. It must be safe for concurrent use.
type Sink func(path string, fill func(io.Writer) error) error

// Encode streams a picture of one file to w, and stops soon after ctx ends.
func (p *Picture) Encode(ctx context.Context, w io.Writer) error {
	if p.Files() > 1 {
		return fmt.Errorf("%s is %d files, and cannot be written as one", p.title(), p.Files())
	}
	return p.EncodeFiles(ctx, func(_ string, fill func(io.Writer) error) error { return fill(w) }, nil)
}

// EncodeFiles streams p's files to sink, and stops soon after ctx ends. If progress
// is not nil it is told, from any goroutine, how many more frames are finished.
func (p *Picture) EncodeFiles(ctx context.Context, sink Sink, progress func(frames int)) error {
	if p.Format.still == nil && p.Format.moving == nil {
		return fmt.Errorf("the format %s has no encoder", p.Format)
	}
	s, err := p.subject()
	if err != nil {
		return err
	}
	files, workers := p.Files(), 1 // an atlas is written only once its sheet has been
	if p.numbered() {
		workers = min(runtime.GOMAXPROCS(0), files)
	}
	work := func(ctx context.Context, first int) error {
		e := encoder{Picture: p, subject: s, ctx: ctx, progress: progress, quality: p.spec.Quality}
		for file := first; file < files; file += workers {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := sink(p.Path(file), func(w io.Writer) error { return e.write(w, file) }); err != nil {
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

// A Reserver is a writer with a limit. WebP and video are written only when they
// are whole, so their encoders ask it as the file grows, and stop at an error.
type Reserver interface {
	Reserve(bytes int64) error
}

// An encoder is one goroutine's work on a picture: all that a format's functions need.
type encoder struct {
	*Picture
	*subject
	ctx      context.Context
	progress func(frames int)

	scene    geometry.Scene
	painter  *raster.Painter
	reported int            // frames of the current file
	quality  raster.Quality // the spec's, unless that gave too many bytes
	meter    *meter         // of the current try
}

func (e *encoder) write(w io.Writer, file int) (err error) {
	if e.spec.Atlas && file == 1 {
		return encodeAtlasJSON(e, w)
	}
	if e.pet() && file == petJSONFile {
		return encodePetJSON(e, w)
	}
	frames := e.Frames
	if e.numbered() {
		frames = 1
	}
	e.reported = 0
	if e.moves() && (e.spec.Preset != nil || e.mayDropColours()) {
		err = e.encodeToFit(w)
	} else {
		err = e.encode(&meter{ctx: e.ctx, w: w, limit: e.MaxBytes()}, file)
	}
	if err == nil {
		e.reached(frames)
	}
	return err
}

func (e *encoder) encode(m *meter, file int) (err error) {
	e.meter = m
	switch {
	case e.spec.Atlas:
		err = e.Format.atlas(e, m)
	case !e.Format.canBeStill() || e.moves() && !e.numbered():
		err = e.Format.moving(e, m)
	case e.numbered():
		err = e.Format.still(e, m, file)
	default:
		err = e.Format.still(e, m, 0)
	}
	switch {
	case m.full():
		return e.tooLarge(file)
	case err != nil:
		return cmp.Or(e.ctx.Err(), err)
	}
	return nil
}

func (e *encoder) ownPainter() *raster.Painter {
	if e.painter == nil {
		e.painter = raster.NewPainter(e.film)
	}
	return e.painter
}

// reached reports that the current file has so many frames.
func (e *encoder) reached(frames int) {
	if e.progress != nil {
		e.progress(frames - e.reported)
	}
	e.reported = frames
}

// A meter stands between an encoder and its file. It fails once its context has
// ended or its limit is passed, which stops any encoder.
type meter struct {
	ctx         context.Context
	w           io.Writer
	size, limit int64
}

func (m *meter) full() bool { return m.limit > 0 && m.size > m.limit }

func (m *meter) Reserve(bytes int64) error {
	if m.limit > 0 && bytes > m.limit {
		m.size = bytes
		return io.ErrShortWrite
	}
	if w, ok := m.w.(Reserver); ok {
		return w.Reserve(bytes)
	}
	return nil
}

func (m *meter) Write(p []byte) (int, error) {
	if m.size += int64(len(p)); m.full() {
		return 0, io.ErrShortWrite
	}
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	return m.w.Write(p)
}
