package vitals

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

const gib = 1 << 30

// laptop returns the readings of a computer that is well.
func laptop() map[Scope]reading {
	return map[Scope]reading{
		scopeCPU:     cpuReading{Percent: 34, Model: "AMD Ryzen 7 7840U", Cores: 16},
		scopeMemory:  memoryReading{Percent: 63, Total: 32 * gib, Used: 20 * gib, SwapTotal: 8 * gib, SwapUsed: gib / 2},
		scopeDisk:    diskReading{Percent: 48, Total: 931 * gib, Free: 484 * gib},
		scopeBattery: batteryReading{97, charging},
		scopeNet:     netReading{"wlan0", 3 * gib, 900},
		scopeLoad:    loadReading{[]float64{5.5, 4, 3.25}, 90_061},
		scopeProcess: processList{{"go", 48211, 86, 2.1}, {"chromium", 3120, 42, 9.4}, {"node", 9034, 18, 3}, {"buddy", 7424, 2, 0.1}},
	}
}

// fixed returns sources for the laptop with some changes. A nil reading fails.
func fixed(changes map[Scope]reading) map[Scope]source {
	readings, sources := laptop(), map[Scope]source{}
	maps.Copy(readings, changes)
	for metric, value := range readings {
		sources[metric] = func(context.Context) (reading, error) {
			if value == nil {
				return nil, errors.New("permission denied")
			}
			return value, nil
		}
	}
	return sources
}

func reportOf(scope Scope, changes map[Scope]reading) *Report {
	r := newMonitor(fixed(changes)).Read(scope)
	r.Time, r.System, r.Arch = time.Date(2027, 1, 2, 9, 41, 0, 0, time.UTC), "linux", "amd64"
	return r
}

func TestTheScoreDeductsForEachRing(t *testing.T) {
	const unknown = -1
	none := batteryReading{Power: noBattery}
	for _, c := range []struct {
		cpu, memory, disk int
		battery           reading
		want              score
	}{
		{51, 60, 71, batteryReading{97, discharging}, score{99, tierOK, "", false}},
		{75, 40, 40, none, score{80, tierOK, "", false}},
		{76, 40, 40, none, score{79, tierMid, scopeCPU, false}},
		{75, 85, 40, batteryReading{10, charging}, score{55, tierMid, scopeMemory, false}},
		{75, 86, 40, none, score{54, tierBad, scopeMemory, false}},
		{unknown, 40, 100, none, score{50, tierBad, scopeDisk, true}},
		{100, 100, 100, batteryReading{5, discharging}, score{0, tierBad, scopeDisk, false}},
		{0, 0, 0, batteryReading{5, discharging}, score{75, tierMid, scopeBattery, false}},
		{0, 0, 0, batteryReading{5, plugged}, score{100, tierOK, "", false}},
		{52, 0, 0, nil, score{98, tierOK, "", true}},
	} {
		readings := map[Scope]reading{
			scopeCPU: cpuReading{Percent: c.cpu}, scopeMemory: memoryReading{Percent: c.memory}, scopeDisk: diskReading{Percent: c.disk}, scopeBattery: c.battery,
		}
		if c.cpu == unknown {
			readings[scopeCPU] = nil
		}
		if got := reportOf(scopeAll, readings).Score; *got != c.want {
			t.Errorf("%v: got %+v", c, *got)
		}
	}
	if s := reportOf(scopeAll, map[Scope]reading{scopeCPU: nil, scopeMemory: nil, scopeDisk: nil}).Score; s != nil {
		t.Errorf("a battery alone scored %+v", *s)
	}
	if s := reportOf(scopeAll, map[Scope]reading{scopeProcess: nil, scopeNet: nil}).Score; s.Partial {
		t.Error("metrics that have no ring made the score partial")
	}
}

func TestRingsChangeColourAtTheirThresholds(t *testing.T) {
	for r, want := range map[ring]tier{
		{cpuSymbol, 59}: tierOK, {memorySymbol, 60}: tierMid, {diskSymbol, 84}: tierMid, {diskSymbol, 85}: tierBad,
		{batterySymbol, 41}: tierOK, {batterySymbol, 40}: tierMid, {batterySymbol, 21}: tierMid, {batterySymbol, 20}: tierBad,
		{mainsSymbol, 1}: tierOK, {noBatterySymbol, 0}: unrated, {unknownSymbol, 0}: unrated,
	} {
		if got := r.tier(); got != want {
			t.Errorf("%v is %q, want %q", r, got, want)
		}
	}
}

func TestTheTextHasEveryReadingWithItsUnit(t *testing.T) {
	const want = `Score      97 of 100 (ok)
Verdict    All is well. Feeling great!
System     linux, amd64
CPU        34% busy, 16 cores, AMD Ryzen 7 7840U
Memory     63% used, 20 GiB of 32 GiB, swap 512 MiB of 8.0 GiB
Disk       48% used, 484 GiB free of 931 GiB
Battery    97%, charging
Network    wlan0: 3.0 GiB in, 900 B out
Load       5.50, 4.00, 3.25 over 1, 5, 15 min
Uptime     1 d 1 h 1 min
Processes  PID 48211    86.0% CPU   2.1% memory  go
           PID 3120     42.0% CPU   9.4% memory  chromium
           PID 9034     18.0% CPU   3.0% memory  node
           PID 7424      2.0% CPU   0.1% memory  buddy
`
	if got := reportOf(scopeAll, nil).Text(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAMetricThatFailsHangsOrPanicsSpoilsNoOther(t *testing.T) {
	for _, metric := range metrics {
		synctest.Test(t, func(t *testing.T) {
			for reason, source := range map[string]source{
				"bad\ufffdnews":   func(context.Context) (reading, error) { return nil, errors.New("bad\nnews") },
				"out of range":    func(context.Context) (reading, error) { panic("out of range") },
				"no answer in 3s": func(context.Context) (reading, error) { <-t.Context().Done(); return nil, t.Context().Err() },
			} {
				sources := fixed(nil)
				sources[metric] = source
				r := newMonitor(sources).Read(scopeAll)
				if want := map[Scope]string{metric: reason}; !maps.Equal(r.Errors, want) || r.Score == nil || r.Failed() {
					t.Errorf("errors %v and score %v, want %v and a score", r.Errors, r.Score, want)
				}
				if text := r.Text(); strings.Count(text, "could not be read") != 1 || !strings.Contains(text, reason) {
					t.Errorf("%s: want one line with %q in\n%s", metric, reason, text)
				}
			}
		})
	}
}

func TestReadersShareOneSampleAndAHungOneIsNotRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var samples, hangs atomic.Int32
		sources := fixed(nil)
		sources[scopeCPU] = func(context.Context) (reading, error) {
			time.Sleep(sample)
			return cpuReading{Percent: int(samples.Add(1))}, nil
		}
		sources[scopeDisk] = func(context.Context) (reading, error) {
			hangs.Add(1)
			<-t.Context().Done()
			return nil, t.Context().Err()
		}
		m := newMonitor(sources)
		for round := 1; round <= 3; round++ {
			began := time.Now()
			var cards sync.WaitGroup
			for i := range 1000 {
				cards.Go(func() {
					time.Sleep(time.Duration(i) * time.Millisecond)
					if r := m.Read([]Scope{scopeAll, scopeCPU}[i%2]); r.CPU.Percent != round || !r.Time.Equal(began) {
						t.Errorf("round %d: got sample %d, of %v", round, r.CPU.Percent, r.Time)
					}
				})
			}
			cards.Wait()
			if took := time.Since(began); took > readTimeout {
				t.Errorf("round %d took %v on the test's clock", round, took)
			}
			time.Sleep(5*time.Second - time.Since(began))
		}
		if hangs.Load() != 1 {
			t.Errorf("the disk was asked %d times while it hung", hangs.Load())
		}
	})
}

func TestAScopeCallsOnlyItsOwnSource(t *testing.T) {
	for _, metric := range metrics {
		sources := map[Scope]source{}
		for other, source := range fixed(nil) {
			sources[other] = func(ctx context.Context) (reading, error) {
				if other != metric {
					t.Errorf("%s also read %s", metric, other)
				}
				return source(ctx)
			}
		}
		r := newMonitor(sources).Read(metric)
		c := r.card(english())
		if len(c.Dials)+min(len(c.Facts), 1)+min(len(c.Programs), 1) != 1 || c.Verdict != nil || r.Score != nil {
			t.Errorf("%s: want one part and no score, got %+v", metric, c)
		}
	}
}

func TestProcessesAreRankedByTheSampleThenByPID(t *testing.T) {
	before := map[int32]float64{1: 900, 7: 3, 5: 1, 8: 50, 9: 40}
	after := map[int32]float64{1: 900, 7: 3.1, 5: 1.1, 9: 0.01, 20: 0.75} // 8 has ended, 9 is another, and 20 is new
	want := processList{{PID: 20, CPU: 150}, {PID: 5, CPU: 20}, {PID: 7, CPU: 20}, {PID: 1}, {PID: 9}}
	if got := rank(before, after, time.Second/2); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
