package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	progressDelay    = 400 * time.Millisecond // quicker work shows no bar
	progressInterval = 100 * time.Millisecond
	progressCells    = 24
)

// A progressBar shows on a terminal how many frames are done. It is safe for
// concurrent use.
type progressBar struct {
	w io.Writer // nil if there is no terminal

	mu          sync.Mutex
	done, total int
	due         time.Time // of the next redraw
	width       int       // of what is on the screen
}

func newProgressBar(total int) *progressBar {
	b := &progressBar{total: max(total, 1), due: time.Now().Add(progressDelay)}
	if isTerminal(os.Stderr) {
		b.w = os.Stderr
	}
	return b
}

func (b *progressBar) add(frames int) {
	if b.w == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.done = min(b.done+frames, b.total)
	if now := time.Now(); now.After(b.due) {
		b.due = now.Add(progressInterval)
		filled := strings.Repeat("=", b.done*progressCells/b.total)
		b.width, _ = fmt.Fprintf(b.w, "\r[%-*s] %d/%d frames", progressCells, filled, b.done, b.total)
	}
}

// close wipes the bar, with spaces because not every console knows escapes.
func (b *progressBar) close() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.width > 0 {
		fmt.Fprintf(b.w, "\r%*s\r", b.width+len("^C"), "")
	}
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }
