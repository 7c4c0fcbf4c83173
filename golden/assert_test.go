package golden_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
)

// A spy records failures instead of failing.
type spy struct {
	*testing.T
	failure string
}

func (s *spy) Errorf(format string, args ...any) { s.failure += fmt.Sprintf(format, args...) }

func TestAssertWritesABaselineOnlyWhenAsked(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "box.png")
	assert := func(update string, got golden.Source, want string) {
		t.Helper()
		t.Setenv("BUDDY_UPDATE", update)
		s := &spy{T: t}
		golden.Assert(s, path, got, exact)
		if !strings.Contains(s.failure, want) || want == "" && s.failure != "" {
			t.Fatalf("got failure %q, want %q", s.failure, want)
		}
	}
	before, after := golden.Image(box(0, yellow)), golden.Image(box(0, orange))
	assert("", before, "BUDDY_UPDATE=1")
	assert("1", before, "")
	assert("0", after, "16 of 256 pixels")
	if reports, _ := filepath.Glob(filepath.Join(t.ArtifactDir(), "*.html")); len(reports) != 1 {
		t.Errorf("reports are %q, want one", reports)
	}
	assert("1", golden.Bytes([]byte("GIF89a")), "truncated")
	assert("1", golden.Bytes(pngOf(indexedOf(box(0, yellow)))), "")
	if data, _ := os.ReadFile(path); !bytes.Equal(data, pngOf(box(0, yellow))) {
		t.Error("a damaged or equal picture replaced the baseline")
	}
	assert("1", after, "")
	assert("", after, "")
}
