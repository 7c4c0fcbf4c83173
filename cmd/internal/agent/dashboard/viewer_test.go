package dashboard_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/statetest"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
)

// playScript shows a viewer each step's snapshot, and returns what it makes of the step's session.
const playScript = `
const { Viewer } = await import("` + prefix + `/ui/viewer.js");
window.play = (steps) => {
  const viewer = new Viewer();
  let views = new Map();
  return steps.map(({ session, select = viewer.selected, visible = viewer.visible, snapshot }) => {
    Object.assign(viewer, { selected: select, visible });
    const before = views;
    views = new Map(snapshot.sessions.map((row) => [row.id, viewer.sync(row, snapshot.now)]));
    for (const id of before.keys()) if (!views.has(id)) viewer.forget(id);
    const view = views.get(session);
    return view ? { display: view.display, active: view.active, cue: view.motion !== view.display } : {};
  });
};`

func TestScenariosGiveTheExpectedViews(t *testing.T) {
	checkViews(t, statetest.Cases(t))
}

func TestReferenceScenariosGiveTheExpectedViews(t *testing.T) {
	checkViews(t, statetest.ReferenceCases(t))
}

func checkViews(t *testing.T, cases []statetest.Case) {
	r := start(t)
	r.Open(r.site.Page(""))
	r.Run(playScript)
	checked := 0
	for _, c := range cases {
		syncs := c.Play(t)
		steps, err := json.Marshal(syncs)
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range servertest.Eval[[]map[string]any](r.Tab, "play("+string(steps)+" ?? [])") {
			for _, key := range []string{"display", "active", "cue"} {
				want, listed := syncs[i].Expect[key]
				if !listed {
					continue
				}
				if checked++; got[key] != want {
					t.Errorf("%s: at %d, %s of %s is %v, want %v", c.Name, syncs[i].At, key, syncs[i].Session, got[key], want)
				}
			}
		}
	}
	t.Logf("%d values checked in %d scenarios", checked, len(cases))
	if checked == 0 {
		t.Error("no scenario says anything of the viewer")
	}
}

func TestAHostsSilentModelIsStillThinking(t *testing.T) {
	r := start(t)
	r.Open(r.site.Page(""))
	r.Run(playScript)
	for hosted, want := range map[bool]string{true: "thinking", false: "idle"} {
		table := state.Table{Options: state.Options{Hosted: hosted}}
		e, err := state.ParseEvent([]byte(event("a", "turn/start", `"turn": 1`)))
		if err := errors.Join(err, table.Apply(&e, 0)); err != nil {
			t.Fatal(err)
		}
		snapshot, _ := json.Marshal(table.Changes(0, time.Hour.Milliseconds())) // it is plain data
		r.Check(fmt.Sprintf(`play([{session: "a", snapshot: %s}])[0].display === %q`, snapshot, want))
	}
}
