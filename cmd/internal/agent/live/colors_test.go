package live

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestColoursAreSetResetAndSharedThroughTheHome(t *testing.T) {
	s := start(t, Config{})
	other := startIn(t, s.home, Config{})
	next := other.listen()
	s.has(s.post("/colors.json", `{"project":"a","color":"F00","path":"/a"}`), "projects.a", `"#ff0000"`, "paths.a", `"/a"`)
	next("colors", "projects.a")

	for _, body := range []string{
		`{"project":"a","color":"mauve"}`, `{"project":"a"}`, `{"color":"red"}`, `{"project":"a","color":7}`,
		`{"project":7,"color":"red"}`, `{"project":"a","color":"red","auto":true}`, `[]`, `null`, ``,
	} {
		s.expect(400, "POST /colors.json", body)
	}
	s.expect(413, "POST /colors.json", strings.Repeat(" ", maxColorBytes+1))
	s.has(other.post("/colors.json", `{"project":"","color":"teal"}`), "projects", `{"__ungrouped__":"#00bca6","a":"#ff0000"}`)
	s.has(s.post("/colors.json", `{"project":"a","color":null}`), "projects", `{"__ungrouped__":"#00bca6"}`, "paths.a", `"/a"`)
}

func TestAColourThatCannotBeSavedIsAnErrorAndNoChange(t *testing.T) {
	s := start(t, Config{})
	if err := os.Symlink(filepath.Join("missing", "lock"), filepath.Join(s.home, "prefs.lock")); err != nil {
		t.Skip(err)
	}
	s.has(s.expect(500, "POST /colors.json", `{"project":"a","color":"red"}`), "ok", "false")
	s.has(s.get("/colors.json"), "projects", "{}")
}

func TestOnlyProjectsSeenAfterSwitchingOnAreColoured(t *testing.T) {
	s := start(t, Config{})
	s.event("1", "session/meta", `{"workspaceId":"old"}`)
	s.expect(409, "POST /colors.json", `{"project":"new","auto":true}`)
	s.expect(400, "POST /settings.json", `{"autoColorNewFolders":"yes"}`)
	s.has(s.post("/settings.json", `{"autoColorNewFolders":true}`), "baselineComplete", "true", "knownWorkspaces", `["old"]`)

	next := s.listen()
	s.event("2", "session/meta", `{"workspaceId":"new"}`)
	s.has(next("colors", "projects.new"), "projects.@keys", `["new"]`)
	s.post("/colors.json", `{"project":"new","color":"default"}`)
	s.has(s.post("/colors.json", `{"project":"new","auto":true}`), "projects", "{}")
	s.has(s.post("/settings.json", `{"autoColorNewFolders":false}`), "autoColorNewFolders", "false", "autoAssignedWorkspaces", `["new"]`)
}

func TestAHostsListDecidesWhichProjectsAreNew(t *testing.T) {
	s := start(t, Config{Hosted: true})
	s.expect(409, "POST /settings.json", `{"autoColorNewFolders":true}`)
	s.expect(400, "POST /projects.json", `{}`)
	s.post("/projects.json", `{"projects":[{"id":"old"}]}`)
	s.has(s.post("/settings.json", `{"autoColorNewFolders":true}`), "knownWorkspaces", `["old"]`)
	s.post("/projects.json", `{"projects":[{"id":"old"},{"id":"new","path":"/new"}]}`)
	s.has(s.get("/colors.json"), "projects.@keys", `["new"]`, "paths.new", `"/new"`)

	second := startIn(t, s.home, Config{Hosted: true})
	second.post("/projects.json", `{"projects":[{"id":"older than this host"}]}`)
	s.has(s.get("/colors.json"), "projects.@keys", `["new"]`)
}

// The files were saved by the first release, which also gave these answers.
func TestAReleasedHomeOpensUnchanged(t *testing.T) {
	home := t.TempDir()
	if err := os.CopyFS(home, os.DirFS("testdata/released")); err != nil {
		t.Fatal(err)
	}
	s := startIn(t, home, Config{})
	s.event("a", "session/meta", `{"cwd":"/src/reset"}`)
	s.has(s.get("/colors.json"), "projects", `{"/src/new":"#ff9800","/src/shop":"#00bca6","__ungrouped__":"#ff263c","ws-7":"#123456"}`,
		"inks.ws-7", `{"exact":"#123456","light":"#123456","dark":"#2262a2","stored":true}`)
	s.has(s.get("/settings.json"), "autoColorNewFolders", "true", "baselineComplete", "true",
		"knownWorkspaces", `["/src/shop","/src/new","/src/reset"]`, "autoAssignedWorkspaces", `["/src/new","/src/reset"]`)
	s.has(s.get("/state.json"), "inks./src/reset.stored", "false")
	s.stop()
	for _, name := range []string{"colors.json", "settings.json"} {
		want, _ := os.ReadFile(filepath.Join("testdata/released", name))
		if got, err := os.ReadFile(filepath.Join(home, name)); err != nil || string(got) != string(want) {
			t.Errorf("%s has become %s (error %v)", name, got, err)
		}
	}
}
