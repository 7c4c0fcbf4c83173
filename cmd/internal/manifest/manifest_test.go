package manifest

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/buddy-avatar/buddy/cmd/picture"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, subject string, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
		t.Errorf("%s:\n got error %v\nwant one line with %q", subject, err, want)
	}
}

func encoded(t *testing.T, p *Picture) []byte {
	t.Helper()
	var b bytes.Buffer
	must(t, p.Encode(t.Context(), &b))
	return b.Bytes()
}

// draw returns a picture written as a URL, such as "a.gif?state=done".
func draw(t *testing.T, address string) []byte {
	t.Helper()
	out, text, _ := strings.Cut(address, "?")
	query, err := url.ParseQuery(text)
	must(t, err)
	spec, err := picture.Parse(query)
	must(t, err)
	p, err := spec.ResolveFile(out)
	must(t, err)
	return encoded(t, &Picture{Picture: p})
}

// load reads text as the manifest m.yaml in the working directory.
func load(t testing.TB, text string) (*Manifest, error) {
	t.Helper()
	must(t, os.WriteFile("m.yaml", []byte(text), 0o666))
	return Load("m.yaml", false)
}

// wantPictures checks that a manifest draws what the addresses do.
func wantPictures(t *testing.T, text string, addresses ...string) {
	t.Helper()
	m, err := load(t, text)
	if err != nil || len(m.Pictures) != len(addresses) {
		t.Fatalf("%q: error %v, want %d pictures", text, err, len(addresses))
	}
	for i, address := range addresses {
		if !bytes.Equal(encoded(t, m.Pictures[i]), draw(t, address)) {
			t.Errorf("%q: picture %d is not %s", text, i, address)
		}
	}
}

func TestAMistakeInAManifestIsReportedWithItsLine(t *testing.T) {
	t.Chdir(t.TempDir())
	const first = "pictures:\n- out: a.png\n"
	for text, want := range map[string]string{
		"":                                   "m.yaml: no pictures",
		"pictures:":                          "m.yaml: no pictures",
		"- out: a.png":                       "m.yaml:1: no pictures",
		"\npictures: {out: a.png}":           "m.yaml:2: pictures is not a list",
		"```yaml\n" + first + "```":          "delete the Markdown fences",
		"// Pictures\n" + first:              "starts with #, not //",
		first + "picturs: []":                `m.yaml:3: unknown key "picturs"`,
		first + "Pictures: []":               "m.yaml:3: pictures is given twice",
		first + "- b.png":                    "m.yaml:3: want options",
		first + "- state: done":              "m.yaml:3: the picture has no out",
		first + "  sise: 1":                  `m.yaml:3: unknown option "sise" (want out, state,`,
		first + "  state: busy":              `m.yaml:3: state: unknown state "busy"`,
		first + "  size: 0":                  "m.yaml:3: size: ",
		first + "  size: 1e6":                "m.yaml:3: size: ",
		first + "  scale: .nan":              "m.yaml:3: scale: ",
		first + "  size: [1]":                "m.yaml:3: size takes one value",
		first + "  seed: null":               "m.yaml:3: seed has no value (quote null",
		first + "  timeline: [[idle, 2s]]":   "m.yaml:3: timeline has an item that takes one value",
		first + "  OUT: b.png":               "m.yaml:3: out is given twice",
		first + "  fps: 25":                  "m.yaml:3: fps: this png is a still",
		first + "  state: done\n  mood: sad": "m.yaml:4: state and mood contradict",
		first + "  color: #ff0000":           "m.yaml:3: color has no value (YAML takes # to start a comment",
		first + "- {out: b.png, color: #f00}\n- {out: c.png}":        "m.yaml:3: YAML takes # to start a comment",
		first + "  size: 8: 9":                                       "m.yaml:3: bad YAML: ",
		first + "- {out: b.png\n- {out: c.png}":                      "m.yaml:3: bad YAML: did not find expected ',' or '}'",
		first + "- out: b.png\n size: 8\n- out: c.png":               "m.yaml:4: bad YAML: ",
		first + "- *nowhere":                                         "m.yaml:3: bad YAML: unknown anchor",
		first + "\tsize: 8":                                          "m.yaml:3: YAML is indented with spaces",
		"```yaml\n" + first:                                          "m.yaml:1: bad YAML: ",
		first + "  label: caf\xe9":                                   "m.yaml:3: the text is not UTF-8",
		first + "---\n" + first:                                      "m.yaml:3: a second YAML document",
		first + "- &a {<<: *a}":                                      "m.yaml:3: the options are merged into themselves",
		first + "- out: sub/../a.png":                                "m.yaml:3: out: a.png is already written by line 2",
		first + "- out: f%d.svg\n- out: f7.svg":                      "m.yaml:4: out: f7.svg is already written by line 3",
		first + "- out: ../a.png":                                    "outside the manifest's folder",
		first + "- out: " + filepath.ToSlash(t.TempDir()) + "/a.png": "outside the manifest's folder",
		first + `- out: img\a.png`:                                   "m.yaml:3: out: img\\a.png has a backslash",
		first + "- {out: Makefile, format: svg}":                     `m.yaml:3: cannot tell the format of "Makefile"`,
		first + "defaults: {out: b.png}":                             "m.yaml:3: out cannot be a default",
		first + "  size: 8\ndefaults: {size: 0}":                     "m.yaml:4: size: ",
		first + "defaults: {state: done, mood: sad}":                 "m.yaml:3: state and mood contradict",
		first + "#" + strings.Repeat(" ", maxBytes):                  "m.yaml is not a file of at most 4 MiB",
		first + strings.Repeat("- {}\n", maxFiles):                   "m.yaml:100002: the manifest draws more than 100000 files",
		first + "- {out: f%d.svg, duration: 2000s}":                  "m.yaml:3: the manifest draws more than 100000 files",
	} {
		_, err := load(t, text)
		wantError(t, fmt.Sprintf("%.80q", text), err, want)
	}
}

func TestRepeatingAValueIsNoWayRoundTheLimitOnSize(t *testing.T) {
	t.Chdir(t.TempDir())
	long := strings.Repeat("x", 1<<20)
	for _, text := range []string{
		"pictures: [{seed: &s " + long + ", labels: [" + strings.Repeat("*s,", 40) + "]}]",
		"pictures: [&p {seed: " + long + "}" + strings.Repeat(", *p", 40) + "]",
		"defaults: {seed: " + long + "}\npictures: [" + strings.Repeat("{},", 40) + "]",
	} {
		_, err := load(t, text)
		wantError(t, text[:24], err, "over the limit of 32 MiB")
	}
}

func TestAManifestOfMillionsOfValuesIsRefusedUnparsed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, item := range []string{"a,", "[],", "a: b,", "- "} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := load(t, "pictures: {"+strings.Repeat(item, maxBytes/len(item)-9)+"}")
		runtime.ReadMemStats(&after)
		wantError(t, item, err, "too many values")
		if used := after.TotalAlloc - before.TotalAlloc; used > 16*maxBytes {
			t.Errorf("%q: %d bytes were allocated", item, used)
		}
	}
}

func TestADefaultTimelineMovesOnlyWhatWouldMoveWithoutIt(t *testing.T) {
	t.Chdir(t.TempDir())
	wantPictures(t, `
defaults: {size: 16, timeline: "idle:1s,blocked:1s", fps: 5}
pictures: [{out: 1.png}, {out: 2.gif}, {out: 3.png, animate: true}]`,
		"a.png?size=16", "a.gif?size=16&timeline=idle:1s,blocked:1s&fps=5", "a.png?size=16&timeline=idle:1s,blocked:1s&fps=5")
}

func TestAManifestHoldsLittleForEachPicture(t *testing.T) {
	t.Chdir(t.TempDir())
	const count = 200
	text := []byte("defaults: {state: done}\npictures:\n")
	for i := range count {
		text = fmt.Appendf(text, "- {out: %d.gif, seed: %[1]d}\n", i)
	}
	inUse := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	before := inUse()
	m, err := load(t, string(text))
	must(t, err)
	if each := (inUse() - before) / count; each > 50_000 {
		t.Errorf("%d bytes for each of %d pictures", each, len(m.Pictures))
	}
}

func TestValuesStayAsTheyWereWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	wantPictures(t, `
pictures:
- {out: 1.svg, color: 000000}
- {out: 2.svg, color: 123, background: 1e5}
- {out: 3.svg, color: "#ff0000", label: no}
- {out: 4.svg, seed: 007}
- {out: 5.svg, timeline: [done:2s, idle], keep-body: yes}`,
		"a.svg?color=000", "a.svg?color=112233&background=11ee55", "a.svg?color=f00&label=no",
		"a.svg?seed=007", "a.svg?timeline=done:2s,idle&keep-body")
}

func TestDefaultsGiveWayWhereTheyDoNotFit(t *testing.T) {
	t.Chdir(t.TempDir())
	wantPictures(t, `
defaults: {size: 16, state: done, color: red, fps: 5, duration: 2s, time: 1s, keep-body: true, format: png}
pictures:
- {out: 1.gif}
- {out: 2.png}
- {out: 3.svg, mood: sad, project: a, size: 20}
- {out: 4.gif, time: 0s, state: blocked, keep-body: false}`,
		"a.gif?size=16&state=done&color=red&fps=5&duration=2s",
		"a.png?size=16&state=done&color=red&duration=2s&time=1s",
		"a.svg?size=20&mood=sad&project=a&duration=2s&time=1s",
		"a.gif?size=16&state=blocked&color=red&time=0s")
}

func TestAManifestReadsTheSameHoweverItWasSaved(t *testing.T) {
	t.Chdir(t.TempDir())
	const clean = "defaults:\n  size: 16\npictures:\n  - out: a.svg\n    label: 项目\n"
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	for _, text := range []string{
		clean, utf16, "\ufeff" + clean, strings.ToUpper(clean), "---\n" + clean + "---\n",
		strings.ReplaceAll(clean, "\n", " \r\n\r\n"),
		"{\n\t\"pictures\": [{\"out\": \"a.svg\", \"size\": 16, \"label\": \"\\u9879目\"}]\n}",
		"defaults: &d {size: 8, label: &l 项目}\npictures: [{size: 16, <<: *d, out: a.svg, label: *l}]",
	} {
		wantPictures(t, text, "a.svg?size=16&label=项目")
	}
}

func TestJSONMayEscapeAsItsWritersDo(t *testing.T) {
	t.Chdir(t.TempDir())
	wantPictures(t, `{"pictures": [{"out": "a\/b.svg", "size": 16.0, "label": "\ud83d\ude80 \\ud83d"}]}`,
		`a.svg?size=16&label=🚀 \ud83d`)
}

func TestLinksDoNotLeadAManifestOutOfItsFolder(t *testing.T) {
	outside := t.TempDir()
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("sub", 0o777))
	for link, target := range map[string]string{
		"away": outside, "gone": outside + "/gone", "file.png": outside + "/a.png", "f3.png": "../f3.png", "near": "sub",
	} {
		must(t, os.Symlink(target, link))
	}
	for _, out := range []string{"away/a.png", "away/new/a.png", "gone/a.png", "file.png", "f%d.png"} {
		_, err := load(t, "pictures: [{out: "+out+"}]")
		wantError(t, out, err, "outside the manifest's folder")
		if _, err := Load("m.yaml", true); err != nil {
			t.Errorf("%s, when allowed: %v", out, err)
		}
	}
	_, err := load(t, "pictures:\n- out: near/a.png\n- out: sub/a.png")
	wantError(t, "two names for one file", err, "already written by line 2")
}

func TestLightAndDarkPicturesArePaired(t *testing.T) {
	t.Chdir(t.TempDir())
	m, err := load(t, `
pictures:
- {out: alone.svg, state: done}
- {out: "a b,c.svg", label: '"<&'}
- {out: night.svg, label: '"<&', theme: dark}
- {out: logo-dark.svg, color: sky, theme: dark}
- {out: logo-light.svg, color: blue, size: 32}`)
	must(t, err)
	want := []string{
		fmt.Sprintf(snippet, "night.svg", "a%20b%2Cc.svg", "&#34;&lt;&amp;", 64),
		fmt.Sprintf(snippet, "logo-dark.svg", "logo-light.svg", "idle", 32),
	}
	if got := m.Snippets(); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func FuzzDocument(f *testing.F) {
	f.Add("defaults: &d {color: red}\npictures:\n- {<<: [*d], out: a.gif, timeline: [idle, done]}\n")
	f.Add("pictures: [{out: a.png, color: #f00}]")
	f.Fuzz(func(t *testing.T, text string) {
		if d, err := readDocument([]byte(text)); err == nil && len(d.pictures) == 0 {
			t.Error("a manifest without pictures was accepted")
		}
	})
}

func BenchmarkThousandSeededStills(b *testing.B) {
	for _, format := range []string{"svg", "png"} {
		b.Run(format, func(b *testing.B) {
			b.Chdir(b.TempDir())
			text := []byte("pictures:\n")
			for i := range 1000 {
				text = fmt.Appendf(text, "- {out: %d.%s, seed: agent-%[1]d}\n", i, format)
			}
			for b.Loop() {
				m, err := load(b, string(text))
				must(b, err)
				for _, err := range m.Draw(b.Context(), func(Drawn) error { return nil }, nil) {
					b.Fatal(err)
				}
			}
		})
	}
}
