package vitals

import (
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden"
	"github.com/buddy-avatar/buddy/motion/ink"
)

func tired() map[Scope]reading {
	return map[Scope]reading{
		scopeCPU: nil, scopeDisk: diskReading{87, 931 * gib, 121 * gib}, scopeBattery: batteryReading{Power: noBattery},
		scopeProcess: processList{
			{"微信 Helper", 4194303, 340, 1}, {"<img src=x onerror=alert(1)>", 2, 50, 1}, {strings.Repeat("long ", 50), 3, 0.4, 1}, {"שלום🙂\ufffd", 4, 0, 1},
		},
	}
}

func exhausted() map[Scope]reading {
	return map[Scope]reading{
		scopeCPU: cpuReading{Percent: 100, Cores: 1}, scopeMemory: memoryReading{Percent: 1, Total: 512 * gib, Used: 5 * gib},
		scopeDisk: diskReading{97, 931 * gib, 28 * gib}, scopeBattery: batteryReading{18, discharging}, scopeProcess: nil,
	}
}

func TestCardsMatchTheirBaselines(t *testing.T) {
	for _, c := range []struct {
		path   string
		report *Report
		theme  ink.Theme
		scale  float64
	}{
		{"../../../../docs/pictures/vitals.png", reportOf(scopeAll, nil), ink.Light, 2},
		{"../../../../docs/pictures/vitals-dark.png", reportOf(scopeAll, nil), ink.Dark, 2},
		{"testdata/partial.png", reportOf(scopeAll, tired()), ink.Light, 1},
		{"testdata/bad.png", reportOf(scopeAll, exhausted()), ink.Dark, 1.25},
		{"testdata/unscored.png", reportOf(scopeAll, map[Scope]reading{scopeCPU: nil, scopeMemory: nil, scopeDisk: nil, scopeProcess: nil}), ink.Light, 1},
		{"testdata/disk.png", reportOf(scopeDisk, nil), ink.Light, 1},
		{"testdata/load.png", reportOf(scopeLoad, nil), ink.Light, 1},
	} {
		picture, err := c.report.Picture(c.theme, c.scale)
		if err != nil {
			t.Fatal(err)
		}
		golden.Assert(t, c.path, golden.Image(picture), golden.Options{})
	}
}

func BenchmarkPicture(b *testing.B) {
	r := reportOf(scopeAll, nil)
	for b.Loop() {
		if _, err := r.Picture(ink.Light, 2); err != nil {
			b.Fatal(err)
		}
	}
}
