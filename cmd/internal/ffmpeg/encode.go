package ffmpeg

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// Options say how a film is encoded.
type Options struct {
	Quality raster.Quality
	// MaxBytes, if not zero, is a size that WebM gives up fidelity to stay under.
	// It is an aim and no promise.
	MaxBytes int64
	// Progress, if not nil, is told how many frames ffmpeg has been sent.
	Progress func(frames int)
	// Reserve, if not nil, is told how many bytes ffmpeg has made so far, and
	// stops it by returning an error.
	Reserve func(bytes int64) error
}

// Video is tagged in full, or players would guess: sRGB's primaries and curve,
// and the BT.601 matrix. Chromium's software path decodes that one within a level
// or two, where with BT.709 a strong ink's blue is off by six.
const (
	toYUV   = "scale=out_color_matrix=bt601:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_int+bitexact"
	yuvTags = "setparams=range=tv:colorspace=smpte170m:color_primaries=bt709:color_trc=iec61966-2-1"
)

// The encoders' settings, by quality.
var (
	x264 = [...]string{raster.Fast: "-preset veryfast -crf 20", raster.Normal: "-preset medium -crf 18", raster.Best: "-preset slow -crf 12", raster.Small: "-preset medium -crf 26"}
	vp9  = [...]string{raster.Fast: "-deadline realtime -cpu-used 7 -crf 28", raster.Normal: "-cpu-used 4 -crf 24", raster.Best: "-cpu-used 2 -crf 14", raster.Small: "-cpu-used 4 -crf 36"}
)

// EncodeMP4 writes f, which must be opaque, to w as H.264. That has only even
// sides, so an odd one gains a pixel of background at the right or the bottom.
func EncodeMP4(ctx context.Context, w io.Writer, f *raster.Film, o Options) error {
	f = asVideo(f)
	pad := fmt.Sprintf("pad=%d:%d:color=%s", f.Width+f.Width%2, f.Height+f.Height%2, ink.Hex(f.Background))
	return encode(ctx, w, newFeed(f), o, fmt.Sprintf(
		"-vf %s,format=rgb24,%s,format=yuv420p,%s -c:v libx264 %s -tune animation -x264-params cpu-independent=1 -movflags +faststart -f mp4",
		pad, toYUV, yuvTags, x264[o.Quality]))
}

// EncodeWebM writes f to w as VP9, with alpha unless its background is opaque.
func EncodeWebM(ctx context.Context, w io.Writer, f *raster.Film, o Options) error {
	f = asVideo(f)
	frames, pixels := newFeed(f), "yuv420p"
	if f.Background.A < 0xff {
		frames.hidden, pixels = f.Cells[0].Ink, "yuva420p"
	}
	// Alpha is a second stream with the same bit rate, and rate control overshoots.
	const shareOfBytes = 0.45
	bitRate := int64(float64(8*o.MaxBytes) * shareOfBytes / f.Length.Seconds())
	return encode(ctx, w, frames, o, fmt.Sprintf("-vf %s,format=%s,%s -c:v libvpx-vp9 %s -b:v %d -row-mt 1 -f webm",
		toYUV, pixels, yuvTags, vp9[o.Quality], min(bitRate, 1e9)))
}

// encode goes through a file, because each container's header is finished last.
func encode(ctx context.Context, w io.Writer, frames *feed, o Options, output string) error {
	dir, err := os.MkdirTemp("", "buddy-ffmpeg")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)

	f, out := frames.film, filepath.Join(dir, "out")
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	frames.between = func(sent int) {
		if o.Progress != nil {
			o.Progress(sent)
		}
		if info, err := os.Stat(out); err == nil && o.Reserve != nil {
			if err := o.Reserve(info.Size()); err != nil {
				stop(err)
			}
		}
	}
	input := fmt.Sprintf("-f rawvideo -pix_fmt rgba -video_size %dx%d -framerate %d/%d -i pipe:0",
		f.Width, f.Height, f.Frames*1000, max(f.Length.Round(time.Millisecond).Milliseconds(), 1))
	// These keep dates, random ids and the number of cores out of the bytes.
	const reproducibly = "-fflags +bitexact -flags:v +bitexact -map_metadata -1 -threads 4"
	const promptly = "-flush_packets 1" // or the file would grow 256 kB at a time
	fingerprint := newFingerprint(input + " " + output)
	ffmpeg := command(ctx, "ffmpeg", io.TeeReader(frames, fingerprint),
		strings.Fields("-nostdin "+input+" "+reproducibly+" "+promptly+" -metadata comment="+blankFingerprint+" "+output+" out")...)
	ffmpeg.Dir = dir
	if err := ffmpeg.Run(); err != nil {
		return cmp.Or(context.Cause(ctx), ffmpeg.outcome(err))
	}
	video, err := os.ReadFile(out)
	if err != nil {
		return err
	}
	_ = os.RemoveAll(dir) // now, since a write to a pipe may never return
	fillFingerprint(video, fingerprint)
	_, err = w.Write(video)
	return err
}

// asVideo holds a still for a second. Players and services make little of a
// video with one frame and no rate.
func asVideo(f *raster.Film) *raster.Film {
	if f.Length > 0 {
		return f
	}
	held := *f
	held.Frames, held.Length = 25, time.Second
	return &held
}

// A feed reads as a film's raw pixels, and paints each frame when it is reached.
type feed struct {
	film    *raster.Film
	painter *raster.Painter
	// between is told how many frames have been sent, before each and at the end.
	between func(frames int)
	// hidden is the colour given to transparent pixels. Video shares colour among
	// neighbours, so black ones would darken every edge.
	hidden color.NRGBA

	sent  int
	frame []byte
	rest  []byte // of the last one painted
}

func newFeed(f *raster.Film) *feed {
	return &feed{film: f, painter: raster.NewPainter(f)}
}

func (f *feed) paint(frame int) []byte {
	painted := f.painter.Paint(frame).Pix
	if f.film.Background.A == 0xff {
		return painted
	}
	f.frame = append(f.frame[:0], painted...)
	for pixel := range slices.Chunk(f.frame, 4) {
		if pixel[3] == 0 {
			pixel[0], pixel[1], pixel[2] = f.hidden.R, f.hidden.G, f.hidden.B
		}
	}
	return f.frame
}

func (f *feed) Read(p []byte) (int, error) {
	if len(f.rest) == 0 {
		f.between(f.sent)
		if f.sent == f.film.Frames {
			return 0, io.EOF
		}
		f.rest = f.paint(f.sent)
		f.sent++
	}
	n := copy(p, f.rest)
	f.rest = f.rest[n:]
	return n, nil
}
