// Package ffmpeg writes the formats that take the program ffmpeg,
// which it finds on PATH.
//
// No name that a user chose reaches ffmpeg, which could take it for an option,
// a protocol or a pattern.
package ffmpeg

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// ErrMissing is the error of every function when there is no ffmpeg.
var ErrMissing = errors.New("WebP, MP4 and WebM need ffmpeg, which is not on PATH (install it, such as with apt install ffmpeg or brew install ffmpeg)")

// run runs ffmpeg in a folder until it ends or ctx kills it. A failure is one
// line, with ffmpeg's first complaint: the later ones follow from it.
func run(ctx context.Context, dir string, stdin io.Reader, stdout io.Writer, args ...string) error {
	cmd := exec.CommandContext(ctx, "ffmpeg", append([]string{"-nostdin", "-loglevel", "error"}, args...)...)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, stdin, stdout, &stderr
	cmd.WaitDelay = time.Second // a wrapper script's child may hold the pipes open
	switch err := cmd.Run(); {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return ErrMissing
	default:
		complaint, _, _ := strings.Cut(stderr.String(), "\n")
		return fmt.Errorf("ffmpeg failed: %s", cmp.Or(strings.TrimSpace(complaint), err.Error()))
	}
}
