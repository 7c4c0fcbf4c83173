package motion

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

func TestBadFieldsAreNamedByTheirPaths(t *testing.T) {
	body := func(b Body) Animation { return Animation{Length: time.Second, Body: b} }
	prop := func(p Prop) Animation { return Animation{Length: time.Second, Props: []Prop{{Kind: Dot}, p}} }
	endless := make(Sum, 1)
	endless[0] = endless
	scribble := make([]geometry.Point, 100)
	for i := range scribble {
		scribble[i] = geometry.Polar(3 * float64(i))
	}
	for want, n := range map[string]Animation{
		"length: 0s is out of range":              {},
		"name: bad name":                          {Name: "a,b", Length: time.Second},
		"rest: 2s":                                {Length: time.Second, Rest: 2 * time.Second},
		"eyes.left.expression.0: unknown":         {Length: time.Second, Eyes: Eyes{Left: Eye{Expression: looks{{To: 99}}}}},
		"eyes.expression: it starts at smile":     {Length: time.Second, Eyes: Eyes{Expression: looks{{To: Smile}, {At: time.Second, To: Shut}}}},
		"eyes.blinks.0: -1s":                      {Length: time.Second, Eyes: Eyes{Blinks: times{-time.Second}}},
		"body.x: NaN":                             body(Body{X: Const(math.NaN())}),
		"body.x: it is empty":                     body(Body{X: Keys{}}),
		"body.x: a *motion.Const":                 body(Body{X: new(Const)}),
		"body.y: it starts at 0 and ends at 1":    body(Body{Y: Keys{{}, {At: time.Second, To: 1}}}),
		"body.roll: it starts at 0 and ends at 9": body(Body{Roll: Keys{{}, {At: 995 * ms, To: 90}}}),
		"body.y.1: the key at 0s must come":       body(Body{Y: Keys{{}, {}}}),
		"body.y.0.ease: unknown ease":             body(Body{Y: Keys{{Ease: "fast"}}}),
		"body.y.track.0: the key at 600ms":        body(Body{Y: Repeat{2, Keys{{At: 600 * ms}}}}),
		"body.y.times: 0":                         body(Body{Y: Repeat{}}),
		"body.y.1.cycles: 26":                     body(Body{Y: Sum{nil, Wave{Cycles: 26}}}),
		"body.y.otherwise: it is empty":           body(Body{Y: Level{Otherwise: Each{}}}),
		"nested more than":                        body(Body{Y: endless}),
		"more than 8192":                          body(Body{Y: make(Each, 1e6)}),
		"body.shape.0: unknown shape":             body(Body{Shape: []Key[string]{{To: "cube"}}}),
		"props.1: it has no kind":                 prop(Prop{}),
		"props.1.layer: unknown":                  prop(Prop{Kind: Dot, Layer: "top"}),
		"props.1: the motion has more than 64":    prop(Prop{Kind: Dot, Count: 64}),
		"props.1.path: it has no points":          prop(Prop{Kind: Path}),
		"props.1.path: its outlines cross":        prop(Prop{Kind: Path, Filled: true, Path: [][]geometry.Point{{{}, {X: 1, Y: 1}, {X: 1}, {Y: 1}}}}),
		"props.1.path: the paths that cut cross":  prop(Prop{Kind: Path, Layer: Cut, Path: [][]geometry.Point{scribble}}),
		"props.1.x: it starts at 0":               prop(Prop{Kind: Dot, X: Keys{{}, {At: time.Second, To: 1}}}),
	} {
		var field *FieldError
		if err := Check(&n); !errors.As(err, &field) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a field's error with %q", err, want)
		}
	}
}

func TestABadActIsAnErrorAndAnEmptyCanvas(t *testing.T) {
	a := newAvatar(t, Options{Cue: true})
	for _, act := range []Act{nil, State(6), State(-1), Mood(99), Expression(-3), (*Animation)(nil), &Animation{}} {
		_, err := a.Timeline([]Step{{Act: act}})
		if Check(act) == nil || err == nil || act != nil && act.String() == "" {
			t.Errorf("%#v passes", act)
		}
		if m := a.Play(act); len(m.Loop(50).Scene(0).Shapes)+len(m.Still().Scene(0).Shapes) > 0 {
			t.Errorf("%#v shows something", act)
		}
		a.Play(act).Then(0, a.Play(Done)).Then(0, a.Play(act)).At(0).Scene(0)
	}
}

func TestEveryEaseRunsFromZeroToOne(t *testing.T) {
	for _, ease := range Eases() {
		if !near(ease.at(0), 0, 1e-9) || !near(ease.at(1), 1, 1e-9) || ease != Smooth && ease.at(0.3) == Smooth.at(0.3) {
			t.Errorf("%s runs from %v by %v to %v", ease, ease.at(0), ease.at(0.3), ease.at(1))
		}
	}
}

func TestKeysHoldTheFirstValueAndReturnToIt(t *testing.T) {
	keys := Keys{{200 * ms, 1, Linear}, {400 * ms, 3, Linear}, {600 * ms, 5, In}}
	for at, want := range map[float64]float64{0: 1, 0.2: 1, 0.3: 2, 0.5: 3.5, 0.8: 3, 1: 1} {
		if got := keys.at(clock{t: at, period: 1}); !near(got, want, 1e-9) {
			t.Errorf("at %v s they give %v, want %v", at, got, want)
		}
	}
}

func TestALibraryNamesItsMotionsAndReplacesOthers(t *testing.T) {
	hop, own := &Animation{Name: "Hop", Length: 900 * ms}, &Animation{Name: "happy", Length: 700 * ms}
	library := &Library{Motions: []*Animation{hop, own}, States: map[State]string{Working: "hop", Done: "happy", Idle: "waiting"}}
	a := newAvatar(t, Options{Library: library})
	for name, want := range map[string]time.Duration{
		" hop": 900 * ms, "working": 900 * ms, "happy": 700 * ms, "done": 700 * ms, "idle": 4800 * ms, "Mood-Working": labouring.Length, "smile": 4800 * ms, "3": 4800 * ms,
	} {
		if act, err := library.Lookup(name); err != nil || a.Play(act).Length() != want {
			t.Errorf("%q: %v lasts %v, want %v; error %v", name, act, a.Play(act).Length(), want, err)
		}
	}
	for want, bad := range map[string]Library{
		"motions.Hop: another":          {Motions: []*Animation{hop, hop}},
		"motions.done: a state":         {Motions: []*Animation{{Name: "done", Length: time.Second}}},
		"motions.x.length":              {Motions: []*Animation{{Name: "x"}}},
		"motions: motion 1 has no name": {Motions: []*Animation{nil}},
		"states.done: unknown motion":   {States: map[State]string{Done: "hop"}},
		"states: unknown state 9":       {States: map[State]string{9: "idle"}},
	} {
		if _, err := NewAvatar(Options{Library: &bad}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestABodyTakesAnotherShapeWithItsFace(t *testing.T) {
	cloud, _ := geometry.ParseBody("cloud")
	plain, shaped := &Animation{Length: time.Second}, &Animation{Length: time.Second}
	shaped.Body.Shape = []Key[string]{{To: OwnShape}, {At: 500 * ms, To: "cloud"}}
	blob := newAvatar(t, Options{})
	if d := distance(paintAt(blob.Play(shaped), 0), paintAt(blob.Play(plain), 0)); d > jump {
		t.Errorf("it starts %.2f from its own shape", d)
	}
	if d := distance(paintAt(blob.Play(shaped), 500*ms), paintAt(newAvatar(t, Options{Body: cloud}).Play(plain), 0)); d > jump {
		t.Errorf("it ends %.2f from the cloud", d)
	}
}

// A hole that overlapped itself would be filled again where it did.
func TestACutPropLeavesNothingUnderItself(t *testing.T) {
	a := newAvatar(t, Options{Size: 96})
	draw := func(p Prop, body Body) []uint8 {
		return grey(paintAt(a.Play(&Animation{Length: time.Second, Body: body, Eyes: Eyes{Size: Const(0)}, Props: []Prop{p}}), 400*ms))
	}
	square := func(r float64) []geometry.Point {
		return []geometry.Point{{X: -r, Y: -r}, {X: -r, Y: r}, {X: r, Y: r}, {X: r, Y: -r}}
	}
	for _, kind := range Kinds() {
		for _, width := range []Const{0.1, 0.5} {
			p := Prop{Kind: kind, Radius: Const(0.4), Width: width}
			if kind == Path {
				p.Filled, p.Path = true, [][]geometry.Point{square(1), square(0.5)}
			}
			painted := draw(p, Body{Opacity: Const(0)})
			p.Layer = Cut
			cut, inked := draw(p, Body{Scale: Const(1.45)}), slices.Min(painted)
			for i := range painted {
				if solid := painted[i] == inked; inked == 0xff || solid && cut[i] < 0xc0 {
					t.Fatalf("a %s %v wide is not cut out at pixel %d", kind, width, i)
				}
			}
			if kind == Path && painted[48*96+48] != 0xff {
				t.Error("the path's hole is filled")
			}
		}
	}
}

func TestADotTakesItsGapWithItAsItVanishes(t *testing.T) {
	a, away := newAvatar(t, Options{Size: 32}), Keys{{0, 1, Smooth}, {100 * ms, 0, Linear}, {200 * ms, 0, Smooth}}
	for name, p := range map[string]Prop{"shrinking": {Radius: Product{away, Const(0.3)}}, "flattening": {Aspect: away}} {
		p.Kind, p.Gap = Dot, Const(0.2)
		assertContinuous(t, name, a.Play(&Animation{Length: 300 * ms, Props: []Prop{p}}))
	}
}

// Each piece of each hole hides what is behind the body, and their overlaps must not multiply.
func TestManyHolesOverAPropBehindTheBodyStayCheap(t *testing.T) {
	n := &Animation{Length: time.Second, Props: []Prop{
		{Kind: Dot, Layer: Behind, Radius: Const(1.2)},
		{Kind: Spiral, Layer: Cut, Anchor: OnEyes, Count: 12, Stagger: 50 * ms, Radius: Const(0.5), Width: Const(0.2), Roll: Wave{To: 360}},
	}}
	p := newAvatar(t, Options{Size: 32}).Play(n).Pose(0)
	_, hidden := newAvatar(t, Options{Size: 32}).figure(&geometry.Scene{Side: 32}, p)
	if rings := len(slices.Concat(hidden...)); rings == 0 || rings > 2000 {
		t.Errorf("the mask has %d rings", rings)
	}
}

func TestAnEyesOwnAngleHoldsThroughAChangeOfExpression(t *testing.T) {
	n := &Animation{Length: 400 * ms, Eyes: Eyes{Expression: looks{{To: 13}, {At: 200 * ms, To: Smile}}, Size: Const(2)}}
	n.Eyes.Left.Angle, n.Eyes.Right.Curl = Const(0), Const(120)
	assertContinuous(t, "it", newAvatar(t, Options{Size: 32}).Play(n))
}

func TestAPropShowsEvenlyThroughAFadedBody(t *testing.T) {
	n := &Animation{Length: time.Second, Body: Body{Opacity: Const(0.5)}, Props: []Prop{{Kind: Dot, Layer: Behind, Color: colors{red}, Radius: Const(1.2)}}}
	m := paintAt(newAvatar(t, Options{Size: 150}).Play(n), 0)
	// The first is in a corner of the box round the left eye.
	if nearEye, below := m.NRGBAAt(56, 60), m.NRGBAAt(75, 110); nearEye != below {
		t.Errorf("it is %v beside an eye, and %v elsewhere", nearEye, below)
	}
}

func TestASweptOutlineKeepsItsStartWhenAChangeOfShapeEnds(t *testing.T) {
	a := newAvatar(t, Options{Size: 32})
	shaped := &Animation{Length: time.Second, Body: Body{Shape: []Key[string]{{To: "hex"}}}}
	swept := &Animation{Length: time.Second, Props: []Prop{{Kind: Outline, Radius: Const(1.3), Sweep: Const(0.3)}}}
	assertChangeIsSmooth(t, a.Play(shaped), 0, a.Play(swept))
}
