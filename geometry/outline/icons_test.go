package outline

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

var (
	iconSeed   = flag.Uint64("seed", 0, "picks the sample of icons")
	iconSets   = flag.String("icons", "", "patterns, between commas, of icons to sample instead of the usual sets")
	iconSheets = flag.String("sheets", "", "a folder for contact sheets of the sample")
)

// sampleIcons returns 100 files of each set. To see the figures:
//
//	npm install --prefix .ci
//	go test ./geometry/outline -v -run Icons -args -seed 1 -sheets /tmp
func sampleIcons(t *testing.T) (sample []string) {
	sets := strings.Split(*iconSets, ",")
	if *iconSets == "" {
		const modules = "../../.ci/node_modules/"
		sets = []string{modules + "simple-icons/icons/*.svg", modules + "lucide-static/icons/*.svg", modules + "devicon/icons/*/*-original.svg"}
	}
	dice := rand.New(rand.NewPCG(*iconSeed, 0))
	for _, set := range sets {
		files, _ := filepath.Glob(set)
		if len(files) < 100 {
			testenv.Missing(t, fmt.Errorf("%s matches only %d files", set, len(files)))
		}
		for _, i := range dice.Perm(len(files))[:100] {
			sample = append(sample, files[i])
		}
	}
	return sample
}

func readFile(name string) (*geometry.Body, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return Read(bytes.NewReader(data))
}

func play(t *testing.T, o motion.Options, act motion.Act) motion.Motion {
	t.Helper()
	avatar, err := motion.NewAvatar(o)
	if err != nil {
		t.Fatal(err)
	}
	return avatar.Play(act)
}

// still returns a still pose in black on white.
func still(t *testing.T, o motion.Options, act motion.Act) *image.NRGBA {
	t.Helper()
	return raster.NewFilm(play(t, o, act).Still(), black, white).Image(0)
}

// statusPixels returns how many pixels tell blocked from thinking at 24 px.
func statusPixels(t *testing.T, body *geometry.Body, style *motion.Style) (n int) {
	t.Helper()
	o := motion.Options{Size: 24, Body: body, Style: style, KeepBody: true}
	a, b := still(t, o, motion.Blocked).Pix, still(t, o, motion.Thinking).Pix
	apart := func(i int) uint8 { return max(a[i], b[i]) - min(a[i], b[i]) }
	for i := 0; i < len(a); i += 4 {
		if max(apart(i), apart(i+1), apart(i+2)) > 0x7f {
			n++
		}
	}
	return n
}

var inOwnColors = &motion.Style{Fill: motion.FillStyle{Original: true}}

func TestIconsAreAcceptedAndLegible(t *testing.T) {
	files := sampleIcons(t)
	accepted, inInk, inColor := 0, 0, 0
	for _, name := range files {
		body, err := readFile(name)
		if err != nil {
			t.Logf("%s: %v", filepath.Base(name), err)
			continue
		}
		if accepted++; statusPixels(t, body, nil) >= 6 {
			inInk++
		}
		if statusPixels(t, body, inOwnColors) >= 6 {
			inColor++
		}
	}
	t.Logf("of %d icons, %d are accepted; %d are legible in ink and %d in their own colours", len(files), accepted, inInk, inColor)
	if 100*accepted < 98*len(files) || 100*min(inInk, inColor) < 95*len(files) {
		t.Error("want 98% accepted and 95% legible")
	}
	if dir := *iconSheets; dir != "" {
		for i := 0; i < len(files); i += 50 {
			writeSheet(t, filepath.Join(dir, fmt.Sprintf("icons-%d.png", 1+i/50)), files[i:i+50])
		}
	}
}

// writeSheet draws each icon with no face, then in the six states in the ink, and
// then in the six states in the style suggested for it.
func writeSheet(t *testing.T, name string, files []string) {
	const size, across, columns = 64, 13, 2
	rows := (len(files) + columns - 1) / columns
	sheet := image.NewNRGBA(image.Rect(0, 0, columns*across*size, rows*size))
	for i, file := range files {
		body, err := readFile(file)
		if err != nil {
			continue
		}
		at := image.Pt(i/rows*across*size, i%rows*size)
		show := func(style *motion.Style, background color.NRGBA, states ...motion.State) {
			for _, state := range states {
				clip := play(t, motion.Options{Size: size, Body: body, Style: style, KeepBody: true}, state).Still()
				cell := raster.NewFilm(clip, color.NRGBA{R: 0x10, G: 0x84, B: 0xfe, A: 0xff}, background).Image(0)
				draw.Draw(sheet, cell.Rect.Add(at), cell, image.Point{}, draw.Src)
				at.X += size
			}
		}
		show(&motion.Style{Fill: inOwnColors.Fill, Face: motion.FaceStyle{Hidden: true}}, color.NRGBA{R: 0xdd, G: 0xdd, B: 0xdd, A: 0xff}, motion.Idle)
		show(nil, white, motion.States()...)
		show(new(motion.SuggestStyle(body)), white, motion.States()...)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, sheet); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, encoded.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}
