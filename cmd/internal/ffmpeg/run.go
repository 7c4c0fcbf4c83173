// Package ffmpeg writes and reads video with the programs
// ffmpeg and ffprobe, which it finds on PATH.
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

// A process is one run of ffmpeg or ffprobe, which its context kills.
type process struct {
	*exec.Cmd
	ctx        context.Context
	complaints bytes.Buffer
}

func command(ctx context.Context, program string, stdin io.Reader, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(ctx, program, append([]string{"-loglevel", "error"}, args...)...), ctx: ctx}
	p.Stdin, p.Stderr = stdin, &p.complaints
	p.WaitDelay = time.Second // a wrapper script's child may hold the pipes open
	return p
}

// outcome sums up a process that has ended with err, in one line. Any complaint
// counts, since ffmpeg plays what it can of a damaged file and exits with 0.
func (p *process) outcome(err error) error {
	switch {
	case err == nil && p.complaints.Len() == 0:
		return nil
	case p.ctx.Err() != nil:
		return p.ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("MP4 and WebM need %s, which is not on PATH (try apt install ffmpeg or brew install ffmpeg)", p.Args[0])
	}
	first, _, _ := strings.Cut(p.complaints.String(), "\n") // the later ones follow from it
	if _, message, tagged := strings.Cut(first, "] "); tagged {
		first = message // without "[mov @ 0x55d0] "
	}
	return fmt.Errorf("%s failed: %s", p.Args[0], cmp.Or(strings.TrimSpace(first), fmt.Sprint(err)))
}
