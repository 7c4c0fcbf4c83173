package render

import (
	"fmt"
	"os"
	"sync"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/geometry/outline"
)

// outlines holds the bodies read so far by path, since all of a manifest's
// pictures may share one.
type outlines map[string]*geometry.Body

// loadOutline sets the body, unless the picture would replace the drawing.
func (p *Picture) loadOutline(known outlines) (err error) {
	drawing, _ := os.Stat(p.outline)
	if out, err := os.Stat(p.Out); err == nil && os.SameFile(drawing, out) {
		return fmt.Errorf("%s would be overwritten by the picture (choose another name)", p.outline)
	}
	p.avatar.Body, err = known.read(p.outline)
	return err
}

func (known outlines) read(path string) (*geometry.Body, error) {
	if body, ok := known[path]; ok {
		return body, nil
	}
	if err := checkFile(path, outline.MaxBytes); err != nil {
		return nil, err
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	defer divertStdout()()
	body, err := outline.Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", path, withoutPackage(err))
	}
	known[path] = body
	return body, nil
}

var stdoutMu sync.Mutex

// divertStdout sends standard output to standard error until restore is called.
// The canvas package prints its warnings there, where a picture may be going.
func divertStdout() (restore func()) {
	stdoutMu.Lock()
	stdout := os.Stdout
	os.Stdout = os.Stderr
	return func() {
		os.Stdout = stdout
		stdoutMu.Unlock()
	}
}
