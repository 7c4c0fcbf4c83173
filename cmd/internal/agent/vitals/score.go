package vitals

// A tier is a band of scores, or of one ring's values.
type tier string

const (
	tierOK  tier = "ok"
	tierMid tier = "mid"
	tierBad tier = "bad"
	unrated tier = "" // has no value
)

// A score sums up the four rings.
type score struct {
	Value   int   `json:"value"` // from 0 to 100
	Tier    tier  `json:"tier"`
	Cause   Scope `json:"cause,omitempty"` // the largest deduction, below ok
	Partial bool  `json:"partial"`         // a ring could not be read, and deducted nothing
}

// scoreOf returns nil if there is too little to go on.
func scoreOf(r *Report) *score {
	if r.CPU == nil && r.Memory == nil && r.Disk == nil {
		return nil
	}
	s := &score{Partial: r.CPU == nil || r.Memory == nil || r.Disk == nil || r.Battery == nil}
	var total, largest int // in tenths of a point
	deduct := func(metric Scope, tenths, excess int) {
		amount := tenths * max(excess, 0)
		if total += amount; amount > largest {
			s.Cause, largest = metric, amount
		}
	}
	if r.CPU != nil {
		deduct(scopeCPU, 8, r.CPU.Percent-50)
	}
	if r.Memory != nil {
		deduct(scopeMemory, 10, r.Memory.Percent-60)
	}
	if r.Disk != nil {
		deduct(scopeDisk, 20, r.Disk.Percent-75)
	}
	if r.Battery != nil && r.Battery.Power == discharging {
		deduct(scopeBattery, 10, 30-r.Battery.Percent)
	}
	s.Value = max(1000-total+5, 0) / 10
	if s.Tier = tierOf(s.Value >= 80, s.Value >= 55); s.Tier == tierOK {
		s.Cause = ""
	}
	return s
}

func tierOf(good, fair bool) tier {
	switch {
	case good:
		return tierOK
	case fair:
		return tierMid
	}
	return tierBad
}
