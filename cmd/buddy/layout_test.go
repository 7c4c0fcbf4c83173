package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/buddy-avatar/buddy/"

// mayImport lists what each library may import besides the standard library and
// its own internal packages. An entry that ends in a slash stands for everything below it.
var mayImport = map[string][]string{
	"geometry":         {},
	"geometry/outline": {"geometry", "github.com/tdewolff/parse/", "github.com/mazznoer/csscolorparser", "golang.org/x/text/"},
	"motion":           {"geometry", "motion/ink"},
	"motion/ink":       {},
	"svg":              {"geometry"},
	"svg/lottie":       {"geometry", "svg/internal/", "github.com/klauspost/compress/"},
	"raster":           {"geometry", "github.com/klauspost/compress/"},
	"raster/sheet":     {"geometry", "motion", "motion/ink", "raster", "github.com/fogleman/gg", "golang.org/x/image/"},
	"golden":           {"github.com/klauspost/compress/", "golang.org/x/image/", "golang.org/x/text/", "github.com/kovidgoyal/imaging/prism/meta/icc", "github.com/tdewolff/parse/"},
	"golden/chrome":    {"github.com/chromedp/"},
}

// commandLayers lists the packages under cmd from the bottom up. One may import
// those before it, and its own sub-packages.
var commandLayers = []string{
	"internal/atomicfile", "internal/response", "internal/ffmpeg", "internal/check", "picture",
	"internal/yamlfile", "internal/character", "internal/input", "internal/manifest", "picture/term",
	"internal/sprite", "internal/widget", "picture/web", "npm", "internal/server", "internal/agent", "buddy", "bench",
}

// list returns each package's name and the words that a template gives for it.
func list(t *testing.T, template, pattern string) map[string][]string {
	t.Helper()
	listing, err := exec.Command("go", "list", "-f", "{{.ImportPath}} "+template, module+pattern).Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		packages[strings.TrimPrefix(words[0], module)] = words[1:]
	}
	return packages
}

// layerOf returns the place of the longest entry of commandLayers that a path is in, or -1.
func layerOf(path string) int {
	layer := -1
	for i, name := range commandLayers {
		if strings.HasPrefix(path+"/", "cmd/"+name+"/") && (layer < 0 || len(name) > len(commandLayers[layer])) {
			layer = i
		}
	}
	return layer
}

func TestImportsPointDownwards(t *testing.T) {
	for importer, imports := range list(t, `{{join .Imports " "}}`, "...") {
		library, _, _ := strings.Cut(importer, "/internal/")
		allowed, isLibrary := mayImport[library]
		if !isLibrary && layerOf(importer) < 0 {
			t.Errorf("%s has no place in the layout", importer)
		}
		for _, path := range imports {
			domain, _, _ := strings.Cut(path, "/")
			path = strings.TrimPrefix(path, module)
			matches := func(entry string) bool {
				return path == entry || strings.HasSuffix(entry, "/") && strings.HasPrefix(path, entry)
			}
			switch {
			case isLibrary && strings.Contains(domain, ".") && !matches(library+"/internal/") && !slices.ContainsFunc(allowed, matches),
				!isLibrary && layerOf(path) > layerOf(importer):
				t.Errorf("%s may not import %s", importer, path)
			}
		}
	}
}

func TestThePictureLibrariesLinkNothingHeavy(t *testing.T) {
	for importer, dependencies := range list(t, `{{join .Deps " "}}`, "cmd/picture/...") {
		for _, heavy := range []string{"chromedp", "tdewolff/canvas", "prometheus", "yaml"} {
			if i := slices.IndexFunc(dependencies, func(path string) bool { return strings.Contains(path, heavy) }); i >= 0 {
				t.Errorf("%s links %s", importer, dependencies[i])
			}
		}
	}
}
