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

// A Scope is one metric, or [All] of them.
type Scope string

// The scopes.
const (
	All          Scope = "all"
	ScopeCPU     Scope = "cpu"
	ScopeMemory  Scope = "mem"
	ScopeDisk    Scope = "disk"
	ScopeBattery Scope = "battery"
	ScopeNet     Scope = "net"
	ScopeLoad    Scope = "load"
	ScopeProcess Scope = "process"
)

var metrics = []Scope{ScopeCPU, ScopeMemory, ScopeDisk, ScopeBattery, ScopeNet, ScopeLoad, ScopeProcess}

// ScopeNames lists the names that [ParseScope] knows.
func ScopeNames() []string {
	names := []string{string(All)}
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
	if s == All {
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
	Score  *Score    `json:"score,omitempty"`

	CPU       *CPU      `json:"cpu,omitempty"`
	Memory    *Memory   `json:"mem,omitempty"`
	Disk      *Disk     `json:"disk,omitempty"`
	Battery   *Battery  `json:"battery,omitempty"`
	Net       *Net      `json:"net,omitempty"`
	Load      *Load     `json:"load,omitempty"`
	Processes []Process `json:"process,omitempty"`

	Errors map[Scope]string `json:"errors,omitempty"`
}

// Failed reports whether nothing at all could be read.
func (r *Report) Failed() bool { return len(r.Errors) == len(r.Scope.metrics()) }

// A Reading is what a [Source] found.
type Reading interface{ addTo(*Report) }

// CPU is how busy all the cores were over the sample.
type CPU struct {
	Percent int    `json:"percent"`
	Model   string `json:"model,omitempty"`
	Cores   int    `json:"cores"` // logical
}

// Memory counts as used all that is not available to new programs.
type Memory struct {
	Percent   int    `json:"percent"`
	Total     uint64 `json:"total"`
	Used      uint64 `json:"used"`
	SwapTotal uint64 `json:"swapTotal"`
	SwapUsed  uint64 `json:"swapUsed"`
}

// Disk is the root volume. As in df, Percent is rounded up, and neither it nor
// Free counts the space reserved for the system.
type Disk struct {
	Percent int    `json:"percent"`
	Total   uint64 `json:"total"`
	Free    uint64 `json:"free"`
}

// Battery is all of the computer's own batteries together.
type Battery struct {
	Percent int   `json:"percent"`
	Power   Power `json:"power"`
}

// Power is what a battery is doing.
type Power string

// The states of a battery.
const (
	NoBattery   Power = "none"
	Charging    Power = "charging"
	Plugged     Power = "plugged" // on mains, and not charging
	Discharging Power = "discharging"
)

// Net is the traffic of the default route's interface since it came up.
type Net struct {
	Interface string `json:"interface"`
	In        uint64 `json:"in"`
	Out       uint64 `json:"out"`
}

// Load is how long the system has run, and how hard.
type Load struct {
	Averages []float64 `json:"averages,omitempty"` // over 1, 5 and 15 minutes; Windows keeps none
	Uptime   uint64    `json:"uptime"`             // in seconds
}

// A Process is one of the busiest.
type Process struct {
	Name   string  `json:"name"`
	PID    int32   `json:"pid"`
	CPU    float64 `json:"cpu"` // percent of one core, as in top
	Memory float64 `json:"mem"` // resident, in percent of all
}

// Processes are the busiest, in order.
type Processes []Process

func (c CPU) addTo(r *Report)       { r.CPU = &c }
func (m Memory) addTo(r *Report)    { r.Memory = &m }
func (d Disk) addTo(r *Report)      { r.Disk = &d }
func (b Battery) addTo(r *Report)   { r.Battery = &b }
func (n Net) addTo(r *Report)       { r.Net = &n }
func (l Load) addTo(r *Report)      { r.Load = &l }
func (p Processes) addTo(r *Report) { r.Processes = p }

// inert replaces whatever in a name could end a line, command a terminal or
// reverse the text round it.
func inert(name string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsGraphic(c) {
			return c
		}
		return unicode.ReplacementChar
	}, name)
}
