package vitals

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

const listedProcesses = 4

func readProcesses(ctx context.Context) (reading, error) {
	began := time.Now()
	before, err := cpuSeconds(ctx)
	if err != nil {
		return nil, err
	}
	time.Sleep(sample - time.Since(began))
	elapsed := time.Since(began)
	after, err := cpuSeconds(ctx)
	if err != nil {
		return nil, err
	}
	var busiest processList
	for _, p := range rank(before, after, elapsed) {
		name, err := processName(ctx, p.PID)
		if err != nil {
			continue // it has ended
		}
		share, _ := (&process.Process{Pid: p.PID}).MemoryPercentWithContext(ctx) // zero if it just has
		p.Name, p.Memory = printable(name), toTenths(float64(share))
		if busiest = append(busiest, p); len(busiest) == listedProcesses {
			break
		}
	}
	if busiest == nil {
		return nil, errors.New("no process can be read")
	}
	return busiest, nil
}

// cpuSeconds returns the processor time of each process that may be read.
func cpuSeconds(ctx context.Context) (map[int32]float64, error) {
	process.EnableBootTimeCache(true) // or it is worked out again for each process
	pids, err := process.PidsWithContext(ctx)
	seconds := make(map[int32]float64, len(pids))
	for _, pid := range pids {
		if t, err := (&process.Process{Pid: pid}).TimesWithContext(ctx); err == nil {
			seconds[pid] = t.User + t.System
		}
	}
	return seconds, err
}

// rank orders processes by their share of a core between two readings, then by PID.
func rank(before, after map[int32]float64, elapsed time.Duration) processList {
	ranked := make(processList, 0, len(after))
	for pid, seconds := range after {
		ranked = append(ranked, processReading{PID: pid, CPU: toTenths(100 * max(seconds-before[pid], 0) / elapsed.Seconds())})
	}
	slices.SortFunc(ranked, func(a, b processReading) int { return cmp.Or(cmp.Compare(b.CPU, a.CPU), cmp.Compare(a.PID, b.PID)) })
	return ranked
}

func toTenths(v float64) float64 { return math.Round(10*v) / 10 }
