package vitals

import (
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func tired() map[Scope]Reading {
	return map[Scope]Reading{
		ScopeCPU: nil, ScopeDisk: Disk{87, 931 * gib, 121 * gib}, ScopeBattery: Battery{Power: NoBattery},
		ScopeProcess: Processes{
			{"微信 Helper", 4194303, 340, 1}, {"<img src=x onerror=alert(1)>", 2, 50, 1}, {strings.Repeat("long ", 50), 3, 0.4, 1}, {"שלום🙂\ufffd", 4, 0, 1},
		},
	}
}

func exhausted() map[Scope]Reading {
	return map[Scope]Reading{
		ScopeCPU: CPU{Percent: 100, Cores: 1}, ScopeMemory: Memory{Percent: 1, Total: 512 * gib, Used: 5 * gib},
		ScopeDisk: Disk{97, 931 * gib, 28 * gib}, ScopeBattery: Battery{18, Discharging}, ScopeProcess: nil,
	}
}

func TestCardsMatchTheirBaselines(t *testing.T) {
	for _, c := range []struct {
		path   string
		report *Report
		theme  ink.Theme
		scale  float64
	}{
		{"../../../docs/pictures/vitals.png", reportOf(All, nil), ink.Light, 2},
		{"../../../docs/pictures/vitals-dark.png", reportOf(All, nil), ink.Dark, 2},
		{"testdata/partial.png", reportOf(All, tired()), ink.Light, 1},
		{"testdata/bad.png", reportOf(All, exhausted()), ink.Dark, 1.25},
		{"testdata/unscored.png", reportOf(All, map[Scope]Reading{ScopeCPU: nil, ScopeMemory: nil, ScopeDisk: nil, ScopeProcess: nil}), ink.Light, 1},
		{"testdata/disk.png", reportOf(ScopeDisk, nil), ink.Light, 1},
		{"testdata/load.png", reportOf(ScopeLoad, nil), ink.Light, 1},
	} {
		picture, err := c.report.Picture(c.theme, c.scale)
		if err != nil {
			t.Fatal(err)
		}
		golden.Assert(t, c.path, golden.Image(picture), golden.Options{})
	}
}

func BenchmarkPicture(b *testing.B) {
	r := reportOf(All, nil)
	for b.Loop() {
		if _, err := r.Picture(ink.Light, 2); err != nil {
			b.Fatal(err)
		}
	}
}
