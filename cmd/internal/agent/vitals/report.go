// Package vitals is the computer's check-up: readings, a score, and a card that
// shows them as a picture or live in a page.
//
// It only reads, needs no privileges, and sends nothing over the network.
package vitals

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
)

// A Scope is one metric, or all of them.
type Scope string

const (
	scopeAll     Scope = "all"
	scopeCPU     Scope = "cpu"
	scopeMemory  Scope = "mem"
	scopeDisk    Scope = "disk"
	scopeBattery Scope = "battery"
	scopeNet     Scope = "net"
	scopeLoad    Scope = "load"
	scopeProcess Scope = "process"
)

var metrics = []Scope{scopeCPU, scopeMemory, scopeDisk, scopeBattery, scopeNet, scopeLoad, scopeProcess}

// ScopeNames lists the names that [ParseScope] knows.
func ScopeNames() []string {
	names := []string{string(scopeAll)}
	for _, metric := range metrics {
		names = append(names, string(metric))
	}
	return names
}

// ParseScope returns the scope with the given name, in any letter case.
func ParseScope(name string) (Scope, error) {
	if folded := strings.ToLower(strings.TrimSpace(name)); slices.Contains(ScopeNames(), folded) {
		return Scope(folded), nil
	}
	return "", fmt.Errorf("unknown scope %.40q (want one of %s)", name, strings.Join(ScopeNames(), ", "))
}

func (s Scope) metrics() []Scope {
	if s == scopeAll {
		return metrics
	}
	return []Scope{s}
}

// A Report is the readings of one scope. Each of the scope's metrics has either
// its field or an entry in Errors. Sizes are in bytes.
type Report struct {
	Scope  Scope     `json:"scope"`
	Time   time.Time `json:"time"` // of the oldest reading
	System string    `json:"system,omitempty"`
	Arch   string    `json:"arch,omitempty"`
	Score  *score    `json:"score,omitempty"`

	CPU       *cpuReading      `json:"cpu,omitempty"`
	Memory    *memoryReading   `json:"mem,omitempty"`
	Disk      *diskReading     `json:"disk,omitempty"`
	Battery   *batteryReading  `json:"battery,omitempty"`
	Net       *netReading      `json:"net,omitempty"`
	Load      *loadReading     `json:"load,omitempty"`
	Processes []processReading `json:"process,omitempty"`

	Errors map[Scope]string `json:"errors,omitempty"`
}

// Failed reports whether nothing at all could be read.
func (r *Report) Failed() bool { return len(r.Errors) == len(r.Scope.metrics()) }

// A reading is what a source found.
type reading interface{ addTo(*Report) }

// A cpuReading is how busy all the cores were over the sample.
type cpuReading struct {
	Percent int    `json:"percent"`
	Model   string `json:"model,omitempty"`
	Cores   int    `json:"cores"` // logical
}

// A memoryReading counts as used all that is not available to new programs.
type memoryReading struct {
	Percent   int    `json:"percent"`
	Total     uint64 `json:"total"`
	Used      uint64 `json:"used"`
	SwapTotal uint64 `json:"swapTotal"`
	SwapUsed  uint64 `json:"swapUsed"`
}

// A diskReading is of the root volume. As in df, Percent is rounded up, and neither it nor
// Free counts the space reserved for the system.
type diskReading struct {
	Percent int    `json:"percent"`
	Total   uint64 `json:"total"`
	Free    uint64 `json:"free"`
}

// A batteryReading is of all of the computer's own batteries together.
type batteryReading struct {
	Percent int   `json:"percent"`
	Power   power `json:"power"`
}

// A power is what a battery is doing.
type power string

const (
	noBattery   power = "none"
	charging    power = "charging"
	plugged     power = "plugged" // on mains, and not charging
	discharging power = "discharging"
)

// A netReading is the traffic of the default route's interface since it came up.
type netReading struct {
	Interface string `json:"interface"`
	In        uint64 `json:"in"`
	Out       uint64 `json:"out"`
}

// A loadReading is how long the system has run, and how hard.
type loadReading struct {
	Averages []float64 `json:"averages,omitempty"` // over 1, 5 and 15 minutes; Windows keeps none
	Uptime   uint64    `json:"uptime"`             // in seconds
}

// A processReading is of one of the busiest.
type processReading struct {
	Name   string  `json:"name"`
	PID    int32   `json:"pid"`
	CPU    float64 `json:"cpu"` // percent of one core, as in top
	Memory float64 `json:"mem"` // resident, in percent of all
}

// A processList is the busiest, in order.
type processList []processReading

func (c cpuReading) addTo(r *Report)     { r.CPU = &c }
func (m memoryReading) addTo(r *Report)  { r.Memory = &m }
func (d diskReading) addTo(r *Report)    { r.Disk = &d }
func (b batteryReading) addTo(r *Report) { r.Battery = &b }
func (n netReading) addTo(r *Report)     { r.Net = &n }
func (l loadReading) addTo(r *Report)    { r.Load = &l }
func (p processList) addTo(r *Report)    { r.Processes = p }

// printable replaces whatever in a name could end a line, command a terminal or
// reverse the text round it.
func printable(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsGraphic(c) {
			return c
		}
		return unicode.ReplacementChar
	}, name)
}
