package golden_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

func TestReferencePairsGiveTheExactCounts(t *testing.T) {
	dir := filepath.Join(testenv.ReferenceDir(t), "reference", "pixelmatch")
	data, err := os.ReadFile(filepath.Join(dir, "expected.json"))
	if err != nil {
		t.Fatal(err)
	}
	var expected struct {
		Pairs []struct {
			A, B   string
			Pixels int64 `json:"exact_differing_pixels"`
		}
	}
	if err := json.Unmarshal(data, &expected); err != nil || len(expected.Pairs) == 0 {
		t.Fatalf("no pairs in expected.json: %v", err)
	}
	for _, pair := range expected.Pairs {
		r := golden.Compare(golden.File(filepath.Join(dir, pair.A)), golden.File(filepath.Join(dir, pair.B)), golden.Options{})
		if r.Pixels != pair.Pixels || r.OK() != (pair.Pixels == 0) {
			t.Errorf("%v: counted %d pixels, want %d", r, r.Pixels, pair.Pixels)
		}
	}
}
