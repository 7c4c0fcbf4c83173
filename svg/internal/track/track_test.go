package track

import (
	"context"
	"math"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

func record(t rapid.TB, clip geometry.Clip, o Options) []*Track {
	t.Helper()
	tracks, err := Record(context.Background(), clip, o)
	if err != nil {
		t.Fatal(err)
	}
	return tracks
}

func TestTracksReplayEveryStateAndMood(t *testing.T) {
	const side = 96
	avatar, err := motion.NewAvatar(motion.Options{Size: side})
	if err != nil {
		t.Fatal(err)
	}
	clips := map[string]geometry.Clip{"paints": vectortest.Paints(side, 50)}
	for _, state := range motion.States() {
		clips[state.String()] = avatar.Play(state).Loop(50)
	}
	for _, mood := range motion.Moods() {
		clips["the mood "+mood.String()] = avatar.Play(mood).Loop(20)
	}
	for name, clip := range clips {
		tracks := record(t, clip, Options{Grid: Grid(side), Apart: len(name)%2 == 0, Film: len(name)%2 == 1})
		for frame := 0; frame < clip.Frames; frame += 5 {
			got, want := paint(replay(tracks, side, Grid(side), float64(frame))), vectortest.Painted(clip, frame)
			if mean := vectortest.MeanError(got, want); mean > 1.5 {
				t.Errorf("%s, frame %d: the mean error is %.2f", name, frame, mean)
			}
		}
	}
}

// A straight way between two frames cuts the corner of a spin, and shrinks a ring
// whose first vertex has slipped round it.
func TestTracksFollowWhatHappensBetweenFrames(t *testing.T) {
	const side = 64
	avatar, err := motion.NewAvatar(motion.Options{Size: side})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"celebrate", "notifying", "humming"} {
		mood, err := motion.ParseMood(name)
		if err != nil {
			t.Fatal(err)
		}
		clip, grid := avatar.Play(mood).Loop(50), Grid(3*side)
		tracks := record(t, clip, Options{Grid: grid, Apart: true})
		for frame := range clip.Frames {
			got := paint(replay(tracks, side, grid, float64(frame)+0.5))
			if mean := vectortest.MeanError(got, vectortest.PaintedHalf(clip, 2*frame+1)); mean > 1.5 {
				t.Errorf("%s, after frame %d: the mean error is %.2f", name, frame, mean)
			}
		}
	}
}

func TestAShapeThatMovesEvenlyNeedsTwoKeys(t *testing.T) {
	disc := geometry.AppendCircle(nil, geometry.Point{}, 0.5, geometry.Tolerance(128))
	clip := geometry.Clip{Side: 128, Frames: 100, Length: time.Second, Once: true, Draw: func(s *geometry.Scene, frame int) {
		s.Reset(128)
		place := geometry.Place(geometry.Point{X: 1, Y: 1}, 0, geometry.Point{X: float64(frame) / 100})
		s.Add(geometry.Shape{Polygon: s.Snap(place.Then(s.View()), disc), Alpha: uint8(55 + 2*frame)})
	}}
	track := record(t, clip, Options{Grid: Grid(128)})[0]
	ring := track.Runs[0].Rings[0]
	if len(track.Runs) != 1 || len(ring.Keys) != 3 || len(ring.Straight) > 5 || len(track.Alpha) != 2 { // the third key holds the last frame
		t.Errorf("got %d runs, %d keys of %d segments, and %d keys of alpha", len(track.Runs), len(ring.Keys), len(ring.Straight), len(track.Alpha))
	}
}

// Rings of any vertices, even repeated ones, that come, go and jump about.
func TestAnyPolygonsGiveWellFormedTracks(t *testing.T) {
	const side = 32
	rapid.Check(t, func(t *rapid.T) {
		coordinate := rapid.Int32Range(0, rapid.SampledFrom([]int32{2, 300, side * geometry.Subpixels}).Draw(t, "reach"))
		vertex := rapid.Custom(func(t *rapid.T) geometry.Vertex {
			return geometry.Vertex{X: coordinate.Draw(t, "x"), Y: coordinate.Draw(t, "y")}
		})
		frames := rapid.SliceOfN(rapid.SliceOfN(rapid.SliceOfN(vertex, 3, 7), 0, 2), 1, 6).Draw(t, "frames")
		clip := geometry.Clip{Side: side, Frames: len(frames), Length: time.Second, Once: rapid.Bool().Draw(t, "once")}
		clip.Draw = func(s *geometry.Scene, frame int) {
			s.Reset(side)
			shape := geometry.Shape{Alpha: 0xff}
			for _, ring := range frames[frame] {
				shape.Polygon = append(shape.Polygon, ring)
			}
			s.Add(shape)
		}
		tracks := record(t, clip, Options{Grid: 2048, Apart: rapid.Bool().Draw(t, "apart"), Film: rapid.Bool().Draw(t, "film")})
		for _, track := range tracks {
			end := 0.0
			for _, run := range track.Runs {
				if run.From < end || run.To <= run.From || run.To > float64(clip.Frames) {
					t.Fatalf("a run from %v to %v follows one to %v", run.From, run.To, end)
				}
				end = run.To
				for _, ring := range run.Rings {
					for i, key := range ring.Keys {
						if len(key.Points) != 3*len(ring.Straight) || i == 0 && key.Time != run.From || i > 0 && key.Time <= ring.Keys[i-1].Time {
							t.Fatalf("the run from %v has the keys %v", run.From, ring.Keys)
						}
					}
				}
			}
		}
		for frame := range frames {
			if mean := vectortest.MeanError(paint(replay(tracks, side, 2048, float64(frame))), vectortest.Painted(clip, frame)); mean > 1.5 {
				t.Fatalf("frame %d: the mean error is %.2f", frame, mean)
			}
		}
	})
}

func TestDecimalsAreShortAndNear(t *testing.T) {
	for v, want := range map[float64]string{0: "0", -0.0004: "0", 0.9996: "1", -1.05: "-1.05", 1e6: "1000000", 0.001: "0.001"} {
		if got := string(AppendDecimal(nil, v, 3)); got != want {
			t.Errorf("%v is written %s, want %s", v, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		v, digits := rapid.Float64Range(-1e5, 1e5).Draw(t, "v"), rapid.IntRange(0, 9).Draw(t, "digits")
		text := string(AppendDecimal(nil, v, digits))
		if got, err := strconv.ParseFloat(text, 64); err != nil || math.Abs(got-v) > 0.52*math.Pow10(-digits) {
			t.Fatalf("got %s", text)
		}
	})
}
