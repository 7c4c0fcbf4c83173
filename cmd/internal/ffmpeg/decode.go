package ffmpeg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	maxPixels  = 8192 * 8192 // in a frame, as package golden has it
	firstVideo = "V:0"       // the capital passes over cover art
)

// demuxerOf names the container to ffmpeg. Left to guess, it would also follow a
// playlist to other files.
func demuxerOf(name string) string {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".mp4", ".m4v", ".mov":
		return "mov"
	case ".webm", ".mkv":
		return "matroska"
	}
	return ""
}

// IsVideo reports whether a file's name is that of a video that can be read.
func IsVideo(name string) bool { return demuxerOf(name) != "" }

// A Video is one pass through a video's frames, as a browser shows them.
type Video struct {
	*stream
	ffmpeg *process
	pixels io.Reader
	frame  *image.NRGBA
}

// Open starts to decode a file through one of ffmpeg's filters, such as "null".
func Open(ctx context.Context, path, filter string) (*Video, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	// The protocol keeps the name from being taken for an option or a URL.
	return decode(ctx, demuxerOf(path), "file:"+path, nil, filter)
}

// Decode is [Open] for what this package has encoded for a file of that name.
// Other videos cannot always be read in order.
func Decode(ctx context.Context, name string, data []byte, filter string) (*Video, error) {
	return decode(ctx, demuxerOf(name), "pipe:0", data, filter)
}

func decode(ctx context.Context, demuxer, url string, stdin []byte, filter string) (*Video, error) {
	input := []string{"-max_pixels", fmt.Sprint(maxPixels), "-f", demuxer, "-i", url}
	s, err := probe(ctx, input, stdin)
	if err != nil {
		return nil, err
	}
	if decoder := map[string]string{"vp8": "libvpx", "vp9": "libvpx-vp9"}[s.Codec]; decoder != "" { // ffmpeg's own drop alpha
		input = append([]string{"-c:v", decoder}, input...)
	}
	// At a made-up constant rate no frame is dropped or repeated. The option that
	// asks for that outright has one name before ffmpeg 5.1 and another after.
	input = append([]string{"-r", "1"}, input...)
	size := s.shownSize()
	v := &Video{stream: s, frame: image.NewNRGBA(image.Rectangle{Max: size})}
	v.ffmpeg = command(ctx, "ffmpeg", bytes.NewReader(stdin), append(input, "-nostdin", "-map", "0:"+firstVideo,
		"-vf", fmt.Sprintf("scale=%d:%d,%s", size.X, size.Y, filter), "-pix_fmt", "rgba", "-f", "rawvideo", "-")...)
	if v.pixels, err = v.ffmpeg.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := v.ffmpeg.Start(); err != nil {
		return nil, v.ffmpeg.outcome(err)
	}
	return v, nil
}

// Plays returns 0, for ever: a container leaves looping to the player.
func (v *Video) Plays() int { return 0 }

// Next returns a frame, which the next call overwrites, and how long it shows.
// After the last it returns io.EOF.
func (v *Video) Next() (image.Image, time.Duration, error) {
	_, err := io.ReadFull(v.pixels, v.frame.Pix)
	if err == nil && len(v.delays) > 0 {
		delay := v.delays[0]
		v.delays = v.delays[1:]
		return v.frame, delay, nil
	}
	if err != nil {
		if err := v.ffmpeg.outcome(v.ffmpeg.Wait()); err != nil {
			return nil, 0, err
		}
	}
	if !errors.Is(err, io.EOF) || len(v.delays) > 0 {
		return nil, 0, errors.New("the video's frames do not match its index")
	}
	return nil, 0, io.EOF
}

// Close stops ffmpeg.
func (v *Video) Close() error {
	_, _ = v.ffmpeg.Process.Kill(), v.ffmpeg.Wait() // they fail only if it has ended already
	return nil
}
