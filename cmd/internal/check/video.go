package check

import (
	"context"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/ffmpeg"
	"github.com/buddy-avatar/buddy/golden"
)

// Opener returns [golden.File] extended to video, which ffmpeg decodes.
func Opener(ctx context.Context) func(path string) golden.Source {
	return func(path string) golden.Source {
		if !ffmpeg.IsVideo(path) {
			return golden.File(path)
		}
		return golden.Decoded(func() (golden.Frames, error) { return ffmpeg.Open(ctx, path, "null") })
	}
}

// compareVideo allows for what two versions of an encoder make of the same frames.
// Pixel by pixel their noise is as large as a change of ink, but unlike that it
// cancels out, so both sides are blurred first. WebM keeps time in milliseconds.
func compareVideo(ctx context.Context, path string, drawn []byte) golden.Result {
	const blur = "format=gbrap,premultiply=inplace=1,gblur=sigma=2:steps=2"
	want := golden.Decoded(func() (golden.Frames, error) { return ffmpeg.Decode(ctx, path, drawn, blur) })
	got := golden.Decoded(func() (golden.Frames, error) { return ffmpeg.Open(ctx, path, blur) })
	return golden.Compare(want, got, golden.Options{Tolerance: 12, Share: 0.001, Mean: 2, Jitter: time.Millisecond})
}
