package picture_test

import (
	"bytes"
	"compress/gzip"
	"image"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/input"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Each file is compared with the pixels of its own picture, at a few of its frames.
func TestPlayersDrawCharactersSeedsAndCuesInEveryVectorFormat(t *testing.T) {
	const pictures = "../../docs/pictures/"
	logo, err := filepath.Abs(pictures + "ember.svg")
	succeed(t, err)
	ember := filepath.Join(t.TempDir(), "ember.yaml")
	succeed(t, os.WriteFile(ember, []byte("version: 1\nfill: original\noutline: "+logo), 0o600))

	browser, rlottie := chrometest.Start(t), vectortest.Rlottie(t)
	players := map[*picture.Format]map[string]vectortest.Player{
		picture.SVG:       {"Chromium": vectortest.SMIL(browser, 50)},
		picture.Lottie:    vectortest.LottiePlayers(browser),
		picture.DotLottie: {"ThorVG": vectortest.ThorVG},
		picture.TGS:       {"rlottie": rlottie},
	}
	for options, character := range map[string]string{
		"state=working&loop=once":        ember,
		"state=working&padding=0.05":     pictures + "pogo.yaml",
		"state=waiting&cue=true&seed=xy": "",
	} {
		query, err := url.ParseQuery("size=256&background=white&animate=true&" + options)
		succeed(t, err)
		spec, err := picture.Parse(query)
		succeed(t, err)
		if character != "" {
			spec.Character, err = new(input.Files).Character(character)
			succeed(t, err)
		}
		for format, players := range players {
			p, file := encodeForPlayers(t, spec, format)
			films, err := p.Films()
			succeed(t, err)
			film := films[0]
			var steps []any
			var wants []*image.NRGBA
			for i := range 6 {
				frame := i * (film.Frames - 1) / 5
				steps, wants = append(steps, float64(frame)), append(wants, film.Image(frame))
			}
			for name, player := range players {
				for i, got := range player(t, file, film.Width, steps...) {
					if mean := vectortest.MeanError(got, wants[i]); mean > 1.5 {
						t.Errorf("%s, as %s in %s: frame %v has a mean error of %.2f", options, format, name, steps[i], mean)
					}
				}
			}
		}
	}
}

func encodeForPlayers(t *testing.T, spec picture.Spec, format *picture.Format) (*picture.Picture, []byte) {
	t.Helper()
	if format == picture.TGS {
		spec.Size = 0 // it has a size of its own
	}
	p, err := spec.Resolve(format)
	succeed(t, err)
	var file bytes.Buffer
	succeed(t, p.Encode(t.Context(), &file))
	if format != picture.TGS {
		return p, file.Bytes()
	}
	packed, err := gzip.NewReader(&file) // Telegram unpacks it for rlottie
	succeed(t, err)
	text, err := io.ReadAll(packed)
	succeed(t, err)
	return p, text
}
