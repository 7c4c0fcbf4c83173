package ffmpeg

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
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/golden"
)

const maxPixels = 8192 * 8192 // in a frame, as package golden has it

// demuxerOf names the container to ffmpeg. Left to guess, it would also follow a
// playlist to other files.
func demuxerOf(name string) string {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".mp4", ".mov":
		return "mov"
	case ".webm":
		return "matroska"
	}
	return ""
}

// IsVideo reports whether a file's name is that of a video that can be read.
func IsVideo(name string) bool { return demuxerOf(name) != "" }

// A Video is one pass through a video's frames.
type Video struct {
	ffmpeg *process
	pixels io.Reader
	frame  *image.NRGBA
	delays []time.Duration // of the frames still to come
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
	if s.Codec == "vp9" { // ffmpeg's own decoder drops alpha
		input = append([]string{"-c:v", "libvpx-vp9"}, input...)
	}
	v := &Video{frame: image.NewNRGBA(image.Rect(0, 0, s.Width, s.Height)), delays: s.delays}
	v.ffmpeg = command(ctx, "ffmpeg", bytes.NewReader(stdin), append(input,
		"-nostdin", "-map", "0:v:0", "-vf", filter, "-fps_mode", "passthrough", "-pix_fmt", "rgba", "-f", "rawvideo", "-")...)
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

// A stream is what ffprobe says of a video.
type stream struct {
	Codec         string `json:"codec_name"`
	Width, Height int
	delays        []time.Duration
}

func probe(ctx context.Context, input []string, stdin []byte) (*stream, error) {
	ffprobe := command(ctx, "ffprobe", bytes.NewReader(stdin), append(input,
		"-select_streams", "v:0", "-show_entries", "stream=codec_name,width,height:packet=pts_time,duration_time", "-of", "json")...)
	text, err := ffprobe.Output()
	if err := ffprobe.outcome(err); err != nil {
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
	if err := golden.CheckLimits(image.Pt(s.Width, s.Height), len(packets)); err != nil {
		return nil, err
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
