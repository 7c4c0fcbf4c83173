package svg_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/xml"
	"errors"
	"image"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/svg"
	"github.com/buddy-avatar/buddy/svg/testdata/vectortest"
)

var blue = vectortest.Blue

func avatar(t testing.TB, o motion.Options) *motion.Avatar {
	t.Helper()
	o.Size = cmp.Or(o.Size, side)
	a, err := motion.NewAvatar(o)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func play(t testing.TB, o motion.Options, act motion.Act) motion.Motion {
	t.Helper()
	return avatar(t, o).Play(act)
}

type testCase struct {
	name       string
	clip, pose geometry.Clip
}

func looped(name string, m motion.Motion) testCase { return testCase{name, m.Frames(50), m.Still()} }

func paints() testCase {
	return testCase{"paints", vectortest.Paints(side, 50), vectortest.Paints(side, 1)}
}

// cases returns the six states and one of each other kind of motion.
func cases(t *testing.T) (all []testCase) {
	t.Helper()
	for _, state := range motion.States() {
		all = append(all, looped(state.String(), play(t, motion.Options{}, state)))
	}
	happy, err := motion.ParseMood("happy")
	if err != nil {
		t.Fatal(err)
	}
	timeline, err := avatar(t, motion.Options{}).Timeline([]motion.Step{
		{Act: motion.Working, Length: 1500 * time.Millisecond}, {Act: motion.Thinking, Length: time.Second},
		{Act: motion.Done, Length: 2 * time.Second}, {Act: motion.Blocked, Length: time.Second},
	})
	if err != nil {
		t.Fatal(err)
	}
	return append(all, paints(),
		looped("mood", play(t, motion.Options{}, happy)),
		looped("timeline", timeline),
		looped("seeded", play(t, motion.Options{Score: 7, Body: motion.Identify("agent-1").Body}, motion.Done)),
		looped("kept body", play(t, motion.Options{KeepBody: true}, motion.Thinking)))
}

func still(t rapid.TB, s *geometry.Scene, o *svg.Options) string {
	t.Helper()
	var b strings.Builder
	if err := svg.Encode(&b, s, o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func (c testCase) animated(t *testing.T, o *svg.Options) string {
	t.Helper()
	var b strings.Builder
	if err := svg.EncodeAnimated(&b, c.clip, c.pose.Scene(0), o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// An element is any part of a document, as encoding/xml reads it.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

func parse(t rapid.TB, document string) (root element) {
	t.Helper()
	if err := xml.Unmarshal([]byte(document), &root); err != nil {
		t.Fatalf("not well formed: %v", err)
	}
	return root
}

func (e element) get(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e element) walk(visit func(element)) {
	visit(e)
	for _, child := range e.Children {
		child.walk(visit)
	}
}

func TestALabelStaysText(t *testing.T) {
	empty := &geometry.Scene{Side: 8}
	rapid.Check(t, func(t *rapid.T) {
		label := rapid.StringMatching(`(</title>|<script>|]]>|&amp;|%s|["'<>&\n\pL ])+`).Draw(t, "label")
		root := parse(t, still(t, empty, &svg.Options{Label: label}))
		if len(root.Children) != 1 || root.Children[0].Text != label || root.get("role") != "img" {
			t.Fatalf("got %+v", root)
		}
	})
	parse(t, still(t, empty, &svg.Options{Label: "\x00\x1b\xff"})) // XML cannot hold these
	if parse(t, still(t, empty, nil)).get("aria-hidden") != "true" {
		t.Error("a picture without a label is not marked decorative")
	}
}

func TestDocumentsAreSelfContained(t *testing.T) {
	allowed := regexp.MustCompile(`^(svg|g|path|rect|linearGradient|radialGradient|stop|animate|animateTransform|style)$`)
	reference := regexp.MustCompile(`url\((.*?)\)`)
	for _, c := range cases(t) {
		o := &svg.Options{IDPrefix: "p-1_", Background: white}
		for _, document := range []string{still(t, c.pose.Scene(0), o), c.animated(t, o)} {
			ids := map[string]bool{}
			parse(t, document).walk(func(e element) {
				if !allowed.MatchString(e.XMLName.Local) {
					t.Errorf("%s has a <%s>", c.name, e.XMLName.Local)
				}
				if id := e.get("id"); id != "" {
					if ids["#"+id] || !strings.HasPrefix(id, o.IDPrefix) {
						t.Errorf("%s: id %s is repeated or lacks the prefix", c.name, id)
					}
					ids["#"+id] = true
				}
			})
			for _, match := range reference.FindAllStringSubmatch(document, -1) {
				if !ids[match[1]] {
					t.Errorf("%s refers to %s, which it does not define", c.name, match[1])
				}
			}
		}
	}
}

// Chromium forgives some breaches of SMIL that other browsers do not.
func TestAnimationsKeepToTheRulesOfSMIL(t *testing.T) {
	numbers := regexp.MustCompile(` ?-?\d+`)
	for _, c := range cases(t) {
		parse(t, c.animated(t, nil)).walk(func(e element) {
			if !strings.HasPrefix(e.XMLName.Local, "animate") || !strings.Contains(e.get("values"), ";") {
				return
			}
			times, values := strings.Split(e.get("keyTimes"), ";"), strings.Split(e.get("values"), ";")
			linear := e.get("calcMode") == ""
			if len(times) != len(values) || times[0] != "0" || linear && times[len(times)-1] != "1" {
				t.Fatalf("%s: %d values at times %v", c.name, len(values), times)
			}
			for i := 1; i < len(times); i++ {
				before, _ := strconv.ParseFloat(times[i-1], 64)
				if time, err := strconv.ParseFloat(times[i], 64); err != nil || time < before || time > 1 {
					t.Errorf("%s: time %s follows %s", c.name, times[i], times[i-1])
				}
				if linear && e.get("attributeName") == "d" && numbers.ReplaceAllString(values[i], "#") != numbers.ReplaceAllString(values[0], "#") {
					t.Errorf("%s interpolates between unlike paths %s and %s", c.name, values[0], values[i])
				}
			}
		})
	}
}

func TestDifferentGradientsHaveDifferentIDs(t *testing.T) {
	gradient := regexp.MustCompile(`<linearGradient id="(\w+)"(.*?)</linearGradient>`)
	clip, contents := play(t, motion.Options{}, motion.Done).Loop(50), map[string]string{}
	for frame := range clip.Frames {
		for _, match := range gradient.FindAllStringSubmatch(still(t, clip.Scene(frame), nil), -1) {
			if other, ok := contents[match[1]]; ok && other != match[2] {
				t.Fatalf("id %s names both %s and %s", match[1], other, match[2])
			}
			contents[match[1]] = match[2]
		}
	}
	if len(contents) < 1000 {
		t.Errorf("found only %d gradients", len(contents))
	}
}

func TestTheSamePictureGivesTheSameText(t *testing.T) {
	again := cases(t)
	for i, c := range cases(t) {
		if c.animated(t, nil) != again[i].animated(t, nil) {
			t.Errorf("%s differs between two runs", c.name)
		}
	}
}

func TestAnimationsAreSmallEnoughForAREADME(t *testing.T) {
	for state, limit := range map[motion.State]int{motion.Idle: 2_500, motion.Working: 20_000, motion.Done: 90_000} {
		var packed bytes.Buffer
		z, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // what the default level gives depends on the Go release
		_, _ = io.WriteString(z, looped("", play(t, motion.Options{Size: 64}, state)).animated(t, &svg.Options{Ink: blue}))
		if z.Close(); packed.Len() >= limit {
			t.Errorf("%v is %d bytes gzipped, want under %d", state, packed.Len(), limit)
		}
	}
}

func TestWhatCannotBeWrittenIsRefusedBeforeAnyText(t *testing.T) {
	idle := play(t, motion.Options{}, motion.Idle)
	pose, clip := idle.Still().Scene(0), idle.Loop(50)
	for want, encode := range map[string]func(io.Writer) error{
		"bad id prefix \"1a\"": func(w io.Writer) error { return svg.Encode(w, pose, &svg.Options{IDPrefix: "1a"}) },
		"bad id prefix":        func(w io.Writer) error { return svg.EncodeAnimated(w, clip, pose, &svg.Options{IDPrefix: `a"`}) },
		"width of -1":          func(w io.Writer) error { return svg.Encode(w, pose, &svg.Options{Size: -1}) },
		"0×0 px":               func(w io.Writer) error { return svg.EncodeSheet(w, image.Point{}, nil, nil) },
		"0 frames":             func(w io.Writer) error { return svg.EncodeAnimated(w, geometry.Clip{}, pose, nil) },
		"the still is 8 px":    func(w io.Writer) error { return svg.EncodeAnimated(w, clip, &geometry.Scene{Side: 8}, nil) },
		"at most 9000":         func(w io.Writer) error { return svg.EncodeAnimated(w, idle.Fit(time.Hour).Loop(50), pose, nil) },
	} {
		var b bytes.Buffer
		if err := encode(&b); err == nil || !strings.Contains(err.Error(), want) || b.Len() > 0 {
			t.Errorf("got %v and %d bytes, want an error with %q", err, b.Len(), want)
		}
	}
}

func TestAWriteErrorIsReturned(t *testing.T) {
	r, closed := io.Pipe()
	r.Close()
	idle := play(t, motion.Options{}, motion.Idle)
	pose := idle.Still().Scene(0)
	for i, err := range []error{
		svg.Encode(closed, pose, nil),
		svg.EncodeAnimated(closed, idle.Loop(50), pose, nil),
		svg.EncodeSheet(closed, image.Pt(64, 64), func(yield func(image.Point, *geometry.Scene) bool) { yield(image.Point{}, pose) }, nil),
	} {
		if !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("encoder %d returned %v", i, err)
		}
	}
}

func BenchmarkEncode(b *testing.B) {
	pose := play(b, motion.Options{}, motion.Done).Still().Scene(0)
	for b.Loop() {
		_ = svg.Encode(io.Discard, pose, nil)
	}
}

func BenchmarkEncodeAnimated(b *testing.B) {
	done := play(b, motion.Options{}, motion.Done)
	for b.Loop() {
		_ = svg.EncodeAnimated(io.Discard, done.Loop(50), done.Still().Scene(0), nil)
	}
}
