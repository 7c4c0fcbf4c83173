package manifest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/buddy-avatar/buddy/cmd/internal/yamlfile"
	"github.com/buddy-avatar/buddy/cmd/picture"
)

// Frames returns how many frames all the pictures have together.
func (m *Manifest) Frames() (n int) {
	for _, p := range m.Pictures {
		n += p.Frames
	}
	return n
}

// A Drawn is one file of a manifest, in memory.
type Drawn struct {
	Picture *Picture
	Path    string
	Data    []byte
}

// Draw draws every picture, several at once, and hands each file to take, which
// must be safe for concurrent use and may keep it. A picture that fails does not
// stop the others. The failures are returned in the manifest's order.
func (m *Manifest) Draw(ctx context.Context, take func(Drawn) error, progress func(frames int)) []error {
	failures := make([]error, len(m.Pictures))
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(m.Pictures); i = int(taken.Add(1)) - 1 {
				p := m.Pictures[i]
				if err := p.EncodeFiles(ctx, inMemory(p, take), progress); err != nil {
					failures[i] = yamlfile.Locate(m.Path, yamlfile.OnLine(p.line, err))
				}
			}
		})
	}
	workers.Wait()
	return slices.DeleteFunc(failures, func(err error) bool { return err == nil })
}

func inMemory(p *Picture, take func(Drawn) error) picture.Sink {
	return func(path string, fill func(io.Writer) error) error {
		var held heldFile
		if err := fill(&held); err != nil {
			return err
		}
		return take(Drawn{p, path, held.data.Bytes()})
	}
}

type heldFile struct{ data bytes.Buffer }

// Reserve makes h a [picture.Reserver].
func (h *heldFile) Reserve(bytes int64) error {
	if bytes > maxHeldBytes {
		return fmt.Errorf("the picture is over %d MiB, too large for a manifest (use buddy render)", maxHeldBytes>>20)
	}
	return nil
}

func (h *heldFile) Write(p []byte) (int, error) {
	if err := h.Reserve(int64(h.data.Len() + len(p))); err != nil {
		return 0, err
	}
	return h.data.Write(p)
}
