package vitals

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/shirou/gopsutil/v4/cpu"
	"github.com/shirou/gopsutil/v4/host"
	"github.com/shirou/gopsutil/v4/load"
	"github.com/shirou/gopsutil/v4/mem"
	"github.com/shirou/gopsutil/v4/net"
)

// sample is how long the processor and the processes are watched. Linux counts
// in ticks of 10 ms, so a process's share comes in steps of 2%.
const sample = 500 * time.Millisecond

// system returns the sources that read this computer.
func system() map[Scope]source {
	return map[Scope]source{
		scopeCPU: readCPU, scopeMemory: readMemory, scopeDisk: readDisk, scopeBattery: readBattery,
		scopeNet: readNet, scopeLoad: readLoad, scopeProcess: readProcesses,
	}
}

func readCPU(ctx context.Context) (reading, error) {
	busy, err := cpu.PercentWithContext(ctx, sample, false)
	if err != nil {
		return nil, err
	}
	if len(busy) == 0 { // how gopsutil says that /proc is missing
		return nil, errors.New("the system gives no processor times")
	}
	c := processor()
	c.Percent = int(math.Round(busy[0]))
	return c, nil
}

// processor is asked once, since that is slow on Windows and on many cores.
var processor = sync.OnceValue(func() cpuReading {
	c := cpuReading{Cores: runtime.NumCPU()} // only those that this process may use
	if all, _ := cpu.Counts(true); all > 0 {
		c.Cores = all
	}
	if info, _ := cpu.Info(); len(info) > 0 { // a reading stands without its model
		c.Model = printable(strings.Join(strings.Fields(info[0].ModelName), " "))
	}
	return c
})

func readMemory(ctx context.Context) (reading, error) {
	v, err := mem.VirtualMemoryWithContext(ctx)
	if err != nil {
		return nil, err
	}
	if v.Total == 0 {
		return nil, errors.New("the system gives no memory size")
	}
	swap, err := mem.SwapMemoryWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("swap: %w", err)
	}
	used := v.Total - min(v.Available, v.Total)
	return memoryReading{int(math.Round(percent(used, v.Total))), v.Total, used, swap.Total, swap.Used}, nil
}

func readDisk(ctx context.Context) (reading, error) {
	total, used, free, err := rootVolume(ctx)
	if err != nil {
		return nil, err
	}
	if used+free == 0 {
		return nil, errors.New("the root volume has no size")
	}
	return diskReading{int(math.Ceil(percent(used, used+free))), total, free}, nil
}

func readNet(ctx context.Context) (reading, error) {
	name, err := defaultInterface(ctx)
	if err != nil {
		return nil, err
	}
	counters, err := net.IOCountersWithContext(ctx, true)
	if err != nil {
		return nil, err
	}
	for _, c := range counters {
		if c.Name == name {
			return netReading{printable(name), c.BytesRecv, c.BytesSent}, nil
		}
	}
	return nil, fmt.Errorf("%s has no counters", name)
}

func readLoad(ctx context.Context) (reading, error) {
	uptime, err := host.UptimeWithContext(ctx)
	// On Windows gopsutil makes up averages of its own, which start from zero.
	if err != nil || runtime.GOOS == "windows" {
		return loadReading{Uptime: uptime}, err
	}
	a, err := load.AvgWithContext(ctx)
	if err != nil {
		return nil, err
	}
	return loadReading{[]float64{a.Load1, a.Load5, a.Load15}, uptime}, nil
}

func percent(part, whole uint64) float64 { return 100 * float64(part) / float64(whole) }
