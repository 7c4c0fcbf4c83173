package prefs

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/buddy-avatar/buddy/motion/ink"
)

// A home is a store in a scratch folder, with the warnings it has given.
type home struct {
	*Store
	t        *testing.T
	root     string
	warnings []error
}

const (
	ownColors      = "buddy/colors.json"
	ownSettings    = "buddy/settings.json"
	pluginColors   = "dsh/dsh-grok-buddy/colors.json"
	pluginSettings = "dsh/dsh-grok-buddy/settings.json"
)

func newHome(t *testing.T) *home {
	h := &home{t: t, root: t.TempDir()}
	h.Store = New(Options{
		Dir:     filepath.Join(h.root, "buddy"),
		DSHHome: filepath.Join(h.root, "dsh"),
		Warn:    func(err error) { h.warnings = append(h.warnings, err) },
		Rand:    rand.New(rand.NewPCG(1, 2)),
	})
	return h
}

func (h *home) ok(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *home) put(name, text string) {
	h.t.Helper()
	path := filepath.Join(h.root, name)
	h.ok(os.MkdirAll(filepath.Dir(path), 0o700))
	h.ok(os.WriteFile(path, []byte(text), 0o600))
}

func (h *home) text(name string) string {
	h.t.Helper()
	data, err := os.ReadFile(filepath.Join(h.root, name))
	h.ok(err)
	return string(data)
}

func (h *home) hex(project string) string {
	c, _ := h.Colors().Ink(project)
	return ink.Hex(c)
}

func (h *home) auto(project string) string {
	h.t.Helper()
	hex, err := h.AutoColor(project, "")
	h.ok(err)
	return hex
}

func TestThePluginsColoursCarryOverAndItsFileIsLeftAlone(t *testing.T) {
	h := newHome(t)
	const plugin = `{"version":1,"later":[1.50],"projects":{"w2":" Teal ","w3":"red","__ungrouped__":"#F0a","typo":"gren","n":7,"":"red"},` +
		`"paths":{"w3":"/src/app","w2":"/src/app","demo":"/src/demo","n":7}}`
	h.put(pluginColors, plugin)
	for project, want := range map[string]string{
		"w3":        "#ff263c",
		"":          "#ff00aa",
		"/src/app":  "#00bca6", // the lowest key with that directory
		"/src/demo": "#ff6700", // the default for "demo"
		"typo":      ink.Hex(ink.ForProject("typo")),
	} {
		if got := h.hex(project); got != want {
			t.Errorf("%q is %s, want %s", project, got, want)
		}
	}

	h.ok(h.SetColor("/src/app", "sky", ""))
	h.ok(h.SetColor("w3", "default", ""))
	h.ok(h.SetColor("a&b", "123", "/src/<ab>"))
	const want = `{
  "later": [
    1.50
  ],
  "paths": {
    "a&b": "/src/<ab>",
    "demo": "/src/demo",
    "n": 7,
    "w2": "/src/app",
    "w3": "/src/app"
  },
  "projects": {
    "": "red",
    "__ungrouped__": "#F0a",
    "a&b": "#112233",
    "n": 7,
    "typo": "gren",
    "w2": "#00a9e0"
  },
  "version": 1
}
`
	if got := h.text(ownColors); got != want {
		t.Errorf("wrote %s\nwant %s", got, want)
	}
	if h.text(pluginColors) != plugin {
		t.Error("the plugin's file changed")
	}
	h.Colors()
	h.warnings = nil // of the typo
	h.put(pluginColors, `{"projects":{"w2":"red"}}`)
	if got := h.hex("w2"); got != "#00a9e0" || h.warnings != nil {
		t.Errorf("w2 is %s with warnings %v, want buddy's own colour", got, h.warnings)
	}
}

func TestFilesSavedOnWindowsReadTheSame(t *testing.T) {
	const text = "{\r\n\"projects\": {\"项目\": \"RED\"}\r\n}\r\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{"\uFEFF" + text, utf16} {
		h := newHome(t)
		h.put(ownColors, saved)
		if got := h.hex("项目"); got != "#ff263c" {
			t.Errorf("%q gives %s, with warnings %v", saved, got, h.warnings)
		}
	}
}

func TestASlipInOneEntryIsNamedOnce(t *testing.T) {
	h := newHome(t)
	h.put(ownColors, `{"projects": {"a": "teal.", "b": "teal", "c": null}}`)
	h.put("buddy/settings.json", `{"autoColorNewFolders": "true"}`)
	if len(h.Colors().Projects) != 1 || h.Settings().Auto || h.hex("b") != "#00bca6" {
		t.Errorf("read %v and %v", h.Colors(), h.Settings())
	}
	if got := fmt.Sprint(h.warnings); len(h.warnings) != 2 || !strings.Contains(got, `of "a"`) || !strings.Contains(got, autoKey) {
		t.Errorf("the warnings are %s", got)
	}
}

func TestBadInputChangesNothing(t *testing.T) {
	h := newHome(t)
	for _, args := range [][2]string{{"p", "grey"}, {"p", " "}, {"\xff", "red"}, {strings.Repeat("p", maxProjectBytes+1), "red"}} {
		if err := h.SetColor(args[0], args[1], ""); !errors.Is(err, ErrInvalid) {
			t.Errorf("%.20q gave %v, want ErrInvalid", args, err)
		}
	}
	if len(h.Colors().Projects) > 0 || h.warnings != nil {
		t.Errorf("stored %v with warnings %v", h.Colors().Projects, h.warnings)
	}
}

func TestADamagedFileWarnsOnceAndIsSetAside(t *testing.T) {
	for _, damaged := range []string{``, `null`, `[]`, `{"projects":{"a":"red",}}`} {
		h := newHome(t)
		h.put(pluginColors, `{"projects":{"a":"red"}}`)
		h.put(ownColors, damaged)
		if n := len(h.Colors().Projects) + len(h.Colors().Projects); n > 0 || len(h.warnings) != 1 {
			t.Errorf("%q gave %d colours and warnings %v, want none and one", damaged, n, h.warnings)
		}
		h.ok(h.SetColor("b", "blue", ""))
		aside, _ := filepath.Glob(filepath.Join(h.root, ownColors+".damaged-*"))
		if len(aside) != 1 || h.text("buddy/"+filepath.Base(aside[0])) != damaged || len(h.Colors().Projects) != 1 {
			t.Errorf("%q was set aside as %v, leaving %v", damaged, aside, h.Colors().Projects)
		}
	}
}

func TestAFailedWriteLeavesWhatIsOnDisk(t *testing.T) {
	h := newHome(t)
	// Just small enough to read, and too large to write back with one more colour.
	padded := `{"projects":{"a":"red"},"pad":"` + strings.Repeat("x", maxFileBytes-40) + `"}`
	h.put(ownColors, padded)
	err := h.SetColor("a", "blue", "")
	if !errors.Is(err, errTooLarge) || h.hex("a") != "#ff263c" || h.text(ownColors) != padded {
		t.Errorf("error %v, and a is %s; want a failure and red", err, h.hex("a"))
	}

	h = newHome(t)
	h.put("buddy", "a file where the folder should be")
	if err := h.SetColor("a", "blue", ""); err == nil || errors.Is(err, ErrInvalid) || len(h.Colors().Projects) > 0 {
		t.Errorf("error %v, with colours %v", err, h.Colors().Projects)
	}
}

func TestSettingsSkipWhatTheyCannotUseAndKeepWhatTheyDoNotKnow(t *testing.T) {
	h := newHome(t)
	fits, long := strings.Repeat("🚀", maxIDUnits/2), strings.Repeat("🚀", maxIDUnits/2)+"x"
	h.put(pluginSettings, `{"autoColorNewFolders":"yes","baselineComplete":true,"workspaceRecentLimit":8,`+
		`"knownWorkspaces":["a",7,"",null,{},"a","`+long+`","`+fits+`"],"autoAssignedWorkspaces":"a"}`)
	if got, want := *h.Settings(), (Settings{false, true, []string{"a", fits}, []string{}}); !reflect.DeepEqual(got, want) {
		t.Errorf("read %v, want %v", got, want)
	}
	h.ok(h.EnableAuto([]string{"", "a"}))
	if got, want := *h.Settings(), (Settings{true, true, []string{"a", fits, ungrouped}, []string{}}); !reflect.DeepEqual(got, want) {
		t.Errorf("switching on gave %v, want %v", got, want)
	}
	if !strings.Contains(h.text(ownSettings), `"workspaceRecentLimit": 8`) {
		t.Errorf("an unknown key is missing from %s", h.text(ownSettings))
	}
}

func TestAFullListDropsItsOldest(t *testing.T) {
	h := newHome(t)
	ids := make([]string, maxListed+1)
	for i := range ids {
		ids[i] = fmt.Sprint(i)
	}
	h.put(ownSettings, string(encode(object{}.with(knownKey, ids))))
	h.ok(h.EnableAuto([]string{"new"}))
	if got, want := h.Settings().Known, append(ids[1:maxListed], "new"); !slices.Equal(got, want) {
		t.Errorf("%d listed, from %s to %v", len(got), got[0], got[len(got)-2:])
	}
}

func TestAutomaticColoursTouchOnlyNewProjects(t *testing.T) {
	h := newHome(t)
	if _, err := h.AutoColor("early", ""); !errors.Is(err, ErrRefused) {
		t.Errorf("while off: %v, want ErrRefused", err)
	}
	h.ok(h.SetColor("picked", "red", ""))
	if got := h.auto("picked"); got != "#ff263c" || !slices.Contains(h.Settings().Known, "picked") {
		t.Errorf("a picked colour became %q, with %v known", got, h.Settings().Known)
	}
	if err := h.EnableAuto(nil); !errors.Is(err, ErrRefused) || h.Settings().Auto {
		t.Errorf("with no list of projects: %v, want ErrRefused", err)
	}

	h.ok(h.EnableAuto([]string{"old"}))
	if old, fresh := h.auto("old"), h.auto("new"); old != "" || fresh == "" || fresh != h.hex("new") {
		t.Errorf("old got %q and new got %q", old, fresh)
	}
	h.ok(h.SetColor("new", "", ""))
	if got := h.auto("new"); got != "" {
		t.Errorf("a reset was undone with %s", got)
	}

	kept := h.auto("kept")
	h.ok(h.DisableAuto())
	if _, err := h.AutoColor("late", ""); !errors.Is(err, ErrRefused) || h.hex("kept") != kept {
		t.Errorf("after switching off: %v, and kept is %s, want ErrRefused and %s", err, h.hex("kept"), kept)
	}
}

func TestSimultaneousProjectsUseUpTheInksThenGetColoursOfTheirOwn(t *testing.T) {
	h := newHome(t)
	h.ok(h.EnableAuto([]string{}))
	var projects sync.WaitGroup
	for i := range 24 {
		projects.Go(func() {
			if _, err := h.AutoColor(fmt.Sprint(i), ""); err != nil {
				t.Error(err)
			}
		})
	}
	projects.Wait()

	used := slices.Compact(slices.Sorted(maps.Values(h.Colors().Projects)))
	if len(used) != 24 || len(h.Settings().Assigned) != 24 {
		t.Errorf("%d distinct colours for %d projects, want 24", len(used), len(h.Settings().Assigned))
	}
	for _, i := range ink.All() {
		if !slices.Contains(used, ink.Hex(i.Color)) {
			t.Errorf("%s was passed over", i.Name)
		}
	}
}

func TestARetryMendsTheListsAfterTheyFailedToSave(t *testing.T) {
	h := newHome(t)
	const on = `{"autoColorNewFolders":true,"baselineComplete":true`
	h.put(ownSettings, on+`,"pad":"`+strings.Repeat("x", maxFileBytes-70)+`"}`)
	if _, err := h.AutoColor("p", ""); !errors.Is(err, errTooLarge) {
		t.Fatalf("got %v, want the failure to write the settings", err)
	}
	first := h.Colors().Projects["p"]
	h.put(ownSettings, on+"}")
	if again := h.auto("p"); first == "" || again != first || !slices.Equal(h.Settings().Known, []string{"p"}) {
		t.Errorf("%q became %q, with %v known", first, again, h.Settings().Known)
	}
}

type stuckSource struct{}

func (stuckSource) Uint64() uint64 { return 1 << 60 }

func TestTheSearchForAColourGivesUp(t *testing.T) {
	h := newHome(t)
	h.rand = rand.New(stuckSource{})
	h.ok(h.EnableAuto([]string{}))
	for _, i := range ink.All() {
		h.ok(h.SetColor(i.Name, i.Name, ""))
	}
	h.auto("first")
	if hex, err := h.AutoColor("second", ""); !errors.Is(err, ErrRefused) {
		t.Errorf("got %q and %v, want ErrRefused", hex, err)
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(`{"projects":{"p":"red","q":null},"paths":{"p":"/src"},"knownWorkspaces":["p",1]}`)
	f.Add("\uFEFF" + `{"projects":[],"paths":null,"version":"x"}`)
	f.Fuzz(func(t *testing.T, text string) {
		h := newHome(t)
		h.put(ownColors, text)
		h.put(ownSettings, text)
		want := maps.Clone(h.Colors().Projects)
		want[h.Colors().Key("new")] = "#1084fe"
		h.ok(h.SetColor("new", "blue", ""))
		h.ok(h.EnableAuto([]string{}))
		if got := h.Colors().Projects; !maps.Equal(got, want) || !h.Settings().Auto {
			t.Errorf("after a write: %v, want %v", got, want)
		}
	})
}
