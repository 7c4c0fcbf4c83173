package vitals

import (
	"fmt"
	"strings"
)

// Text returns the report in English, for a terminal or a model.
func (r *Report) Text() string {
	var b strings.Builder
	for _, f := range r.facts(english()) {
		fmt.Fprintf(&b, "%-11s%s\n", f.Name, f.Text)
	}
	return b.String()
}

func (r *Report) facts(w *words) (facts []fact) {
	add := func(name, format string, args ...any) {
		facts = append(facts, fact{name, fmt.Sprintf(format, args...)})
	}
	if r.Scope == scopeAll {
		switch s := r.Score; {
		case s == nil:
		case s.Partial:
			add("Score", "%d of 100 (%s, partial)", s.Value, s.Tier)
		default:
			add("Score", "%d of 100 (%s)", s.Value, s.Tier)
		}
		add("Verdict", "%s", w.verdict(r.Score))
		add("System", "%s, %s", r.System, r.Arch)
	}
	for _, metric := range r.Scope.metrics() {
		if _, failed := r.Errors[metric]; failed {
			facts = append(facts, w.failure(r, metric))
			continue
		}
		switch name := w.names[metric]; metric {
		case scopeCPU:
			add(name, "%d%% busy, %s", r.CPU.Percent, strings.TrimSuffix(w.coresOf(r.CPU)+", "+r.CPU.Model, ", "))
		case scopeMemory:
			m, swap := r.Memory, "no swap"
			if m.SwapTotal > 0 {
				swap = fmt.Sprintf("swap %s of %s", size(m.SwapUsed), size(m.SwapTotal))
			}
			add(name, "%d%% used, %s of %s, %s", m.Percent, size(m.Used), size(m.Total), swap)
		case scopeDisk:
			add(name, "%d%% used, %s free of %s", r.Disk.Percent, size(r.Disk.Free), size(r.Disk.Total))
		case scopeBattery:
			if b := r.Battery; b.Power == noBattery {
				add(name, "%s", w.powers[b.Power])
			} else {
				add(name, "%d%%, %s", b.Percent, w.powers[b.Power])
			}
		case scopeNet:
			add(name, "%s", w.trafficOf(r.Net))
		case scopeLoad:
			facts = append(facts, w.loadOf(r.Load)...)
		case scopeProcess:
			for _, p := range r.Processes { // names go last, where their width upsets no column
				add(name, "PID %-7d %5.1f%% CPU %5.1f%% memory  %s", p.PID, p.CPU, p.Memory, p.Name)
				name = ""
			}
		}
	}
	return facts
}
