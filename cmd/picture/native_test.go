package picture

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"image"
	"image/color"
	_ "image/png"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	_ "golang.org/x/image/webp"

	"github.com/buddy-avatar/buddy/motion"
)

type lottieHeader struct {
	Rate    float64 `json:"fr"`
	End     float64 `json:"op"`
	Width   int     `json:"w"`
	Markers []struct {
		Name string `json:"cm"`
	}
}

func encodeFlagged(t *testing.T, address string) []byte {
	t.Helper()
	p, err := flagged(address)
	must(t, err)
	var file bytes.Buffer
	must(t, p.Encode(t.Context(), &file))
	return file.Bytes()
}

func TestALottieHoldsWhatIsAskedForOrAllSixStates(t *testing.T) {
	for address, want := range map[string]string{
		"a.json":                          "idle working waiting blocked thinking done",
		"a.json?state=idle":               "idle",
		"a.JSON?mood=happy&seed=x":        "happy",
		"a.json?time=1s":                  "idle",
		"a.json?timeline=idle:1s,waiting": "timeline",
	} {
		var file lottieHeader
		must(t, json.Unmarshal(encodeFlagged(t, address), &file))
		var names []string
		for _, marker := range file.Markers {
			names = append(names, marker.Name)
		}
		if got := strings.Join(names, " "); got != want || file.Width != 64 {
			t.Errorf("%s has %q at %d px, want %q", address, got, file.Width, want)
		}
	}
}

func TestADotLottiesThemesKeepAnInkLegible(t *testing.T) {
	for options, differ := range map[string]bool{"project=a": true, "color=101010": false} {
		file := encodeFlagged(t, "a.lottie?state=blocked&"+options)
		archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
		must(t, err)
		light, err := fs.ReadFile(archive, "t/light.json")
		must(t, err)
		dark, err := fs.ReadFile(archive, "t/dark.json")
		must(t, err)
		if bytes.Equal(light, dark) == differ {
			t.Errorf("%s: the themes are %s and %s", options, light, dark)
		}
	}
}

func TestATGSKeepsTelegramsLimitsWithOrWithoutThePreset(t *testing.T) {
	for address, side := range map[string]int{"a.tgs?state=done&seed=x": 512, "a.tgs?preset=telegram&state=working": 512, "a.tgs?size=100&state=done": 100} {
		file := encodeFlagged(t, address)
		text, err := gzip.NewReader(bytes.NewReader(file))
		must(t, err)
		var sticker lottieHeader
		must(t, json.NewDecoder(text).Decode(&sticker))
		if sticker.Width != side || sticker.Rate != 60 || sticker.End != 180 || len(file) > 64_000 {
			t.Errorf("%s: %d bytes of %+v", address, len(file), sticker)
		}
	}
}

func TestNativeFormatsRefuseWhatTheyCannotHold(t *testing.T) {
	for address, want := range map[string]string{
		"a.tgs?fps=30":                        "at 60 fps",
		"a.tgs?size=64":                       "512 or 100",
		"a.tgs?duration=4s":                   "at most 3s",
		"a.tgs?preset=slack":                  "not tgs",
		"a.json?sheet=states":                 "made of pixels",
		"a.json?duration=1m":                  "at most 9000",
		"%d.lottie":                           "whole loop",
		"pet.webp?preset=codex-pet":           "a folder",
		"pet?preset=codex-pet&state=done":     "decides that itself",
		"pet?fps=10&preset=codex-pet":         "decides that itself",
		"pet?preset=codex-pet&background=red": "no background",
		"pet?preset=codex-pet&size=64":        "a side of 192",
		"pet?preset=codex-pet&format=gif":     "png or webp",
	} {
		if _, err := flagged(address); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", address, err, want)
		}
	}
}

func TestAPetsMotionsAreValid(t *testing.T) {
	for _, row := range petRows() {
		must(t, motion.Check(&row.Animation))
	}
}

// The rules are those of the validator that comes with Codex's hatch-pet skill.
func TestAPetPassesCodexsValidator(t *testing.T) {
	for _, options := range []string{"seed=agent-7&format=png", "label=Ember"} {
		folder := filepath.Join(t.TempDir(), "ember")
		write(t, folder+"?preset=codex-pet&"+options)
		var pet struct{ ID, DisplayName, Description, SpritesheetPath string }
		text, err := os.ReadFile(filepath.Join(folder, "pet.json"))
		must(t, err)
		must(t, json.Unmarshal(text, &pet))
		if pet.ID != "ember" || !strings.EqualFold(pet.DisplayName, "ember") || pet.Description == "" {
			t.Errorf("got %+v", pet)
		}
		file, err := os.ReadFile(filepath.Join(folder, pet.SpritesheetPath))
		must(t, err)
		sheet, _, err := image.Decode(bytes.NewReader(file))
		must(t, err)
		if sheet.Bounds() != image.Rect(0, 0, 1536, 1872) {
			t.Fatalf("the sheet is %v", sheet.Bounds())
		}
		for row, frames := range []int{6, 8, 8, 4, 5, 8, 6, 6, 6} {
			var before []byte
			for column := range 8 {
				alphas, visible := cellAlphas(t, sheet, image.Rect(0, 0, 192, 208).Add(image.Pt(192*column, 208*row)))
				if used := column < frames; used && (visible < 50 || visible > len(alphas)*95/100 || slices.Equal(alphas, before)) || !used && visible > 0 {
					t.Errorf("%s: row %d, column %d has %d visible pixels, or repeats the one before", options, row, column, visible)
				}
				before = alphas
			}
		}
	}
}

func cellAlphas(t *testing.T, sheet image.Image, cell image.Rectangle) (alphas []byte, visible int) {
	t.Helper()
	for y := cell.Min.Y; y < cell.Max.Y; y++ {
		for x := cell.Min.X; x < cell.Max.X; x++ {
			c := color.NRGBAModel.Convert(sheet.At(x, y)).(color.NRGBA)
			if alphas = append(alphas, c.A); c.A > 0 {
				visible++
			} else if c != (color.NRGBA{}) {
				t.Fatalf("the clear pixel at %d,%d has the colour %v", x, y, c)
			}
		}
	}
	return alphas, visible
}
