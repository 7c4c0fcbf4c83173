package manifest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/picture"
)

func TestOnlyAPetThatBuddyDrewIsOverwritten(t *testing.T) {
	for name, c := range map[string]struct {
		files   map[string]string
		allowed bool
	}{
		"an empty folder": {nil, true},
		"other files":     {map[string]string{"notes.txt": "x"}, true},
		"our own":         {map[string]string{"pet.json": picture.PetMark, "spritesheet.webp": "x"}, true},
		"another pet":     {map[string]string{"pet.json": `{"id":"cat"}`}, false},
		"a sheet alone":   {map[string]string{"spritesheet.webp": "x"}, false},
	} {
		folder := t.TempDir()
		for file, text := range c.files {
			if err := os.WriteFile(filepath.Join(folder, file), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		p, err := picture.Spec{Preset: picture.CodexPet}.ResolveFile(folder)
		if err != nil {
			t.Fatal(err)
		}
		if err := CheckOverwrite(p); (err == nil) != c.allowed {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestALottieOverwritesNoOtherJSON(t *testing.T) {
	path := filepath.Join(t.TempDir(), "package.json")
	p, err := picture.Spec{}.ResolveFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for text, allowed := range map[string]bool{"": true, `{"fr": 50, "layers": [`: true, `{"name": "app"}`: false} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := CheckOverwrite(p); (err == nil) != allowed {
			t.Errorf("over %q: got %v", text, err)
		}
	}
}
