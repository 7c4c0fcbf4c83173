package lottie_test

import (
	"flag"
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg/lottie"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

var everyFrame = flag.Bool("every-frame", false, "compare all the frames that players draw, not a sample")

func TestMain(m *testing.M) { chrometest.Main(m) }

// maxMean is how far a player may be from package raster, in levels of 255.
const maxMean = 1.5

func players(t *testing.T) map[string]vectortest.Player {
	t.Helper()
	return vectortest.LottiePlayers(chrometest.Shared(t))
}

// checkPlayers compares every stride-th half frame, so an odd stride has whole ones too.
func checkPlayers(t *testing.T, animations []lottie.Animation, stride func(name string) int) {
	t.Helper()
	type look struct {
		name string
		half int
		want *image.NRGBA
	}
	var looks []look
	var steps []any
	file := encoded(t, lottie.Encode, animations, &lottie.Options{Ink: vectortest.Blue})
	decoded := decode(t, file)
	for i, marker := range decoded.Markers {
		for half := 0; half <= 2*marker.Length; half++ {
			if frame := float64(marker.Start) + float64(half)/2; frame <= decoded.End-1 && (*everyFrame || half%stride(marker.Name) == 0) {
				looks, steps = append(looks, look{marker.Name, half, vectortest.PaintedHalf(animations[i].Clip, half)}), append(steps, frame)
			}
		}
	}
	for name, player := range players(t) {
		var worst [2]float64
		for i, got := range player(t, file, decoded.Width, steps...) {
			l := looks[i]
			mean, wrong := vectortest.MeanError(got, l.want), vectortest.WrongPixels(got, l.want, 32)
			if worst[l.half%2] = max(worst[l.half%2], mean); mean > maxMean || l.half%2 == 0 && wrong > 40 {
				t.Errorf("%s draws %s at frame %v with a mean error of %.2f, and %d pixels wrong", name, l.name, float64(l.half)/2, mean, wrong)
			}
		}
		t.Logf("%s: the worst mean error is %.2f at whole frames and %.2f at half frames, of %d", name, worst[0], worst[1], len(steps))
	}
}

func TestPlayersDrawWhatWePaint(t *testing.T) {
	const side = 256
	id := motion.Identify("agent-1")
	animations := append(states(t, motion.Options{Size: side}),
		lottie.Animation{Name: "seeded", Clip: play(t, motion.Options{Size: side, Score: id.Score, Body: id.Body}, motion.Done).Loop(50)},
		lottie.Animation{Name: "paints", Clip: vectortest.Paints(side, 50)})
	checkPlayers(t, animations, func(name string) int {
		if name == "done" || name == "paints" {
			return 11
		}
		return 37
	})
}

func TestPlayersDrawEveryMood(t *testing.T) {
	var animations []lottie.Animation
	for _, mood := range motion.Moods() {
		animations = append(animations, lottie.Animation{Name: mood.String(), Clip: play(t, motion.Options{Size: 192}, mood).Loop(50)})
	}
	checkPlayers(t, animations, func(string) int { return 87 })
}

func TestPlayersDrawTheBackgroundAndEndAtRest(t *testing.T) {
	const side = 128
	clip := vectortest.Paints(side, 50)
	clip.Frames, clip.Length, clip.Once = 15, 300*time.Millisecond, true
	navy := color.NRGBA{0x10, 0x20, 0x40, 0xff}
	file := encoded(t, lottie.Encode, []lottie.Animation{{Name: "once", Clip: clip}}, &lottie.Options{Ink: vectortest.Blue, Background: navy, Size: side / 2})
	for name, player := range players(t) {
		for _, got := range player(t, file, side, 14, 14.99) {
			if mean := vectortest.MeanError(got, raster.NewFilm(clip, vectortest.Blue, navy).Image(14)); mean > maxMean {
				t.Errorf("%s ends %.2f from the last frame", name, mean)
			}
		}
	}
}

func TestAnArchivesThemesAndStateMachineWork(t *testing.T) {
	const side = 128
	pale := color.NRGBA{0xff, 0xc0, 0x80, 0xff}
	animations := states(t, motion.Options{Size: side})
	file := encoded(t, lottie.EncodeArchive, animations, &lottie.Options{Ink: vectortest.Blue, Themes: []lottie.Theme{{"light", vectortest.Blue}, {"dark", pale}}})
	type step = map[string]string
	steps := []any{step{"theme": "dark"}, step{"theme": "light"}, step{"machine": "buddy"}}
	wants := []*image.NRGBA{raster.NewFilm(animations[0].Clip, pale, vectortest.White).Image(0), vectortest.Painted(animations[0].Clip, 0), vectortest.Painted(animations[0].Clip, 0)}
	for _, i := range []int{5, 1, 3, 2, 4, 0} {
		steps, wants = append(steps, step{"state": animations[i].Name}), append(wants, vectortest.Painted(animations[i].Clip, 0))
	}
	for i, got := range vectortest.ThorVG(t, file, side, steps...) {
		if mean := vectortest.MeanError(got, wants[i]); mean > maxMean {
			t.Errorf("after %v the mean error is %.2f", steps[i], mean)
		}
	}
}

func TestTelegramsPlayerDrawsAStickersWholeStory(t *testing.T) {
	rlottie := vectortest.Rlottie(t)
	for name, clip := range map[string]geometry.Clip{
		"done":   stickerClip(t, motion.Options{}, motion.Done), // which has to be made to fit
		"paints": vectortest.Paints(512, lottie.StickerRate),
	} {
		const stride = 6 // these frames keep their keys
		var steps []any
		for frame := 0; frame < clip.Frames; frame += stride {
			steps = append(steps, frame)
		}
		worst := 0.0
		for i, got := range rlottie(t, unpacked(t, sticker(t, clip, nil)), clip.Side, steps...) {
			worst = max(worst, vectortest.MeanError(got, vectortest.Painted(clip, stride*i)))
		}
		// Leaving out an eye alone would be an error of 2.
		if t.Logf("%s: the mean error is %.2f at worst", name, worst); worst > 2 {
			t.Fail()
		}
	}
}
