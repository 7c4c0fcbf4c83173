package render

import (
	"fmt"
	"os"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/geometry/outline"
)

// outlines holds the bodies read so far by path, since all of a manifest's
// pictures may share one.
type outlines map[string]*geometry.Body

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
	body, err := outline.Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %s", path, withoutPackage(err))
	}
	known[path] = body
	return body, nil
}
