package check

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/golden"
)

// compareVideo allows for what two versions of an encoder make of the same frames.
// Pixel by pixel their noise is as large as a change of ink, but unlike that it
// cancels out, so both sides are blurred first. WebM keeps time in milliseconds.
func compareVideo(ctx context.Context, path string, drawn []byte) golden.Result {
	const blur = "format=gbrap,premultiply=inplace=1,gblur=sigma=2:steps=2"
	return golden.Compare(videoBytes(ctx, drawn, path, blur), videoFile(ctx, path, blur),
		golden.Options{Tolerance: 12, Share: 0.001, Mean: 2, Jitter: time.Millisecond})
}

const maxVideoPixels = 8192 * 8192 // in a frame, as golden has it

// demuxerOf names the container to ffmpeg. Left to guess, it would also follow a
// playlist to other files.
func demuxerOf(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".mp4", ".mov":
		return "mov"
	case ".webm":
		return "matroska"
	}
	return ""
}

func isVideo(path string) bool { return demuxerOf(path) != "" }

// videoFile is the video in a file, after one of ffmpeg's filters.
func videoFile(ctx context.Context, path, filter string) golden.Source {
	return golden.Decoded(func() (golden.Frames, error) {
		if info, err := os.Stat(path); err != nil {
			return nil, err
		} else if !info.Mode().IsRegular() {
			return nil, errors.New("not a regular file")
		}
		return openVideo(ctx, path, filter, func() {})
	})
}

// videoBytes is a video of the kind that name says. It passes through a file,
// because an MP4 cannot always be read in order.
func videoBytes(ctx context.Context, data []byte, name, filter string) golden.Source {
	return golden.Decoded(func() (golden.Frames, error) {
		f, err := os.CreateTemp("", "buddy-*"+filepath.Ext(name))
		if err != nil {
			return nil, err
		}
		remove := func() { os.Remove(f.Name()) }
		_, err = f.Write(data)
		if err := cmp.Or(err, f.Close()); err != nil {
			remove()
			return nil, err
		}
		return openVideo(ctx, f.Name(), filter, remove)
	})
}

// A video is a running ffmpeg that writes raw frames.
type video struct {
	ffmpeg     *exec.Cmd
	pixels     io.Reader
	complaints bytes.Buffer
	done       func()

	frame  *image.NRGBA
	delays []time.Duration // of the frames still to come
}

// openVideo starts decoding, and calls done when it no longer needs the file.
func openVideo(ctx context.Context, path, filter string, done func()) (_ golden.Frames, err error) {
	defer func() {
		if err != nil {
			done()
		}
	}()
	input := []string{"-v", "error", "-max_pixels", fmt.Sprint(maxVideoPixels), "-f", demuxerOf(path), "-i", "file:" + path}
	s, err := probe(ctx, input)
	if err != nil {
		return nil, err
	}
	if s.Codec == "vp9" { // ffmpeg's own decoder drops alpha
		input = append([]string{"-c:v", "libvpx-vp9"}, input...)
	}
	v := &video{frame: image.NewNRGBA(image.Rect(0, 0, s.Width, s.Height)), delays: s.delays, done: done}
	v.ffmpeg = exec.CommandContext(ctx, "ffmpeg", slices.Concat([]string{"-nostdin"}, input,
		[]string{"-map", "0:v:0", "-vf", filter, "-fps_mode", "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo", "-"})...)
	v.ffmpeg.Stderr = &v.complaints
	if v.pixels, err = v.ffmpeg.StdoutPipe(); err == nil {
		err = v.ffmpeg.Start()
	}
	return v, failure("ffmpeg", err, nil)
}

func (v *video) Plays() int { return 0 } // a container leaves it to the player

func (v *video) Next() (image.Image, time.Duration, error) {
	_, err := io.ReadFull(v.pixels, v.frame.Pix)
	if err == nil && len(v.delays) > 0 {
		delay := v.delays[0]
		v.delays = v.delays[1:]
		return v.frame, delay, nil
	}
	if err != nil {
		status := v.ffmpeg.Wait()
		if err := failure("ffmpeg", status, v.complaints.Bytes()); err != nil {
			return nil, 0, err
		}
	}
	if !errors.Is(err, io.EOF) || len(v.delays) > 0 {
		return nil, 0, errors.New("the video's frames do not match its index")
	}
	return nil, 0, io.EOF
}

func (v *video) Close() error {
	// Both fail only if ffmpeg has ended already.
	_, _ = v.ffmpeg.Process.Kill(), v.ffmpeg.Wait()
	v.done()
	return nil
}

// A stream is what ffprobe says of a video.
type stream struct {
	Codec         string `json:"codec_name"`
	Width, Height int
	delays        []time.Duration
}

func probe(ctx context.Context, input []string) (*stream, error) {
	var complaints bytes.Buffer
	ffprobe := exec.CommandContext(ctx, "ffprobe", slices.Concat(input, []string{
		"-select_streams", "v:0", "-show_entries", "stream=codec_name,width,height:packet=pts_time,duration_time", "-of", "json"})...)
	ffprobe.Stderr = &complaints
	text, err := ffprobe.Output()
	if err := failure("ffprobe", err, complaints.Bytes()); err != nil {
		return nil, err
	}
	type packet struct {
		Start  float64 `json:"pts_time,string"`
		Length float64 `json:"duration_time,string"`
	}
	var found struct {
		Streams []stream
		Packets []packet
	}
	if err := json.Unmarshal(text, &found); err != nil {
		return nil, err
	}
	if len(found.Streams) == 0 {
		return nil, errors.New("the file holds no video")
	}
	s, packets := &found.Streams[0], found.Packets
	if pixels := int64(s.Width) * int64(s.Height); pixels <= 0 || pixels > maxVideoPixels {
		return nil, fmt.Errorf("size %dx%d is not within the limit of %d pixels", s.Width, s.Height, maxVideoPixels)
	}
	slices.SortFunc(packets, func(a, b packet) int { return cmp.Compare(a.Start, b.Start) }) // they are stored in decoding order
	for i, p := range packets {
		if i+1 < len(packets) {
			p.Length = packets[i+1].Start - p.Start
		}
		s.delays = append(s.delays, time.Duration(p.Length*float64(time.Second)).Round(time.Microsecond))
	}
	return s, nil
}

// failure sums up a run of a program. Any complaint counts, since ffmpeg plays
// what it can of a damaged file and exits with 0.
func failure(program string, err error, complaints []byte) error {
	first, _, _ := strings.Cut(string(complaints), "\n")
	if _, message, tagged := strings.Cut(first, "] "); tagged { // as in "[mov @ 0x55d0] "
		first = message
	}
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("reading video needs %s on PATH (install ffmpeg)", program)
	case first != "":
		return fmt.Errorf("%s: %s", program, strings.TrimSpace(first))
	case err != nil:
		return fmt.Errorf("%s: %w", program, err)
	}
	return nil
}
