package lottie_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/svg/lottie"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func play(t testing.TB, o motion.Options, act motion.Act) motion.Motion {
	t.Helper()
	a, err := motion.NewAvatar(o)
	must(t, err)
	return a.Play(act)
}

func states(t testing.TB, o motion.Options) (all []lottie.Animation) {
	t.Helper()
	for _, state := range motion.States() {
		all = append(all, lottie.Animation{Name: state.String(), Clip: play(t, o, state).Loop(50)})
	}
	return all
}

type encoder func(context.Context, io.Writer, []lottie.Animation, *lottie.Options) error

func encoded(t *testing.T, encode encoder, animations []lottie.Animation, o *lottie.Options) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, encode(t.Context(), &file, animations, o))
	return file.Bytes()
}

func stickerClip(t *testing.T, o motion.Options, act motion.Act) geometry.Clip {
	t.Helper()
	o.Size, o.Scale = 256, 2
	m := play(t, o, act)
	return m.Fit(min(m.Length(), lottie.MaxStickerLength)).Loop(lottie.StickerRate)
}

func sticker(t *testing.T, clip geometry.Clip, o *lottie.Options) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, lottie.EncodeSticker(t.Context(), &file, clip, cmp.Or(o, &lottie.Options{Ink: vectortest.Blue})))
	return file.Bytes()
}

func unpacked(t *testing.T, file []byte) []byte {
	t.Helper()
	r, err := gzip.NewReader(bytes.NewReader(file))
	must(t, err)
	text, err := io.ReadAll(r)
	must(t, err)
	return text
}

type document struct {
	Rate    float64 `json:"fr"`
	End     float64 `json:"op"`
	Width   int     `json:"w"`
	Name    string  `json:"nm"`
	Markers []struct {
		Name   string `json:"cm"`
		Start  int    `json:"tm"`
		Length int    `json:"dr"`
	}
	Layers []any
}

func decode(t *testing.T, file []byte) (d document) {
	t.Helper()
	must(t, json.Unmarshal(file, &d))
	return d
}

func eachObject(v any, visit func(map[string]any)) {
	switch v := v.(type) {
	case map[string]any:
		visit(v)
		for _, child := range v {
			eachObject(child, visit)
		}
	case []any:
		for _, child := range v {
			eachObject(child, visit)
		}
	}
}

// The players that the other tests run forgive what those of iOS and Android do not.
func TestFilesKeepToTheRulesOfNativePlayers(t *testing.T) {
	animations := append(states(t, motion.Options{}), lottie.Animation{Name: "paints", Clip: vectortest.Paints(64, 50)})
	file := encoded(t, lottie.Encode, animations, nil)
	if late := regexp.MustCompile(`[^{]"ty":`).Find(file); late != nil {
		t.Errorf(`"ty" is not an object's first key: %s`, late)
	}
	paths := 0
	eachObject(decode(t, file).Layers, func(property map[string]any) {
		if property["a"] != 1.0 {
			return
		}
		before, lengths := -1.0, map[int]bool{}
		for _, key := range property["k"].([]any) {
			key := key.(map[string]any)
			if key["t"].(float64) <= before || key["h"] == nil && (key["i"] == nil || key["o"] == nil) {
				t.Fatalf("after time %v comes the key %v", before, key)
			}
			before = key["t"].(float64)
			if path, ok := key["s"].([]any)[0].(map[string]any); ok {
				for _, list := range []string{"v", "i", "o"} {
					lengths[len(path[list].([]any))] = true
				}
				paths++
			}
		}
		if len(lengths) > 1 || lengths[0] {
			t.Errorf("one path has these numbers of vertices: %v", lengths)
		}
	})
	if paths < 1000 {
		t.Errorf("found only %d paths", paths)
	}
}

func TestEachAnimationHasAMarkerOfItsOwnLength(t *testing.T) {
	animations := states(t, motion.Options{})
	d := decode(t, encoded(t, lottie.Encode, animations, &lottie.Options{Size: 32, Label: "a \"name\"\n\x00</script>"}))
	if d.Rate != 50 || d.Width != 32 || d.Name != "a \"name\"\n\x00</script>" || len(d.Markers) != len(animations) {
		t.Fatalf("got %v fps, %d px, the name %q and %d markers", d.Rate, d.Width, d.Name, len(d.Markers))
	}
	end := -1
	for i, marker := range d.Markers {
		length := cmp.Or(animations[i].Clip.Length, time.Second)
		if marker.Name != animations[i].Name || marker.Start <= end || marker.Length != geometry.Round(length.Seconds()*50) {
			t.Errorf("%s, of %v, has the marker %+v after frame %d", animations[i].Name, length, marker, end)
		}
		end = marker.Start + marker.Length
	}
}

func TestEveryStateFitsASticker(t *testing.T) {
	id := motion.Identify("agent-7")
	for _, o := range []motion.Options{{}, {Score: id.Score, Body: id.Body}} {
		for _, state := range motion.States() {
			clip := stickerClip(t, o, state)
			file := sticker(t, clip, nil)
			text := unpacked(t, file)
			d := decode(t, text)
			if len(file) > 64_000 || !bytes.HasPrefix(text, []byte(`{"tgs":1,`)) || d.Width != 512 || d.Rate != 60 || d.End > 180 || int(d.End) < clip.Frames {
				t.Errorf("%v: %d bytes, %d px, and %v frames at %v fps", state, len(file), d.Width, d.End, d.Rate)
			}
			eachObject(d.Layers, func(object map[string]any) {
				if kind, ok := object["ty"]; ok && !slices.Contains([]any{4.0, "gr", "sh", "fl", "gf", "tr"}, kind) {
					t.Errorf("%v has a %v, which Telegram may not allow", state, kind)
				}
			})
		}
	}
}

func TestAStickerGivesUpKeysToFit(t *testing.T) {
	clip := stickerClip(t, motion.Options{}, motion.Working)
	file := sticker(t, clip, &lottie.Options{MaxBytes: 9000})
	if d := decode(t, unpacked(t, file)); len(file) > 9000 || int(d.End) != clip.Frames {
		t.Errorf("got %d bytes and %v frames", len(file), d.End)
	}
}

func TestTheSamePictureGivesTheSameBytes(t *testing.T) {
	o := &lottie.Options{Themes: []lottie.Theme{{Name: "dark"}}}
	if !bytes.Equal(encoded(t, lottie.EncodeArchive, states(t, motion.Options{})[:2], o), encoded(t, lottie.EncodeArchive, states(t, motion.Options{})[:2], o)) {
		t.Error("two runs differ")
	}
}

func TestWhatCannotBeWrittenIsRefusedBeforeAnyBytes(t *testing.T) {
	idle := play(t, motion.Options{}, motion.Idle)
	one := lottie.Animation{Name: "a", Clip: idle.Loop(50)}
	ctx := t.Context()
	plain := func(animations ...lottie.Animation) func(io.Writer) error {
		return func(w io.Writer) error { return lottie.Encode(ctx, w, animations, nil) }
	}
	tgs := func(clip geometry.Clip, limit int) func(io.Writer) error {
		return func(w io.Writer) error { return lottie.EncodeSticker(ctx, w, clip, &lottie.Options{MaxBytes: limit}) }
	}
	for want, encode := range map[string]func(io.Writer) error{
		"no animation":      plain(),
		"a name of its own": plain(one, one),
		"0 frames":          plain(lottie.Animation{Name: "a"}),
		"is 8 px":           plain(one, lottie.Animation{Name: "b", Clip: vectortest.Paints(8, 2)}),
		"at most 9000":      plain(lottie.Animation{Name: "a", Clip: idle.Fit(time.Hour).Loop(50)}),
		"at most 3s":        tgs(idle.Loop(60), 0),
		"not 50":            tgs(idle.Fit(time.Second).Loop(50), 0),
		"at its coarsest":   tgs(idle.Fit(time.Second).Loop(60), 100),
		`named "../a"`: func(w io.Writer) error {
			return lottie.EncodeArchive(ctx, w, []lottie.Animation{one}, &lottie.Options{Themes: []lottie.Theme{{Name: "../a"}}})
		},
	} {
		var b bytes.Buffer
		if err := encode(&b); err == nil || !strings.Contains(err.Error(), want) || b.Len() > 0 {
			t.Errorf("got %v and %d bytes, want an error with %q", err, b.Len(), want)
		}
	}
}

func TestEncodingStopsAtAWriteErrorOrWhenCancelled(t *testing.T) {
	r, closed := io.Pipe()
	r.Close()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	animations := []lottie.Animation{{Name: "a", Clip: vectortest.Paints(64, 60)}}
	for i, encode := range []encoder{
		lottie.Encode, lottie.EncodeArchive,
		func(ctx context.Context, w io.Writer, a []lottie.Animation, o *lottie.Options) error {
			return lottie.EncodeSticker(ctx, w, a[0].Clip, o)
		},
	} {
		if err := encode(t.Context(), closed, animations, nil); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("encoder %d returned %v for a closed pipe", i, err)
		}
		if err := encode(ended, io.Discard, animations, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("encoder %d returned %v when cancelled", i, err)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	done := states(b, motion.Options{Size: 256})[motion.Done:]
	for b.Loop() {
		_ = lottie.Encode(b.Context(), io.Discard, done, nil)
	}
}
