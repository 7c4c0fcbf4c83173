package vitals

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// table returns the rows that a command prints under its heading.
func table(t *testing.T, name string, args ...string) []string {
	cmd := exec.Command(testenv.Need(t, name), args...)
	cmd.Env = []string{"LC_ALL=C"}
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(out), "\n")[1:]
}

func scan(t *testing.T, row string, into ...any) {
	if _, err := fmt.Sscan(strings.ReplaceAll(row, "%", ""), into...); err != nil {
		t.Fatalf("%q: %v", row, err)
	}
}

// near allows for what other programs do between two readings.
func near(a, b, total uint64) bool { return math.Abs(float64(a)-float64(b)) <= float64(total)/100 }

func TestMemoryAgreesWithFree(t *testing.T) {
	var total, available, swap uint64
	var skip string
	rows := table(t, "free", "--bytes")
	r := NewMonitor().Read(scopeMemory)
	scan(t, rows[0], &skip, &total, &skip, &skip, &skip, &skip, &available)
	scan(t, rows[1], &skip, &swap)
	m := r.Memory
	if m == nil || m.Total != total || m.SwapTotal != swap || !near(m.Used, total-available, total) || !near(uint64(m.Percent)*total/100, m.Used, total) {
		t.Errorf("%sbut free says\n%s", r.Text(), strings.Join(rows, "\n"))
	}
}

func TestDiskAgreesWithDf(t *testing.T) {
	var before, after diskReading
	scan(t, table(t, "df", "--block-size=1", "--output=size,avail,pcent", "/")[0], &before.Total, &before.Free, &before.Percent)
	r := NewMonitor().Read(scopeDisk)
	scan(t, table(t, "df", "--output=pcent", "/")[0], &after.Percent)
	if d := r.Disk; d == nil || d.Total != before.Total || !near(d.Free, before.Free, d.Total) || d.Percent != before.Percent && d.Percent != after.Percent {
		t.Errorf("%sbut df says %+v", r.Text(), before)
	}
}

func TestABusyProcessIsListedByItsNameAloneAndAsText(t *testing.T) {
	// The kernel keeps 15 bytes of a name. The rest could only come from the arguments.
	program := filepath.Join(t.TempDir(), "\x1b[2J\n) R 1 \xff-spins-secret")
	if err := os.Symlink(testenv.Need(t, "sh"), program); err != nil {
		t.Fatal(err)
	}
	spinner := exec.CommandContext(t.Context(), program, "-c", "while :; do :; done # secret")
	if err := spinner.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = spinner.Wait() }) // it was killed
	pid := int32(spinner.Process.Pid)

	// On a loaded machine four others may be busier, so the list's steps are taken one by one too.
	if name, err := processName(t.Context(), pid); printable(name) != "\ufffd[2J\ufffd) R 1 \ufffd-sp" {
		t.Errorf("the name is %q, %v", printable(name), err)
	}
	r := NewMonitor().Read(scopeAll)
	if len(r.Processes) == 0 || r.Processes[0].CPU == 0 || r.CPU == nil || r.CPU.Percent == 0 || r.Load == nil || r.Load.Uptime == 0 {
		t.Errorf("nothing is busy in\n%s", r.Text())
	}
	if text := r.Text(); strings.Contains(text, "secret") || strings.Contains(text, "\x1b") {
		t.Errorf("the report is %q", text)
	}
}

func TestBatteriesAreReadFromPowerSupplies(t *testing.T) {
	for supplies, want := range map[string]batteryReading{
		"": {0, noBattery},
		"AC/type=Mains mouse/type=Battery mouse/scope=Device mouse/capacity=5 B/type=Battery B/present=0": {0, noBattery},
		"A/type=Battery A/capacity=97 A/status=Charging":                                                  {97, charging},
		"A/type=Battery A/capacity=104 A/status=Full":                                                     {100, plugged},
		"A/type=Battery A/capacity=20 A/status=Discharging A/energy_full=3000 " +
			"B/type=Battery B/capacity=100 B/status=Unknown B/energy_full=1000": {40, discharging},
	} {
		files := fstest.MapFS{}
		for attribute := range strings.FieldsSeq(supplies) {
			name, value, _ := strings.Cut(attribute, "=")
			files[name] = &fstest.MapFile{Data: []byte(value + "\n")}
		}
		if got, err := batteryIn(files); got != want || err != nil {
			t.Errorf("%s: got %v, %v, want %v", supplies, got, err, want)
		}
	}
	if got, err := batteryIn(fstest.MapFS{"A/type": {Data: []byte("Battery\n")}}); err == nil {
		t.Errorf("a battery that gives no charge read as %v", got)
	}
}
