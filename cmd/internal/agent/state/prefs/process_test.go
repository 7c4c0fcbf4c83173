package prefs

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"
)

// TestMain lets the test binary stand in for a server. Given a folder, a prefix
// and a count, it colours that many projects and prints a line after each.
func TestMain(m *testing.M) {
	if os.Getenv("BUDDY_TEST_WRITER") == "" {
		os.Exit(m.Run())
	}
	store := New(Options{Dir: os.Args[1]})
	count, _ := strconv.Atoi(os.Args[3])
	for i := range count {
		if err := store.SetColor(fmt.Sprint(os.Args[2], i), "red", ""); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Println(i)
	}
}

func (h *home) writer(prefix string, count int) *exec.Cmd {
	cmd := exec.CommandContext(h.t.Context(), os.Args[0], h.dir, prefix, strconv.Itoa(count))
	cmd.Env, cmd.Stderr = append(os.Environ(), "BUDDY_TEST_WRITER=1"), os.Stderr
	return cmd
}

func TestTwoProcessesSharingAHomeLoseNoWrite(t *testing.T) {
	h := newHome(t)
	a, b := h.writer("a", 60), h.writer("b", 60)
	h.ok(a.Start())
	h.ok(b.Start())
	h.ok(a.Wait())
	h.ok(b.Wait())
	if got := len(h.Colors().Projects); got != 120 {
		t.Errorf("%d colours, want 120", got)
	}
}

func TestAKilledWriterLeavesTheOldFileOrTheNew(t *testing.T) {
	h := newHome(t)
	stored := 0
	for round := range 40 {
		cmd := h.writer(fmt.Sprint(round, "-"), math.MaxInt32)
		out, err := cmd.StdoutPipe()
		h.ok(err)
		h.ok(cmd.Start())
		confirmed := 0
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if confirmed++; confirmed == 1 {
				time.Sleep(time.Duration(round) * 100 * time.Microsecond) // to land in each part of a write
				h.ok(cmd.Process.Kill())
			}
		}
		_ = cmd.Wait() // reports the kill

		added := len(h.Colors().Projects) - stored
		if confirmed == 0 || added != confirmed && added != confirmed+1 || h.warnings != nil {
			t.Fatalf("round %d: %d writes confirmed, %d found, warnings %v", round, confirmed, added, h.warnings)
		}
		stored += added
	}
}
