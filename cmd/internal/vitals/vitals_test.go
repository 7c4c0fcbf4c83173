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
func laptop() map[Scope]Reading {
	return map[Scope]Reading{
		ScopeCPU:     CPU{Percent: 34, Model: "AMD Ryzen 7 7840U", Cores: 16},
		ScopeMemory:  Memory{Percent: 63, Total: 32 * gib, Used: 20 * gib, SwapTotal: 8 * gib, SwapUsed: gib / 2},
		ScopeDisk:    Disk{Percent: 48, Total: 931 * gib, Free: 484 * gib},
		ScopeBattery: Battery{97, Charging},
		ScopeNet:     Net{"wlan0", 3 * gib, 900},
		ScopeLoad:    Load{[]float64{5.5, 4, 3.25}, 90_061},
		ScopeProcess: Processes{{"go", 48211, 86, 2.1}, {"chromium", 3120, 42, 9.4}, {"node", 9034, 18, 3}, {"buddy", 7424, 2, 0.1}},
	}
}

// fixed returns sources for the laptop with some changes. A nil reading fails.
func fixed(changes map[Scope]Reading) map[Scope]Source {
	readings, sources := laptop(), map[Scope]Source{}
	maps.Copy(readings, changes)
	for metric, reading := range readings {
		sources[metric] = func(context.Context) (Reading, error) {
			if reading == nil {
				return nil, errors.New("permission denied")
			}
			return reading, nil
		}
	}
	return sources
}

func reportOf(scope Scope, changes map[Scope]Reading) *Report {
	r := NewMonitor(fixed(changes)).Read(scope)
	r.Time, r.System, r.Arch = time.Date(2027, 1, 2, 9, 41, 0, 0, time.UTC), "linux", "amd64"
	return r
}

func TestTheScoreDeductsForEachRing(t *testing.T) {
	const unknown = -1
	none := Battery{Power: NoBattery}
	for _, c := range []struct {
		cpu, memory, disk int
		battery           Reading
		want              Score
	}{
		{51, 60, 71, Battery{97, Discharging}, Score{99, OK, "", false}},
		{75, 40, 40, none, Score{80, OK, "", false}},
		{76, 40, 40, none, Score{79, Mid, ScopeCPU, false}},
		{75, 85, 40, Battery{10, Charging}, Score{55, Mid, ScopeMemory, false}},
		{75, 86, 40, none, Score{54, Bad, ScopeMemory, false}},
		{unknown, 40, 100, none, Score{50, Bad, ScopeDisk, true}},
		{100, 100, 100, Battery{5, Discharging}, Score{0, Bad, ScopeDisk, false}},
		{0, 0, 0, Battery{5, Discharging}, Score{75, Mid, ScopeBattery, false}},
		{0, 0, 0, Battery{5, Plugged}, Score{100, OK, "", false}},
		{52, 0, 0, nil, Score{98, OK, "", true}},
	} {
		readings := map[Scope]Reading{
			ScopeCPU: CPU{Percent: c.cpu}, ScopeMemory: Memory{Percent: c.memory}, ScopeDisk: Disk{Percent: c.disk}, ScopeBattery: c.battery,
		}
		if c.cpu == unknown {
			readings[ScopeCPU] = nil
		}
		if got := reportOf(All, readings).Score; *got != c.want {
			t.Errorf("%v: got %+v", c, *got)
		}
	}
	if s := reportOf(All, map[Scope]Reading{ScopeCPU: nil, ScopeMemory: nil, ScopeDisk: nil}).Score; s != nil {
		t.Errorf("a battery alone scored %+v", *s)
	}
	if s := reportOf(All, map[Scope]Reading{ScopeProcess: nil, ScopeNet: nil}).Score; s.Partial {
		t.Error("metrics that have no ring made the score partial")
	}
}

func TestRingsChangeColourAtTheirThresholds(t *testing.T) {
	for r, want := range map[ring]Tier{
		{cpuSymbol, 59}: OK, {memorySymbol, 60}: Mid, {diskSymbol, 84}: Mid, {diskSymbol, 85}: Bad,
		{batterySymbol, 41}: OK, {batterySymbol, 40}: Mid, {batterySymbol, 21}: Mid, {batterySymbol, 20}: Bad,
		{mainsSymbol, 1}: OK, {noBatterySymbol, 0}: unrated, {unknownSymbol, 0}: unrated,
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
	if got := reportOf(All, nil).Text(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAMetricThatFailsHangsOrPanicsSpoilsNoOther(t *testing.T) {
	for _, metric := range metrics {
		synctest.Test(t, func(t *testing.T) {
			for reason, source := range map[string]Source{
				"bad\ufffdnews":   func(context.Context) (Reading, error) { return nil, errors.New("bad\nnews") },
				"out of range":    func(context.Context) (Reading, error) { panic("out of range") },
				"no answer in 3s": func(context.Context) (Reading, error) { <-t.Context().Done(); return nil, t.Context().Err() },
			} {
				sources := fixed(nil)
				sources[metric] = source
				r := NewMonitor(sources).Read(All)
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
		sources[ScopeCPU] = func(context.Context) (Reading, error) {
			time.Sleep(sample)
			return CPU{Percent: int(samples.Add(1))}, nil
		}
		sources[ScopeDisk] = func(context.Context) (Reading, error) {
			hangs.Add(1)
			<-t.Context().Done()
			return nil, t.Context().Err()
		}
		m := NewMonitor(sources)
		for round := 1; round <= 3; round++ {
			began := time.Now()
			var cards sync.WaitGroup
			for i := range 1000 {
				cards.Go(func() {
					time.Sleep(time.Duration(i) * time.Millisecond)
					if r := m.Read([]Scope{All, ScopeCPU}[i%2]); r.CPU.Percent != round || !r.Time.Equal(began) {
						t.Errorf("round %d: got sample %d, of %v", round, r.CPU.Percent, r.Time)
					}
				})
			}
			cards.Wait()
			if took := time.Since(began); took > patience {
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
		sources := map[Scope]Source{}
		for other, source := range fixed(nil) {
			sources[other] = func(ctx context.Context) (Reading, error) {
				if other != metric {
					t.Errorf("%s also read %s", metric, other)
				}
				return source(ctx)
			}
		}
		r := NewMonitor(sources).Read(metric)
		c := r.card(english())
		if len(c.Dials)+min(len(c.Facts), 1)+min(len(c.Programs), 1) != 1 || c.Verdict != nil || r.Score != nil {
			t.Errorf("%s: want one part and no score, got %+v", metric, c)
		}
	}
}

func TestProcessesAreRankedByTheSampleThenByPID(t *testing.T) {
	before := map[int32]float64{1: 900, 7: 3, 5: 1, 8: 50, 9: 40}
	after := map[int32]float64{1: 900, 7: 3.1, 5: 1.1, 9: 0.01, 20: 0.75} // 8 has ended, 9 is another, and 20 is new
	want := Processes{{PID: 20, CPU: 150}, {PID: 5, CPU: 20}, {PID: 7, CPU: 20}, {PID: 1}, {PID: 9}}
	if got := rank(before, after, time.Second/2); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
