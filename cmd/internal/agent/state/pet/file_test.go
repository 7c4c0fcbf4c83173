package pet

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/motion"
)

// A rig is a store followed by a file, on synctest's clock.
type rig struct {
	t     *testing.T
	store *state.Store
	start time.Time
	stop  context.CancelFunc
}

func follow(t *testing.T, run func(context.Context, *state.Store)) rig {
	ctx, stop := context.WithCancel(t.Context())
	r := rig{t, state.NewStore(state.Options{}), time.Now(), stop}
	go r.store.Run(ctx)
	go run(ctx, r.store)
	synctest.Wait()
	return r
}

// call opens a call of a tool at a time in milliseconds.
func (r rig) call(at time.Duration, tool string) {
	time.Sleep(at*time.Millisecond - time.Since(r.start))
	line := fmt.Sprintf(`{"session":"s","type":"tool/call","data":{"turn":1,"callId":"%d","name":%q}}`, at, tool)
	if _, err := r.store.Ingest(strings.NewReader(line), func(_ int, err error) { r.t.Error(err) }, func(_ int, warning string) { r.t.Error(warning) }); err != nil {
		r.t.Fatal(err)
	}
	synctest.Wait()
}

func (r rig) finish() {
	r.stop()
	synctest.Wait()
}

func TestOnlyChangesOfBubbleAreThrottled(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var writes []string
		start := time.Now()
		r := follow(t, func(ctx context.Context, store *state.Store) {
			File{MinGap: DefaultMinGap}.follow(ctx, store, func(c content) error {
				writes = append(writes, fmt.Sprint(time.Since(start), " ", c.Bubble))
				return nil
			})
		})
		r.call(0, "read")
		r.call(50, "grep")
		r.call(120, "glob")
		r.call(250, "edit")
		r.call(260, "write") // taken back before its time comes
		r.call(270, "edit")
		r.call(1000, "edit")
		time.Sleep(99 * time.Second)
		r.finish()
		want := []string{
			"0s Resting", "0s Reading: read", "200ms Reading: glob", "250ms Writing: edit",
			"1m30s This one takes a while", "1m40s Resting",
		}
		if !slices.Equal(writes, want) {
			t.Errorf("wrote %q, want %q", writes, want)
		}
	})
}

func TestAFailingFileIsReportedOnceAndRetriedAtTheNextChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		attempts, warnings := 0, 0
		r := follow(t, func(ctx context.Context, store *state.Store) {
			File{Warn: func(error) { warnings++ }}.follow(ctx, store, func(content) error {
				attempts++
				return errors.New("disk full")
			})
		})
		r.call(0, "read")
		r.call(500, "read")
		r.call(1000, "edit")
		r.finish()
		if attempts != 4 || warnings != 1 {
			t.Errorf("%d attempts and %d warnings, want 4 (start, two changes, stop) and 1", attempts, warnings)
		}
	})
}

func TestTheFileHoldsWhatPetsRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "pet_state.json")
	synctest.Test(t, func(t *testing.T) {
		r := follow(t, File{Path: path, Title: "Agent"}.Follow)
		defer r.finish()
		r.call(0, "bash")
		const want = `{"title":"Agent","bubble":"Running: bash","status":"running","progress":0.6,"mood":"progress"}` + "\n"
		if got, err := os.ReadFile(path); string(got) != want {
			t.Errorf("the file holds %s (error %v), want %s", got, err, want)
		}
	})
}

func TestEachStatusHasItsOwnMoodAndBubble(t *testing.T) {
	statuses := strings.Fields("idle thinking waiting done error interrupted longtask proud struggling " +
		"reading writing running searching delegating planning working")
	moods, bubbles := map[string]bool{}, map[string]bool{}
	for _, name := range statuses {
		status := state.PetStatus(name)
		if _, err := motion.ParseMood(lookOf(status).mood); err != nil {
			t.Errorf("%s: %v", status, err)
		}
		moods[lookOf(status).mood], bubbles[lookOf(status).bubble] = true, true
	}
	if len(moods) != 16 || len(bubbles) != 16 {
		t.Errorf("%d moods and %d bubbles, want 16 of each", len(moods), len(bubbles))
	}
}

func TestTheDefaultPathIsWherePetsLook(t *testing.T) {
	t.Setenv("DSH_HOME", "")
	t.Setenv("DSH_PET_STATE", "")
	t.Setenv("USERPROFILE", "home")
	for _, step := range [][3]string{
		{"HOME", "home", "home/.dsh/pet_state.json"},
		{"DSH_HOME", "dsh", "dsh/pet_state.json"},
		{"DSH_PET_STATE", "pet.json", "pet.json"},
	} {
		t.Setenv(step[0], step[1])
		if got := filepath.ToSlash(DefaultPath()); got != step[2] {
			t.Errorf("with %s set: %s, want %s", step[0], got, step[2])
		}
	}
}

func TestOnlyAPetsFileIsReplaced(t *testing.T) {
	for text, replaced := range map[string]bool{
		"": true, "\uFEFF" + `{"status": "done", "bubble": ""}`: true,
		"notes": false, `{"name": "app", "status": "beta"}`: false, `[]`: false,
	} {
		f := File{Path: filepath.Join(t.TempDir(), "file.json")}
		if err := os.WriteFile(f.Path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		err := f.write(content{})
		if now, _ := os.ReadFile(f.Path); (string(now) != text) != replaced || (err == nil) != replaced {
			t.Errorf("%q became %q, with error %v", text, now, err)
		}
	}
}
