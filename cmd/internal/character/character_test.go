package character

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/color"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/geometry/outline"
	"github.com/buddy-avatar/buddy/motion"
)

const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<linearGradient id="g"><stop stop-color="#fa520f"/><stop offset="1" stop-color="#ffd800"/></linearGradient>
<rect x="1" y="1" width="8" height="5" fill="url(#g)"/><circle cx="5" cy="6" r="3" fill="#06c"/></svg>`

const ember = `version: 1
name: ember
outline: logo.svg
fill: original
face: {at: [50%, 55%], size: 1.4, spread: 1, color: white}
ribbons: [fa520f, ffd800]
states: {working: hop}
motions:
  hop:
    length: 900ms
    still: 300ms
    eyes: {0s: attentive, 300ms: smile, 700ms: attentive}
    body:
      y: {0s: 0, 300ms: {to: -0.3, ease: out}, 600ms: {to: 0, ease: in}}
    props:
      - {kind: ring, radius: 1.35, sweep: progress}
      - {kind: path, path: "-1,0 0,1 1,-1", radius: 0.2, color: [ink, 000000], count: 2, x: {each: [-1, 1]}}
`

func decode(text string) (*motion.Character, error) {
	return Decode("c.yaml", []byte(text), func(path string) (*geometry.Body, error) {
		if path != "logo.svg" {
			return nil, fmt.Errorf("cannot read %s", path)
		}
		return outline.Read(strings.NewReader(logo))
	})
}

func mustDecode(t testing.TB, text string) *motion.Character {
	t.Helper()
	c, err := decode(text)
	if err != nil {
		t.Fatalf("%v, in:\n%.2000s", err, text)
	}
	return c
}

func draw(t *testing.T, spec picture.Spec) []byte {
	t.Helper()
	var b bytes.Buffer
	spec.Size, spec.FPS = 32, 8
	if err := spec.Encode(t.Context(), &b, picture.APNG); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func printed(t *testing.T, s Starter) string {
	t.Helper()
	var b strings.Builder
	if err := s.Print(&b); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestEveryKeyIsRead(t *testing.T) {
	c := mustDecode(t, ember)
	white := color.NRGBA{0xff, 0xff, 0xff, 0xff}
	if s := c.Style; c.Name != "ember" || c.Body == nil || !s.Fill.Original || len(s.Ribbons.Colors) != 2 ||
		*s.Face.At != (geometry.Point{X: 0.5, Y: 0.55}) || s.Face.Size != 1.4 || s.Face.Color != white || c.Library.States[motion.Working] != "hop" {
		t.Errorf("got %+v", c)
	}
	hop := c.Library.Motions[0]
	want := motion.Keys{{}, {At: 300 * time.Millisecond, To: -0.3, Ease: motion.Out}, {At: 600 * time.Millisecond, Ease: motion.In}}
	if !reflect.DeepEqual(hop.Body.Y, want) || hop.Eyes.Expression[1].To != motion.Smile || hop.Props[0].Sweep != (motion.Progress{To: 1}) ||
		len(hop.Props[1].Path[0]) != 3 || !reflect.DeepEqual(hop.Props[1].Color, []color.NRGBA{{}, {A: 0xff}}) {
		t.Errorf("got %+v", hop)
	}
}

func TestEveryMoodPrintedAndLoadedBackDrawsTheSamePixels(t *testing.T) {
	for _, mood := range motion.Moods() {
		own := mood.Animation()
		own.Name = "copy"
		text := printed(t, Starter{Name: "a", Motions: []*motion.Animation{own}})
		c := mustDecode(t, text)
		if again := printed(t, Starter{Name: "a", Motions: c.Library.Motions}); again != text {
			t.Errorf("%s came back as another value:\n%s\nwant:\n%s", mood, again, text)
		}
		if !bytes.Equal(draw(t, picture.Spec{Act: mood}), draw(t, picture.Spec{Character: c, Act: c.Library.Motions[0]})) {
			t.Errorf("%s came back with other pixels", mood)
		}
	}
}

func TestAPackedCharacterDrawsTheSamePixels(t *testing.T) {
	for _, text := range []string{ember, "version: 1", "version: 1\nshape: gem\nfill: [red, 00f]\nface: none\nribbons: ink", "version: 1\noutline: logo.svg"} {
		c := mustDecode(t, text)
		packed, err := c.MarshalBinary()
		if err != nil {
			t.Fatal(err)
		}
		unpacked := mustDecode(t, string(packed))
		for _, spec := range []picture.Spec{{Act: motion.Done}, {Act: motion.Working, Seed: "a"}, {Color: color.Black}} {
			other := spec
			if spec.Character, other.Character = c, unpacked; !bytes.Equal(draw(t, spec), draw(t, other)) {
				t.Errorf("%.40q: %v differs once packed", text, spec.Act)
			}
		}
		if _, err := decode(string(packed[:len(packed)-1])); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("cut short, it gives %v", err)
		}
	}
}

func TestTheFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	var value any
	if err := yaml.Unmarshal([]byte(strings.Replace(ember, "000000", `"000000"`, 1)), &value); err != nil {
		t.Fatal(err)
	}
	asJSON, _ := json.MarshalIndent(value, "", "\t")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ember)
	shouted := strings.NewReplacer("EMBER", "ember", "LOGO.SVG", "logo.svg", "HOP", "hop").Replace(strings.ToUpper(ember))
	merged := strings.Replace(ember, "{kind: ring, radius: 1.35,", "{<<: {kind: ring, radius: 9}, radius: 1.35,", 1)
	want, _ := mustDecode(t, ember).MarshalBinary()
	for _, text := range []string{string(asJSON), utf16, "\ufeff" + ember, shouted, merged, "---\n" + strings.ReplaceAll(ember, "\n", " \r\n\r\n")} {
		if got, _ := mustDecode(t, text).MarshalBinary(); !bytes.Equal(got, want) {
			t.Errorf("this is another character:\n%s", text)
		}
	}
}

func TestAMistakeIsReportedWithItsLine(t *testing.T) {
	const top = "version: 1\n"
	const hop = top + "motions:\n  hop:\n    length: 1s\n"
	bomb := hop + "    body:\n      x: &a0 {sum: [0, 0]}\n      y: {sum: ["
	for i := range 14 {
		bomb += fmt.Sprintf("&a%d {sum: [%s]}, ", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 9))
	}
	for text, want := range map[string]string{
		"":                                     "c.yaml: this is not a character file",
		logo:                                   "c.yaml: this is not a character file",
		"name: a":                              "c.yaml:1: the file has no version",
		"version: 2\nnew: key":                 "c.yaml:1: version: this buddy reads version 1, not 2",
		top + "colour: red":                    `c.yaml:2: unknown key "colour" (want version, name,`,
		top + "fill: #ff0000":                  "c.yaml:2: fill: it has no value (YAML takes # to start a comment",
		top + "fill: original":                 "c.yaml:2: fill: only an outline has",
		top + "ribbons:\n- red\n- gray":        `c.yaml:4: ribbons: bad colour "gray"`,
		top + "shape: hex\noutline: logo.svg":  "c.yaml:3: outline: it contradicts shape",
		top + "outline: gone.svg":              "c.yaml:2: outline: cannot read gone.svg",
		top + "face: {at: [50, 55]}":           "c.yaml:2: face: the face at 5000%, 5500% is off the body",
		top + "face: {size: 0}":                "c.yaml:2: face.size: bad value",
		top + "states: {busy: happy}":          `c.yaml:2: states: unknown state "busy"`,
		top + "states:\n  done: hop":           `c.yaml:3: states.done: unknown motion "hop"`,
		top + "motions:\n  hop: {still: 1s}":   "c.yaml:3: motions.hop: it has no length",
		top + "motions:\n  hop: {length: 900}": `c.yaml:3: motions.hop.length: bad time "900"`,
		hop + "    length: 2s":                 "c.yaml:5: motions.hop: length is given twice",
		hop + "    body: {x: fast}":            `c.yaml:5: motions.hop.body.x: bad value "fast" (want a number, level,`,
		hop + "    body: {x: {wave: 1}}":       "c.yaml:5: motions.hop.body.x: bad value \"1\" (want two numbers",
		hop + "    body:\n      x:\n        0s: 0\n        2s: 1": "c.yaml:8: motions.hop.body.x: the key at 2s is outside",
		hop + "    body:\n      x: {0s: 0, 1s: 1}":                "c.yaml:6: motions.hop.body.x: it starts at 0 and ends at 1",
		hop + "    body: {x: {0s: {ease: in}}}":                   "c.yaml:5: motions.hop.body.x: want a value under to",
		hop + "    eyes: smirk":                                   `c.yaml:5: motions.hop.eyes.expression: unknown expression "smirk"`,
		hop + "    props:\n    - kind: dot\n    - kind: cube":     `c.yaml:7: motions.hop.props.kind: unknown kind "cube"`,
		hop + "    props: {kind: path, path: '1,2 3'}":            "c.yaml:5: motions.hop.props.path: bad value",
		hop + "    body: {x: &x {sum: [*x]}}":                     "nested more than 32 deep",
		hop + "    body: &b {<<: *b}":                             "nested more than 32 deep",
		bomb + "]}":                                               "more than 500000 values",
		top + "#" + strings.Repeat(" ", maxBytes):                 "c.yaml: the file is over the limit of 1 MiB",
	} {
		if _, err := decode(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.90q:\n got %v\nwant one line with %q", text, err, want)
		}
	}
}

func TestTheSchemaAgreesWithTheReader(t *testing.T) {
	var text bytes.Buffer
	var parsed jsonschema.Schema
	if err := WriteSchema(&text); err != nil || json.Unmarshal(text.Bytes(), &parsed) != nil {
		t.Fatal(err)
	}
	if i := bytes.Index(text.Bytes(), []byte(`"description": ""`)); i >= 0 {
		t.Errorf("a key has no help: %s", text.Bytes()[max(i-300, 0):i])
	}
	resolved, err := parsed.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	all := Starter{Name: "all"}
	for _, mood := range motion.Moods() {
		all.Motions = append(all.Motions, mood.Animation())
	}
	for file, valid := range map[string]bool{
		ember: true, printed(t, all): true, "version: 1\nface: none\nfill: [red, 123456]": true,
		"name: a": false, "version: 1\nshape: star": false, strings.Replace(ember, "ease: out", "ease: up", 1): false,
		strings.Replace(ember, "radius", "size", 1): false, strings.Replace(ember, "    length: 900ms\n", "", 1): false,
	} {
		var value any
		if err := yaml.Unmarshal([]byte(file), &value); err != nil {
			t.Fatal(err)
		}
		_, readErr := decode(file)
		if err := resolved.Validate(value); (err == nil) != valid || (readErr == nil) != valid {
			t.Errorf("%.60q: the schema says %.500v, and the reader %v", file, err, readErr)
		}
	}
}

// FuzzDecode also draws what it accepts, since a file's numbers reach the geometry.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(strings.Replace(ember, "outline: logo.svg\nfill: original", "shape: hex", 1)))
	for _, text := range []string{ember, "version: 1\nshape: gem"} {
		packed, _ := mustDecode(f, text).MarshalBinary()
		f.Add(packed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if c, err := decode(string(data)); err == nil {
			spec := picture.Spec{Character: c, Act: motion.Working, Size: 16}
			if err := spec.Encode(t.Context(), new(bytes.Buffer), picture.PNG); err != nil {
				t.Error(err)
			}
		}
	})
}
