package ink

import (
	"image/color"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func must(t *testing.T, text string) color.NRGBA {
	t.Helper()
	c, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// near allows the rounding error of one level a channel.
func near(a, b color.NRGBA) bool {
	off := func(x, y uint8) uint8 { return max(x, y) - min(x, y) }
	return max(off(a.R, b.R), off(a.G, b.G), off(a.B, b.B)) <= 1
}

func anyColor(t *rapid.T, label string) color.NRGBA {
	return rgb(rapid.Uint32Max(0xffffff).Draw(t, label))
}

func TestInksKeepTheirOrderAndStayLegibleOnBothThemes(t *testing.T) {
	want := []struct{ name, hex, onLight string }{
		{"blue", "#1084fe", "blue"}, {"purple", "#9159fe", "purple"},
		{"orange", "#ff9800", "#d98100"}, {"pink", "#ff309b", "pink"},
		{"ember", "#ff6700", "ember"}, {"clay", "#97683d", "clay"},
		{"teal", "#00bca6", "#00ad98"}, {"red", "#ff263c", "red"},
		{"green", "#22b573", "#21af6f"}, {"forest", "#0f7a4d", "forest"},
		{"yellow", "#f2b51c", "#c5900b"}, {"sky", "#00a9e0", "#00a3d8"},
		{"indigo", "#5b5bd6", "indigo"}, {"magenta", "#c026d3", "magenta"},
		{"olive", "#7a8f2a", "olive"}, {"slate", "#6f7787", "slate"},
	}
	if len(All()) != len(want) {
		t.Fatalf("%d inks, want %d", len(All()), len(want))
	}
	for i, ink := range All() {
		w := want[i]
		if ink.Name != w.name || Hex(ink.Color) != w.hex {
			t.Errorf("ink %d is %s %s, want %s %s", i, ink.Name, Hex(ink.Color), w.name, w.hex)
		}
		if got := Legible(ink.Color, Light.Background()); !near(got, must(t, w.onLight)) {
			t.Errorf("%s on light is %s, want %s", ink.Name, Hex(got), w.onLight)
		}
		if got := Legible(ink.Color, Dark.Background()); got != ink.Color {
			t.Errorf("%s on dark is %s, want it unchanged", ink.Name, Hex(got))
		}
	}
}

func TestParseAcceptsNamesAndThreeOrSixDigits(t *testing.T) {
	for text, want := range map[string]string{
		"Blue": "#1084fe", "1084FE": "#1084fe", " #1084fe ": "#1084fe",
		"#F0a": "#ff00aa", "bad": "#bbaadd", "000": "#000000",
	} {
		if got := must(t, text); Hex(got) != want || got.A != 0xff {
			t.Errorf("Parse(%q) = %v, want opaque %s", text, got, want)
		}
	}
}

func TestParseRefusesAnythingElseWithAnExample(t *testing.T) {
	for _, text := range []string{"grey", "#12345", "#11223344", "##fff", "rgb(0,0,0)", "", "#blue", "+12345", "0x1234", "1_2", "项"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), "1084fe") {
			t.Errorf("Parse(%q): error %v, want one with an example", text, err)
		}
	}
}

func TestProjectsHashByUTF16CodeUnits(t *testing.T) {
	for _, c := range []struct {
		id   string
		hash uint32
		ink  string
	}{
		{"", 0x378806ea, "orange"},
		{"ungrouped:", 0x1ad2e678, "blue"},
		{"a", 0x0ae0d77a, "orange"},
		{"demo", 0x80b24874, "ember"},
		{"proj-alpha", 0x13107fad, "clay"},
		{"Proj-Alpha", 0xacd66aed, "clay"},
		{"proj-beta", 0x8efd6e31, "purple"},
		{"/src/app", 0xfdf65f5e, "teal"},
		{`C:\src\app`, 0x44e9f1c7, "red"},
		{"3f2b8c1e-7a54-4d09-9b6e-0c5d1e2f3a4b", 0x04765c8f, "red"},
		{"caf\u00e9", 0xbde16266, "teal"},
		{"cafe\u0301", 0x17a9b791, "purple"},
		{"项目", 0x3a945dd4, "ember"},
		{"日本語プロジェクト", 0xf2ba1bda, "orange"},
		{"проект", 0x1a441c45, "clay"},
		{"🚀", 0x5ac4dbd2, "orange"},
		{"app-🐳-𠮷", 0x8459647f, "red"},
	} {
		if hash, got := projectHash(c.id), ForProject(c.id); hash != c.hash || got != must(t, c.ink) {
			t.Errorf("project %q: hash %08x and ink %s, want %08x and %s", c.id, hash, Hex(got), c.hash, c.ink)
		}
	}
}

func TestLegibleStopsAtTheFirstLightnessThatIsEnough(t *testing.T) {
	for _, c := range []struct {
		ink, background string
		before          float64
		want            string
		after           float64
	}{
		{"1084fe", "ffffff", 3.650, "1084fe", 3.650},
		{"ff6700", "ffffff", 2.920, "ff6700", 2.920},
		{"ff9800", "ffffff", 2.155, "d98100", 2.962},
		{"00bca6", "f5f5f5", 2.203, "00a592", 2.834},
		{"ffff00", "ffffff", 1.074, "9c9c00", 2.929},
		{"ffffff", "ffffff", 1.000, "989898", 2.885},
		{"000000", "000000", 1.000, "585858", 2.952},
		{"000080", "14161a", 1.131, "4040ff", 2.928},
		{"1084fe", "1084fe", 1.000, "013d7c", 2.936},
		{"ff263c", "808080", 1.052, "7d000d", 2.832},
		{"ff263c", "7f7f7f", 1.067, "ffced3", 2.864},
		{"1084fe", "00e000", 2.027, "016ad8", 2.876},
		{"1084fe", "0000ff", 2.354, "3698fe", 2.897},
	} {
		ink, background, want := must(t, c.ink), must(t, c.background), must(t, c.want)
		if got := Legible(ink, background); !near(got, want) {
			t.Errorf("%s on %s becomes %s, want %s", c.ink, c.background, Hex(got), c.want)
		}
		before, after := Contrast(ink, background), Contrast(want, background)
		if math.Abs(before-c.before) > 0.001 || math.Abs(after-c.after) > 0.001 {
			t.Errorf("%s on %s: ratios %.3f and %.3f, want %.3f and %.3f", c.ink, c.background, before, after, c.before, c.after)
		}
	}
}

func TestLegibleNeverLowersContrast(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, background := anyColor(t, "ink"), anyColor(t, "background")
		if got := Legible(c, background); Contrast(got, background) < Contrast(c, background) {
			t.Errorf("%s is harder to see than %s", Hex(got), Hex(c))
		}
	})
}

func TestHSLRoundTripsWithWholeTurnsAdded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := anyColor(t, "colour")
		hue, saturation, lightness := toHSL(c)
		hue += 360 * float64(rapid.IntRange(-3, 3).Draw(t, "turns"))
		if got := HSL(hue, saturation, lightness); got != c {
			t.Errorf("%s came back as %s", Hex(c), Hex(got))
		}
	})
}

func TestThemesHaveABackgroundAndAGrey(t *testing.T) {
	for text, want := range map[string]string{"Light": "light #ffffff #777777", " DARK": "dark #14161a #9a9a9a"} {
		theme, err := ParseTheme(text)
		if got := theme.String() + " " + Hex(theme.Background()) + " " + Hex(theme.Grey()); err != nil || got != want {
			t.Errorf("theme %q is %s (error %v), want %s", text, got, err, want)
		}
	}
	if _, err := ParseTheme("dusk"); err == nil {
		t.Error("dusk passed as a theme")
	}
}

func FuzzParse(f *testing.F) {
	f.Add("#F0a")
	f.Add(" teal ")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := Parse(text); err == nil && must(t, Hex(c)) != c {
			t.Errorf("%q gave %v, which does not survive Hex", text, c)
		}
	})
}
