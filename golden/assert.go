package golden

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// T is the part of testing.TB that [Assert] uses. Naming it here keeps package
// testing out of programs that only compare.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Logf(format string, args ...any)
	ArtifactDir() string
}

// Assert fails the test unless got matches the baseline at path, and then
// leaves an HTML report among the test's artifacts (go test -artifacts).
//
// With BUDDY_UPDATE=1 in the environment it writes got to path instead, an
// [Image] as PNG. A baseline that already matches is left alone.
func Assert(t T, path string, got Source, opts Options) {
	t.Helper()
	if got.caption == "" {
		got.caption = "made by the test"
	}
	r := Compare(File(path), got, opts)
	r.Name = path
	if r.OK() {
		return
	}
	if update, _ := strconv.ParseBool(os.Getenv("BUDDY_UPDATE")); update {
		if err := writeBaseline(path, got); err != nil {
			t.Errorf("golden: updating %s: %v", path, err)
			return
		}
		t.Logf("golden: updated %s", path)
		return
	}
	if r.Status == Extra {
		r.Reason = "there is no baseline yet"
	}
	t.Errorf("golden: %v\nTo see it, run go test -artifacts; to accept it, set BUDDY_UPDATE=1.", r)
	var page bytes.Buffer
	err := Results{r}.WriteHTML(context.Background(), &page)
	if err == nil {
		name := strings.NewReplacer("/", "_", `\`, "_", ":", "_").Replace(path) + ".html"
		err = os.WriteFile(filepath.Join(t.ArtifactDir(), name), page.Bytes(), 0o666)
	}
	if err != nil {
		t.Logf("golden: no report: %v", err)
	}
}

func writeBaseline(path string, got Source) error {
	if r := Compare(got, got, Options{}); !r.OK() {
		return errors.New(r.Reason)
	}
	data, err := got.encode()
	if err != nil {
		return err
	}
	if got.encoded == nil && !strings.EqualFold(filepath.Ext(path), ".png") {
		return errors.New("an image is stored as PNG, so its baseline must be named .png")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	temp := path + ".new"
	defer os.Remove(temp)
	if err := os.WriteFile(temp, data, 0o666); err != nil {
		return err
	}
	return os.Rename(temp, path)
}

// encode returns a source's own bytes, or a still as PNG.
func (s Source) encode() ([]byte, error) {
	if s.encoded != nil {
		r, closer, err := s.encoded()
		if err != nil {
			return nil, err
		}
		defer closer.Close()
		return io.ReadAll(r)
	}
	p, err := s.open("actual")
	defer p.close()
	if err == nil {
		err = p.advanceIf(true)
	}
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	if err := png.Encode(&b, p.Image()); err != nil {
		return nil, err
	}
	if _, err := p.Next(); !errors.Is(err, io.EOF) {
		return nil, errors.New("decoded frames cannot be stored; pass the encoded animation as golden.Bytes")
	}
	return b.Bytes(), nil
}
