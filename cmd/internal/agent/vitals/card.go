package vitals

import (
	"fmt"
	"time"

	"github.com/buddy-avatar/buddy/motion/ink"
)

// A card is what a report shows, in one language. The picture and the page only
// lay it out. Hosts store it with a tool's result, so fields may only be added.
type card struct {
	Title    string    `json:"title"`
	Subtitle string    `json:"subtitle,omitempty"`
	Verdict  *verdict  `json:"verdict,omitempty"`
	Dials    []dial    `json:"dials,omitempty"`
	Facts    []fact    `json:"facts,omitempty"`
	Busiest  string    `json:"busiest"` // the heading of Programs
	Programs []program `json:"programs,omitempty"`
	Time     time.Time `json:"time"`
	Refresh  string    `json:"refresh"`
	Old      string    `json:"old"` // said instead of Refresh while that fails
}

type verdict struct {
	Text  string `json:"text"`
	Note  string `json:"note,omitempty"`
	Score string `json:"score"`
	Label string `json:"label,omitempty"` // the score in full
	Tier  tier   `json:"tier"`
	Mood  string `json:"mood"`
	Ink   string `json:"ink"`
}

// A dial is a ring and the text under it.
type dial struct {
	ring
	Name   string `json:"name"`
	Value  string `json:"value"`
	Note   string `json:"note"`
	Reason string `json:"reason,omitempty"` // why it could not be read
}

type fact struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

type program struct {
	Name string  `json:"name"`
	PID  string  `json:"pid"`
	CPU  string  `json:"cpu"`
	Bar  float64 `json:"bar"` // from 0 to 1
}

func (r *Report) card(w *words) *card {
	c := &card{Title: w.title, Busiest: w.busiest, Time: r.Time, Refresh: w.refresh, Old: w.old}
	if r.CPU != nil {
		c.Subtitle = r.CPU.Model
	}
	if r.Scope == scopeAll {
		c.Verdict = verdictOn(r.Score, w)
	}
	for _, metric := range r.Scope.metrics() {
		if d, isRing := r.dial(metric, w); isRing {
			c.Dials = append(c.Dials, d)
		}
	}
	switch {
	case r.Scope == scopeAll:
	case r.Failed():
		c.Facts = []fact{w.failure(r, r.Scope)}
	case r.Net != nil:
		c.Facts = []fact{{w.names[scopeNet], w.trafficOf(r.Net)}}
	case r.Load != nil:
		c.Facts = w.loadOf(r.Load)
	}
	for _, p := range r.Processes {
		full := max(100, r.Processes[0].CPU) // one core, unless the busiest has more
		c.Programs = append(c.Programs, program{p.Name, fmt.Sprint(p.PID), fmt.Sprintf("%.0f%%", p.CPU), p.CPU / full})
	}
	return c
}

func verdictOn(s *score, w *words) *verdict {
	v := &verdict{Text: w.verdict(s), Score: "?"}
	if s != nil {
		v.Score, v.Label, v.Tier = fmt.Sprint(s.Value), fmt.Sprintf(w.score, s.Value), s.Tier
		if s.Partial {
			v.Note = w.partial
		}
	}
	a := v.Tier.appearance()
	v.Mood, v.Ink = a.mood, ink.Hex(a.middle())
	return v
}

func (r *Report) dial(metric Scope, w *words) (d dial, isRing bool) {
	d.Name = w.names[metric]
	switch reason, failed := r.Errors[metric]; {
	case metric == scopeNet || metric == scopeLoad || metric == scopeProcess:
		return dial{}, false
	case failed:
		d.Symbol, d.Value, d.Note, d.Reason = unknownSymbol, "?", w.unread, reason
		return d, true
	case metric == scopeCPU:
		d.ring, d.Note = ring{cpuSymbol, r.CPU.Percent}, w.coresOf(r.CPU)
	case metric == scopeMemory:
		d.ring, d.Note = ring{memorySymbol, r.Memory.Percent}, fmt.Sprintf(w.usedOf, size(r.Memory.Used), size(r.Memory.Total))
	case metric == scopeDisk:
		d.ring, d.Note = ring{diskSymbol, r.Disk.Percent}, fmt.Sprintf(w.free, size(r.Disk.Free))
	case r.Battery.Power == noBattery:
		d.Symbol, d.Value, d.Note = noBatterySymbol, "–", w.powers[noBattery]
		return d, true
	case r.Battery.Power == discharging:
		d.ring, d.Note = ring{batterySymbol, r.Battery.Percent}, w.powers[discharging]
	default:
		d.ring, d.Note = ring{mainsSymbol, r.Battery.Percent}, w.powers[r.Battery.Power]
	}
	d.Value = fmt.Sprintf("%d%%", d.Percent)
	return d, true
}
