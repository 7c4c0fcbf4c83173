package main

import (
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/manifest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

func TestThePicturesInDocsAreCurrent(t *testing.T) { assertCurrent(t, "docs") }

func TestTheBaselinesOfFFmpegsFormatsAreUnchanged(t *testing.T) {
	testenv.Need(t, "ffmpeg")
	testenv.Need(t, "ffprobe")
	assertCurrent(t, "golden/testdata/ffmpeg")
}

// assertCurrent checks the manifest in one of the project's folders.
func assertCurrent(t *testing.T, dir string) {
	t.Helper()
	m, err := manifest.Load("../../"+dir+"/buddy.yaml", false)
	if err != nil {
		t.Fatal(err)
	}
	results, err := checkFiles(t.Context(), m)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range results {
		if !r.OK() {
			t.Log(r)
		}
	}
	if !results.OK() {
		t.Errorf("%s; to accept the change, run: go run ./cmd/buddy docs %s", results.Summary(), dir)
	}
}
