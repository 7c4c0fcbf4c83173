// Package jsonl reads JSON lines written by other programs, tolerantly and in
// bounded memory.
package jsonl

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Line is a line that is not blank.
type Line struct {
	Number int    // from 1, counting blank lines
	Text   []byte // valid until the next line is read
	Ended  bool   // by a newline, rather than by the end of the input
	Err    error  // set, in place of Text, if the line is too long
}

// Text returns r as UTF-8, following a byte order mark if there is one.
func Text(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Lines yields the lines of r as they arrive, going on past any that exceed
// limit bytes. A read error comes last, with the number of the line it cut.
func Lines(r io.Reader, limit int) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		in := bufio.NewReader(Text(r))
		var text []byte
		for number := 1; ; number++ {
			text = text[:0]
			err := bufio.ErrBufferFull
			for errors.Is(err, bufio.ErrBufferFull) {
				var part []byte
				if part, err = in.ReadSlice('\n'); len(text) <= limit {
					if len(part) > cap(text)-len(text) {
						text = append(make([]byte, 0, roomFor(len(text)+len(part), limit+in.Size())), text...)
					}
					text = append(text, bytes.TrimSuffix(part, []byte("\n"))...)
				}
			}
			line := Line{Number: number, Ended: err == nil}
			switch {
			case err != nil && err != io.EOF:
				yield(line, err)
				return
			case len(text) > limit:
				line.Err = fmt.Errorf("longer than %d bytes", limit)
			case len(bytes.TrimSpace(text)) > 0:
				line.Text = text
			}
			if (line.Text != nil || line.Err != nil) && !yield(line, nil) || !line.Ended {
				return
			}
		}
	}
}

// roomFor grows a line's buffer in few steps. Append takes many, which together
// leave four times the line behind, whereas pages never written cost nothing.
func roomFor(size, most int) int {
	if size > 1<<20 {
		return most
	}
	return min(8*size, most)
}
