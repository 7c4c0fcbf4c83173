package golden_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
)

const lottieText = `{"v":"5.7.0","fr":50,"op":10,"layers":[{"ty":4,"shapes":[{"ty":"fl","c":{"a":0,"k":[1,0.5,0,1]}}]}]}`

func gzippedText(text string, level int) []byte {
	var b bytes.Buffer
	w, _ := gzip.NewWriterLevel(&b, level)
	_, _ = io.WriteString(w, text)
	w.Close()
	return b.Bytes()
}

// zipped returns an archive of files, given as names and contents in turn.
func zipped(method uint16, files ...string) []byte {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(files); i += 2 {
		f, _ := w.CreateHeader(&zip.FileHeader{Name: files[i], Method: method})
		_, _ = io.WriteString(f, files[i+1])
	}
	w.Close()
	return b.Bytes()
}

func TestLottieIsComparedByItsValues(t *testing.T) {
	plain := []byte(lottieText)
	var indented bytes.Buffer
	_ = json.Indent(&indented, plain, "", "  ")
	var value any
	_ = json.Unmarshal(plain, &value)
	sorted, _ := json.Marshal(value)
	greener := strings.Replace(lottieText, "0.5", "0.6", 1)
	archive := zipped(zip.Deflate, "manifest.json", "{}", "a/a.json", lottieText, "i/a.png", "x")

	for name, c := range map[string]struct {
		want, got []byte
		status    golden.Status
		reason    string
	}{
		"reformatted":     {plain, []byte("\ufeff" + strings.ReplaceAll(indented.String(), "\n", "\r\n")), golden.Same, ""},
		"another number":  {plain, []byte(strings.Replace(lottieText, "50", "5e1", 1)), golden.Same, ""},
		"gzipped again":   {gzippedText(lottieText, 9), gzippedText(lottieText, 0), golden.Same, ""},
		"zipped again":    {archive, zipped(zip.Store, "a/", "", "i/a.png", "x", "a/a.json", indented.String(), "manifest.json", "{ }"), golden.Same, ""},
		"another colour":  {plain, gzippedText(greener, 9), golden.Different, "layers[0].shapes[0].c.k[1] is 0.6, expected 0.5"},
		"a key more":      {plain, []byte(`{"w":8,` + lottieText[1:]), golden.Different, "w is 8, expected absent"},
		"sorted keys":     {plain, sorted, golden.Different, "native players"},
		"in an archive":   {archive, zipped(zip.Deflate, "manifest.json", "{}", "a/a.json", greener, "i/a.png", "x"), golden.Different, "a/a.json.layers[0]"},
		"another image":   {archive, zipped(zip.Deflate, "manifest.json", "{}", "a/a.json", lottieText, "i/a.png", "y"), golden.Different, "i/a.png is"},
		"unpacked":        {archive, plain, golden.Different, "bare animation"},
		"an SVG":          {plain, []byte("<svg/>"), golden.Different, "the other is not"},
		"cut short":       {plain, plain[:40], golden.Unreadable, "not JSON"},
		"gzip cut short":  {plain, gzippedText(lottieText, 9)[:40], golden.Unreadable, "truncated"},
		"other JSON":      {plain, []byte(`{"frames":{}}`), golden.Unreadable, "not a Lottie"},
		"another archive": {archive, zipped(zip.Store, "a.txt", ""), golden.Unreadable, "no manifest.json"},
		"too large":       {plain, gzippedText(strings.Repeat(" ", 64<<20+1), 1), golden.Unreadable, "past the limit"},
	} {
		r := golden.Compare(golden.Bytes(c.want), golden.Bytes(c.got), golden.Options{})
		if r.Status != c.status || !strings.Contains(r.Reason, c.reason) {
			t.Errorf("%s: got %v, want %s with %q", name, r, c.status, c.reason)
		}
		if err := (golden.Results{r}).WriteHTML(t.Context(), io.Discard); err != nil {
			t.Errorf("%s: the report failed: %v", name, err)
		}
	}
}

func TestFoldersPairTheirLottieFilesButNoOtherJSON(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"a.JSON": lottieText, "b.lottie": "", "c.tgs": "", "package.json": `{"name":"x"}`} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	pairs, err := golden.Pairs(dir, t.TempDir(), golden.File, golden.Options{})
	if err != nil || len(pairs) != 3 || pairs[0].Name != "a.JSON" {
		t.Errorf("got %v and %v", pairs, err)
	}
}
