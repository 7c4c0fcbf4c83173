package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/golden"
)

// A stream is what ffprobe says of a video.
type stream struct {
	Codec         string `json:"codec_name"`
	Width, Height int
	PixelAspect   string                       `json:"sample_aspect_ratio"`
	Primaries     string                       `json:"color_primaries"`
	Transfer      string                       `json:"color_transfer"`
	SideData      []struct{ Rotation float64 } `json:"side_data_list"`
	delays        []time.Duration
}

func probe(ctx context.Context, input []string, stdin []byte) (*stream, error) {
	ffprobe := command(ctx, "ffprobe", bytes.NewReader(stdin), append(input,
		"-select_streams", firstVideo, "-show_streams", "-show_entries", "packet=pts_time,duration_time,flags", "-of", "json")...)
	text, err := ffprobe.Output()
	if err := ffprobe.outcome(err); err != nil {
		return nil, err
	}
	type packet struct {
		Start  float64 `json:"pts_time,string"`
		Length float64 `json:"duration_time,string"`
		Flags  string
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
	// A video that was trimmed without encoding keeps frames that are decoded and discarded.
	s, packets := &found.Streams[0], slices.DeleteFunc(found.Packets, func(p packet) bool { return strings.Contains(p.Flags, "D") })
	if err := golden.CheckLimits(s.shownSize(), len(packets)); err != nil {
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

// shownSize is the size that a browser gives the video: stretched, never shrunk,
// until its pixels are square, and then turned.
func (s *stream) shownSize() image.Point {
	width, height := float64(s.Width), float64(s.Height)
	var x, y float64
	if _, err := fmt.Sscanf(s.PixelAspect, "%f:%f", &x, &y); err == nil && x > 0 && y > 0 {
		width, height = width*max(x/y, 1), height*max(y/x, 1)
	}
	for _, side := range s.SideData {
		if math.Abs(math.Mod(math.Round(side.Rotation), 180)) == 90 {
			width, height = height, width
		}
	}
	return image.Pt(int(math.Round(width)), int(math.Round(height)))
}

// ffprobe's names, at their numbers in ITU-T H.273. Television's curves are left
// out, since browsers play them as sRGB.
var (
	primariesNames = [...]string{4: "bt470m", 5: "bt470bg", 6: "smpte170m", 7: "smpte240m", 8: "film", 9: "bt2020", 11: "smpte431", 12: "smpte432", 22: "ebu3213"}
	transferNames  = [...]string{4: "bt470m", 5: "bt470bg", 7: "smpte240m", 8: "linear", 16: "smpte2084", 17: "smpte428", 18: "arib-std-b67"}
)

// ColorSpace tells package golden how to read the frames' colours.
func (s *stream) ColorSpace() (primaries, transfer uint8) {
	const sRGBPrimaries, sRGBTransfer = 1, 13
	number := func(names []string, name string) uint8 { return uint8(max(slices.Index(names, name), 0)) }
	return cmp.Or(number(primariesNames[:], s.Primaries), sRGBPrimaries), cmp.Or(number(transferNames[:], s.Transfer), sRGBTransfer)
}
