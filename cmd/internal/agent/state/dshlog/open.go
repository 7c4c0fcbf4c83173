package dshlog

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zstd"
)

// Find returns the log that path names: path itself, or in a session's
// directory the log of the newest format, since older ones stay beside it.
func Find(path string) (string, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return path, err
	}
	files, err := os.ReadDir(path)
	if err != nil {
		return "", err
	}
	newest, highest := "", 0
	for _, file := range files {
		if format, ok := formatOf(file.Name()); ok && format >= highest {
			newest, highest = file.Name(), format
		}
	}
	if newest == "" {
		return "", fmt.Errorf("%s holds no session log (want session.jsonl or session.vN.jsonl, with or without .zstd)", path)
	}
	return filepath.Join(path, newest), nil
}

func formatOf(name string) (int, bool) {
	stem, isLog := strings.CutSuffix(strings.TrimSuffix(name, ".zstd"), ".jsonl")
	if stem == "session" {
		return 0, isLog
	}
	number, isVersioned := strings.CutPrefix(stem, "session.v")
	format, err := strconv.Atoi(number)
	return format, isLog && isVersioned && err == nil
}

// decompress returns the text of a log, whether or not it is compressed.
func decompress(r io.Reader) (io.ReadCloser, error) {
	const magic = "\x28\xb5\x2f\xfd"
	in := bufio.NewReader(r)
	if start, _ := in.Peek(len(magic)); string(start) != magic {
		return io.NopCloser(in), nil // a failure to read recurs at the first line
	}
	// One block at a time, so that all the text before a cut is delivered.
	decoder, err := zstd.NewReader(wholeReads{in}, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	return decoder.IOReadCloser(), nil
}

// maxWindow is what the zstd command accepts by default.
const maxWindow = 128 << 20

var errCutOff = errors.New("cut off")

// wholeReads reports a short read as errCutOff. The decoder asks only for bytes
// that must be there, but takes a cut in a frame's magic number for a clean end.
type wholeReads struct{ io.Reader }

func (r wholeReads) Read(p []byte) (int, error) {
	n, err := io.ReadFull(r.Reader, p)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		err = errCutOff
	}
	return n, err
}
