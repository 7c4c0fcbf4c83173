package golden

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/golden/internal/decode"
)

const (
	gzipMagic = "\x1f\x8b"
	zipMagic  = "PK\x03\x04"

	// maxLottieBytes bounds what a file unpacks to. Its values take ten times that.
	maxLottieBytes = 64 << 20
)

// A lottie is the content of a Lottie, TGS or dotLottie file.
type lottie struct {
	// value is the animation or, for an archive, an object with a key for each file.
	value   any
	archive bool
	// lateTypes is set if a shape has a list or an object before its "ty", as after
	// its keys were sorted. Native players then draw nothing.
	lateTypes bool
	room      int64 // the bytes that may yet be read
}

func (p *picture) openLottie(r io.Reader) (err error) {
	l := &lottie{room: maxLottieBytes}
	if l.value, err = l.readJSON(r); err != nil {
		return err
	}
	if animation, _ := l.value.(map[string]any); animation["layers"] == nil || animation["fr"] == nil {
		return errors.New("the JSON is not a Lottie animation")
	}
	p.lottie = l
	return nil
}

func (p *picture) openTGS(r *io.SectionReader) error {
	text, err := gzip.NewReader(r)
	if err == nil {
		err = p.openLottie(text)
	}
	if err != nil {
		return fmt.Errorf("the file is gzipped, but is no TGS: %w", decode.Truncated(err))
	}
	return nil
}

func (p *picture) openDotLottie(r *io.SectionReader) error {
	archive, err := zip.NewReader(r, r.Size())
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == "manifest.json" }) {
		return errors.New("the ZIP is not a dotLottie: it has no manifest.json")
	}
	files := map[string]any{}
	l := &lottie{value: files, archive: true, room: maxLottieBytes}
	for _, f := range archive.File {
		if f.FileInfo().IsDir() {
			continue
		}
		if _, twice := files[f.Name]; twice {
			return fmt.Errorf("the archive has %q twice", f.Name)
		}
		if files[f.Name], err = l.readEntry(f); err != nil {
			return fmt.Errorf("%q: %w", f.Name, decode.Truncated(err))
		}
	}
	p.lottie = l
	return nil
}

func (l *lottie) readEntry(f *zip.File) (any, error) {
	r, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	if strings.EqualFold(path.Ext(f.Name), ".json") {
		return l.readJSON(r)
	}
	data, err := l.read(r) // an image or a font
	return fmt.Sprintf("SHA-256 %x", sha256.Sum256(data)), err
}

func (l *lottie) read(r io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, l.room+1))
	if l.room -= int64(len(data)); l.room < 0 {
		return nil, fmt.Errorf("the Lottie is past the limit of %d bytes", maxLottieBytes)
	}
	return data, err
}

func (l *lottie) readJSON(r io.Reader) (value any, err error) {
	text, err := l.read(r)
	if err != nil {
		return nil, err
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	if err := json.Unmarshal(text, &value); err != nil {
		return nil, fmt.Errorf("not JSON: %w", err)
	}
	// Starting at the key lets the search skip from one to the next.
	for _, at := range regexp.MustCompile(`"ty"\s*:\s*"`).FindAllIndex(text, -1) {
		before := bytes.LastIndexAny(text[:at[0]], "{}]")
		l.lateTypes = l.lateTypes || before >= 0 && text[before] != '{'
	}
	return value, nil
}

// compareLottie compares values, since formatters and packers rewrite the bytes.
func (r *Result) compareLottie(want, got *lottie) {
	switch {
	case want == nil || got == nil:
		r.differ("one picture is Lottie and the other is not")
	case want.archive != got.archive:
		r.differ("one picture is a dotLottie archive and the other a bare animation")
	case want.lateTypes != got.lateTypes:
		r.differ(`in one picture a shape's "ty" comes after its other keys, and native players then draw nothing`)
	default:
		if place, what := firstDifference(want.value, got.value); what != "" {
			r.differ("%s %s", strings.TrimPrefix(place, "."), what)
		}
	}
}

// firstDifference returns where two JSON values part, such as ".layers[2].op", and
// how. The second is empty if they are equal.
func firstDifference(want, got any) (place, what string) {
	switch want := want.(type) {
	case map[string]any:
		got, ok := got.(map[string]any)
		if !ok {
			break
		}
		keys := slices.AppendSeq(slices.Collect(maps.Keys(want)), maps.Keys(got))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			if place, what := firstDifference(want[key], got[key]); what != "" {
				return "." + key + place, what
			}
		}
		return "", ""
	case []any:
		got, ok := got.([]any)
		if !ok || len(got) != len(want) {
			break
		}
		for i := range want {
			if place, what := firstDifference(want[i], got[i]); what != "" {
				return fmt.Sprintf("[%d]%s", i, place), what
			}
		}
		return "", ""
	default:
		if want == got {
			return "", ""
		}
	}
	return "", fmt.Sprintf("is %s, expected %s", describe(got), describe(want))
}

func describe(value any) string {
	switch value := value.(type) {
	case nil:
		return "absent"
	case map[string]any:
		return "an object"
	case []any:
		return fmt.Sprintf("a list of %d", len(value))
	case string:
		return fmt.Sprintf("%.72q", value)
	}
	return fmt.Sprint(value)
}

// isLottieJSON tells an animation from the other JSON files in a folder. It does
// not parse, so that a damaged animation fails rather than passes unseen.
func isLottieJSON(file string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || !strings.EqualFold(path.Ext(file), ".json") {
		return false
	}
	f, err := os.Open(file)
	if err != nil {
		return true // it may be one, and the comparison will say why it cannot be read
	}
	defer f.Close()
	text, _ := io.ReadAll(io.LimitReader(f, maxLottieBytes))
	return bytes.Contains(text, []byte(`"layers"`)) && bytes.Contains(text, []byte(`"fr"`))
}
