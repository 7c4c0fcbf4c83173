package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/buddy-avatar/buddy/"

// mayImport lists what each public package may import besides the standard
// library. An entry that ends in a slash stands for everything below it.
var mayImport = map[string][]string{
	"geometry":         {},
	"geometry/outline": {"geometry", "github.com/tdewolff/", "golang.org/x/text/"},
	"motion":           {"geometry", "motion/ink"},
	"motion/ink":       {},
	"svg":              {"geometry"},
	"raster":           {"geometry", "github.com/klauspost/compress/"},
	"raster/sheet":     {"geometry", "motion", "motion/ink", "raster", "github.com/fogleman/gg", "golang.org/x/image/"},
	"golden":           {"github.com/klauspost/compress/", "golang.org/x/image/"},
	"golden/chrome":    {"github.com/chromedp/"},
	"golden/testenv":   {"golden/testdata/testenv"},
}

// commandLayers lists the packages under cmd/internal from the bottom up. One
// may import those before it, and its own sub-packages.
var commandLayers = []string{
	"atomicfile", "ffmpeg", "player", "check", "render", "sprite", "widget", "server", "agent",
}

func TestImportsPointDownwards(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	layer := func(path string) int {
		name, _, _ := strings.Cut(strings.TrimPrefix(path, "cmd/internal/"), "/")
		return slices.Index(commandLayers, name)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		importer := strings.TrimPrefix(paths[0], module)
		allowed, public := mayImport[importer]
		internal := strings.HasPrefix(importer, "cmd/internal/")
		if internal && layer(importer) < 0 || !public && !strings.HasPrefix(importer, "cmd/") {
			t.Errorf("%s has no place in the layout", importer)
		}
		for _, path := range paths[1:] {
			domain, _, _ := strings.Cut(path, "/")
			path = strings.TrimPrefix(path, module)
			matches := func(entry string) bool {
				return path == entry || strings.HasSuffix(entry, "/") && strings.HasPrefix(path, entry)
			}
			switch {
			case public && strings.Contains(domain, ".") && !slices.ContainsFunc(allowed, matches),
				internal && strings.HasPrefix(path, "cmd/internal/") && layer(path) > layer(importer):
				t.Errorf("%s may not import %s", importer, path)
			}
		}
	}
}
