package render

import (
	"bytes"
	"maps"
	"os"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"pgregory.net/rapid"

	"github.com/buddy-avatar/buddy/raster/sheet"
)

func TestEverySheetDrawsUnderDefaultsThatDoNotAllFit(t *testing.T) {
	t.Chdir(t.TempDir())
	text := "defaults: {state: working, color: red, size: 16, shape: blob, seed: a, fps: 2, duration: 2s}\npictures:\n"
	for _, name := range sheet.Names() {
		text += "- {out: " + name + ".png, sheet: " + name + "}\n- {out: " + name + ".gif, sheet: " + name + "}\n"
	}
	m, err := load(t, text)
	must(t, err)
	for _, err := range m.Draw(t.Context(), func(Drawn) error { return nil }, nil) {
		t.Error(err)
	}
	for _, p := range m.Pictures {
		want := 1
		if p.format.Name == "gif" && p.board != sheet.Filmstrip {
			want = 4
		}
		if p.Frames() != want {
			t.Errorf("%s has %d frames, want %d", p.Out, p.Frames(), want)
		}
	}
}

func TestAnAccentMayBeACharacterOfItsOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	m, err := load(t, `pictures:
- {out: a.png, sheet: states, labels: {title: "Caf\u00e9"}}
- {out: b.png, sheet: states, labels: {title: "Cafe\u0301"}}`)
	must(t, err)
	if !bytes.Equal(encoded(t, m.Pictures[0]), encoded(t, m.Pictures[1])) {
		t.Error("the two spellings are drawn differently")
	}
}

func TestLabelsAndAFontBesideTheManifestReachTheSheet(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("site", 0o777))
	must(t, os.WriteFile("site/mono.ttf", gomono.TTF, 0o666))
	must(t, os.WriteFile("site/m.yaml", []byte(`
defaults: {labels: {Idle: "At rest, for now", done: 007}}
pictures:
- {out: 0.png, sheet: states}
- {out: 1.png, sheet: states, labels: 'idle=At rest\, for now,done=007'}
- {out: 2.png, sheet: states, labels: {}}
- {out: 3.png, sheet: states, font: mono.ttf}
- {out: 4.svg}`), 0o666))
	m, err := Load("site/m.yaml", false)
	must(t, err)
	want := map[string]string{"Idle": "At rest, for now", "done": "007"}
	if got := m.Pictures[0].labels; !maps.Equal(got, want) {
		t.Errorf("labels %q, want %q", got, want)
	}
	for i, same := range []bool{true, true, false, false} {
		if bytes.Equal(encoded(t, m.Pictures[0]), encoded(t, m.Pictures[i])) != same {
			t.Errorf("picture %d: equal to the first is %v, want %v", i, !same, same)
		}
	}
}

func TestMistakesInSheetsAreFoundBeforeDrawing(t *testing.T) {
	t.Chdir(t.TempDir())
	const states = "pictures:\n- out: a.png\n  sheet: states\n"
	for text, want := range map[string]string{
		states + "  state: done":                      "m.yaml:4: state contradicts the states sheet",
		states + "  font: nope.ttf":                   "m.yaml:4: font: cannot read nope.ttf",
		states + "  font: .":                          "m.yaml:4: font: . is not a file",
		states + "  font: m.yaml":                     "m.yaml:2: sheet: cannot read the font",
		states + "  labels: {idle: 空闲}":               "the font has no '空'",
		states + "  labels: {busy: x}":                `unknown label "busy"`,
		states + "  labels: {idle: a, idle: b}":       "m.yaml:4: labels: label \"idle\" is given twice",
		states + "  labels: a,b":                      "m.yaml:4: labels: bad value",
		"pictures: [{out: a.svg, sheet: states}]":     "cannot be svg",
		"pictures: [{out: a.png, labels: {idle: x}}]": "only a sheet has text",
	} {
		_, err := load(t, text)
		wantError(t, text, err, want)
	}
}

func TestAURLNamesNoFileAndNoSheet(t *testing.T) {
	for address, want := range map[string]string{"a.png?FONT=x.ttf": "cannot name a file", "a.png?sheet=states": "not a URL parameter"} {
		_, err := parse(address)
		wantError(t, address, err, want)
	}
}

func TestAnyItemsSurviveAList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items := rapid.SliceOf(rapid.StringMatching(`[a,\\é]{1,5}`)).Draw(t, "items")
		if got := splitList(joinList(items)); !slices.Equal(got, items) {
			t.Errorf("got %q back", got)
		}
	})
}
