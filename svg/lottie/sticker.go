package lottie

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// What Telegram asks of an animated sticker.
const (
	StickerRate      = 60 // frames a second
	MaxStickerLength = 3 * time.Second
	MaxStickerBytes  = 64_000
)

// details are the ways to record a sticker, from the best to the smallest. What
// rushes suffers first, since its flaws are the hardest to see.
var details = []struct {
	grid, slack, step int
	bytes             float64 // as a share of the first's, at the least
}{
	{1400, 1, 1, 1}, {1000, 1, 1, 0.82}, {1000, 2, 1, 0.68}, {1000, 1, 2, 0.5}, {1000, 2, 2, 0.41}, {750, 2, 2, 0.37},
	{550, 2, 2, 0.31}, {700, 2, 3, 0.26}, {500, 2, 4, 0.18}, {350, 1, 6, 0.12}, {200, 1, 10, 0},
}

// EncodeSticker writes clip to w as a TGS file. The clip must have [StickerRate]
// frames a second and last at most [MaxStickerLength]. Telegram wants a size of
// 512, or 100 for the icon of a pack.
//
// A file over [MaxStickerBytes] is given coarser curves and then fewer keys until
// it fits. It always plays the whole clip.
func EncodeSticker(ctx context.Context, w io.Writer, clip geometry.Clip, o *Options) error {
	c, err := compose([]Animation{{"sticker", clip}}, o)
	switch {
	case err != nil:
		return err
	case clip.Length > MaxStickerLength:
		return fmt.Errorf("a sticker lasts at most %v, not %v", MaxStickerLength, clip.Length)
	case clip.Frames > 1 && math.Abs(clip.Length.Seconds()*StickerRate-float64(clip.Frames)) >= 1:
		return fmt.Errorf("a sticker has %d frames a second, not %.4g", StickerRate, c.rate)
	}
	c.sticker, c.rate = true, StickerRate
	c.detail.Film = true // Telegram draws only whole frames
	limit := min(cmp.Or(c.MaxBytes, MaxStickerBytes), MaxStickerBytes)
	var file bytes.Buffer
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // the level is valid
	best := 0                                                   // the bytes of the first try
	for _, d := range details {
		if float64(best)*d.bytes > float64(limit) {
			continue
		}
		c.detail.Grid, c.detail.Slack, c.detail.Step = d.grid, d.slack, d.step
		file.Reset()
		packer.Reset(&file)
		if err := cmp.Or(c.encode(ctx, packer), packer.Close()); err != nil {
			return err
		}
		if file.Len() <= limit {
			_, err := file.WriteTo(w)
			return err
		}
		best = cmp.Or(best, file.Len())
	}
	return fmt.Errorf("the sticker takes %d bytes at its coarsest (want at most %d: use a simpler outline or motion)", file.Len(), limit)
}
