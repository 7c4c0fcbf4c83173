package vitals

// A Tier is a band of scores, or of one ring's values.
type Tier string

// The tiers.
const (
	OK  Tier = "ok"
	Mid Tier = "mid"
	Bad Tier = "bad"
)

// unrated is the tier of what has no value.
const unrated Tier = ""

// A Score sums up the four rings.
type Score struct {
	Value   int   `json:"value"` // from 0 to 100
	Tier    Tier  `json:"tier"`
	Cause   Scope `json:"cause,omitempty"` // the largest deduction, below OK
	Partial bool  `json:"partial"`         // a ring could not be read, and deducted nothing
}

// score returns nil if there is too little to go on.
func score(r *Report) *Score {
	if r.CPU == nil && r.Memory == nil && r.Disk == nil {
		return nil
	}
	s := &Score{Partial: r.CPU == nil || r.Memory == nil || r.Disk == nil || r.Battery == nil}
	var total, largest int // in tenths of a point
	deduct := func(metric Scope, tenths, excess int) {
		amount := tenths * max(excess, 0)
		if total += amount; amount > largest {
			s.Cause, largest = metric, amount
		}
	}
	if r.CPU != nil {
		deduct(ScopeCPU, 8, r.CPU.Percent-50)
	}
	if r.Memory != nil {
		deduct(ScopeMemory, 10, r.Memory.Percent-60)
	}
	if r.Disk != nil {
		deduct(ScopeDisk, 20, r.Disk.Percent-75)
	}
	if r.Battery != nil && r.Battery.Power == Discharging {
		deduct(ScopeBattery, 10, 30-r.Battery.Percent)
	}
	s.Value = max(1000-total+5, 0) / 10
	if s.Tier = tierOf(s.Value >= 80, s.Value >= 55); s.Tier == OK {
		s.Cause = ""
	}
	return s
}

func tierOf(good, fair bool) Tier {
	switch {
	case good:
		return OK
	case fair:
		return Mid
	}
	return Bad
}
