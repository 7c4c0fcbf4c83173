package golden

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/buddy-avatar/buddy/golden/internal/decode"
)

// A Source is a picture to compare. It is read when it is compared, and again
// if it appears in an HTML report.
type Source struct {
	name    string
	caption string
	encoded func() (*io.SectionReader, io.Closer, error)
	decoded func() (Frames, error)
}

// File is the picture in a file. Its content tells its format.
func File(path string) Source {
	return Source{name: path, caption: "on disk: " + path, encoded: func() (*io.SectionReader, io.Closer, error) {
		info, err := os.Stat(path) // before opening, which would block on a pipe
		if err != nil {
			return nil, nil, err
		}
		if !info.Mode().IsRegular() {
			return nil, nil, errors.New("not a regular file")
		}
		f, err := os.Open(path)
		if err != nil {
			return nil, nil, err
		}
		return io.NewSectionReader(f, 0, info.Size()), f, nil
	}}
}

// Bytes is an encoded picture in memory.
func Bytes(data []byte) Source {
	return Source{encoded: func() (*io.SectionReader, io.Closer, error) {
		return io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), io.NopCloser(nil), nil
	}}
}

// Image is a still picture.
func Image(m image.Image) Source {
	return Decoded(func() (Frames, error) { return &still{m}, nil })
}

// Decoded is an animation that the caller decodes or draws, such as a video.
// Each call of open starts from the first frame. If there is no such picture,
// its error should wrap [fs.ErrNotExist].
func Decoded(open func() (Frames, error)) Source {
	return Source{decoded: open}
}

// Captioned returns s with a few words that tell the HTML report's reader where
// the picture comes from.
func (s Source) Captioned(caption string) Source {
	s.caption = caption
	return s
}

// Frames is one pass through an animation. Its colours are sRGB, unless it also has
// the method
//
//	ColorSpace() (primaries, transfer uint8)
//
// which numbers them as video does (ITU-T H.273).
type Frames interface {
	// Next returns a whole frame and how long it shows, or io.EOF after the
	// last. The image may be reused for the frame after it. An *image.NRGBA
	// is the quickest to compare.
	Next() (image.Image, time.Duration, error)
	// Plays is how many times the animation plays; 0 is forever.
	Plays() int
	Close() error
}

type still struct{ image image.Image }

func (s *still) Plays() int   { return 1 }
func (s *still) Close() error { return nil }

func (s *still) Next() (image.Image, time.Duration, error) {
	m := s.image
	if m == nil {
		return nil, 0, io.EOF
	}
	s.image = nil
	return m, 0, nil
}

// A picture is an open [Source]: SVG text, a Lottie, or a position in a run of frames.
type picture struct {
	label  string // names the picture in errors
	closer io.Closer
	svg    *io.SectionReader
	lottie *lottie

	decode.Stream
	decode.Frame
	size  image.Point
	index int
	end   time.Duration // when the frame gives way to the next
	ended bool
}

// open reads a source's headers. Close the picture even after an error.
func (s Source) open(side string) (*picture, error) {
	p := &picture{label: side + " picture", index: -1}
	if s.name != "" {
		p.label = s.name
	}
	switch {
	case s.encoded != nil:
		r, closer, err := s.encoded()
		if err != nil {
			return p, p.blame(err)
		}
		p.closer = closer
		return p, p.blame(p.openEncoded(r))
	case s.decoded != nil:
		frames, err := s.decoded()
		if err != nil {
			return p, p.blame(err)
		}
		p.closer = frames
		p.OpenImages(frames)
		_, p.Single = frames.(*still)
		return p, nil
	}
	return p, p.blame(fs.ErrNotExist)
}

func (p *picture) openEncoded(r *io.SectionReader) error {
	head := make([]byte, 512)
	n, err := r.ReadAt(head, 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	head = head[:n]
	starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }
	switch {
	case n == 0:
		return errors.New("the file is empty")
	case bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("<")):
		return p.openSVG(r)
	case bytes.HasPrefix(bytes.TrimLeft(head, "\ufeff \t\r\n"), []byte("{")):
		return p.openLottie(r)
	case starts(gzipMagic):
		return p.openTGS(r)
	case starts(zipMagic):
		return p.openDotLottie(r)
	case starts("\xff\xfe<\x00"), starts("\xfe\xff\x00<"):
		return p.openSVG(r)
	case starts("\xff\xfe"), starts("\xfe\xff"):
		return errors.New("the file is UTF-16 text (in PowerShell, > damages pictures)")
	case starts("version https://git-lfs"):
		return errors.New("the file is a Git LFS pointer (run git lfs pull)")
	}
	if err := p.Open(r, head); !errors.Is(err, decode.ErrFormat) {
		return err
	}
	return errors.New("not a PNG, APNG, GIF, JPEG, WebP, ICO, SVG or Lottie file")
}

// advanceIf moves on to the next frame, or sets ended and stays on the last.
func (p *picture) advanceIf(due bool) error {
	if !due {
		return nil
	}
	f, err := p.Next()
	switch {
	case errors.Is(err, io.EOF) && p.index < 0:
		return p.blame(errors.New("there are no frames"))
	case errors.Is(err, io.EOF):
		p.ended = true
	case err != nil:
		return p.blame(err)
	default:
		p.Frame, p.size = f, f.Size
		p.index++
		p.end += f.Delay
	}
	return nil
}

// moves reports whether the frames so far show the picture to be an animation.
func (p *picture) moves() bool { return p.index > 0 || p.end > 0 }

// blame names the picture in an error, if there is one.
func (p *picture) blame(err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == p.label {
		err = e.Err
	}
	return fmt.Errorf("%s: %w", p.label, decode.Truncated(err))
}

func (p *picture) close() {
	if p.closer != nil {
		p.closer.Close()
	}
}

// CheckLimits returns an error if so many frames of that size are more than can
// be compared. A source that is [Decoded] can ask before it decodes any.
func CheckLimits(size image.Point, frames int) error { return decode.CheckLimits(size, frames) }
