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
		return videoFile(ctx, path, noFilter)
	}
}

const (
	noFilter = "null"
	blur     = "format=gbrap,premultiply=inplace=1,gblur=sigma=2:steps=2"
)

func videoFile(ctx context.Context, path, filter string) golden.Source {
	return golden.Decoded(func() (golden.Frames, error) { return ffmpeg.Open(ctx, path, filter) }).Captioned("on disk: " + path)
}

// compareVideo is exact, unless the file was encoded from the frames and settings
// that were drawn now. Then it allows for what two versions of an encoder make of
// them: noise that is large pixel by pixel, but cancels out in a blur.
func compareVideo(ctx context.Context, path string, drawn, stored []byte) golden.Result {
	filter, opts := noFilter, golden.Options{Jitter: time.Millisecond} // WebM keeps time in milliseconds
	if ffmpeg.SameSource(drawn, stored) {
		filter, opts.Tolerance, opts.Share, opts.Mean = blur, 12, 0.001, 2
	}
	want := golden.Decoded(func() (golden.Frames, error) { return ffmpeg.Decode(ctx, path, drawn, filter) })
	return golden.CompareContext(ctx, want.Captioned(drawnNow), videoFile(ctx, path, filter), opts)
}
