//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

func init() { suites["replay"] = suite{"buddy replay on a long log", benchReplay} }

const logBytes = 200 << 20

// benchReplay streams the logs to disk, because a child's peak is never below
// the size that this process had when it forked.
func benchReplay(b *bench) error {
	plain, compressed := b.path("replay.jsonl"), b.path("replay.jsonl.zstd")
	if err := errors.Join(generate(plain, writeLog), generate(compressed, writeCompressedLog)); err != nil {
		return err
	}
	costs, err := race(1,
		command(b.buddy, "replay", plain),
		command(b.buddy, "replay", plain, "--json"),
		command(b.buddy, "replay", compressed, "--json"),
		command(b.buddy, "replay", compressed, "-o", b.path("replay.gif")))
	if err != nil {
		return err
	}
	table(fmt.Sprintf("A %d MiB log", logBytes>>20), "wall s", "MiB a second", "peak MiB")
	for i, name := range []string{"plain, listed", "plain, --json", "zstd, --json", "zstd, -o replay.gif"} {
		c := costs[i]
		row("%s | %.1f | %.0f | %d", name, c.wall.Seconds(), logBytes/(1<<20)/c.wall.Seconds(), c.peak>>20)
	}
	return nil
}

func writeLog(w io.Writer) error {
	turn := turnEvents()
	size, err := fmt.Fprintln(w, `{"type":"session","version":0,"id":"long"}`)
	for seq, n := 0, 0; err == nil && size < logBytes; seq, size = seq+1, size+n {
		n, err = fmt.Fprintf(w, "{%s}\n", foldEvent(turn, seq))
	}
	return err
}

func writeCompressedLog(w io.Writer) error {
	frames, err := zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithWindowSize(2<<20))
	if err != nil {
		return err
	}
	return errors.Join(writeLog(frames), frames.Close())
}
