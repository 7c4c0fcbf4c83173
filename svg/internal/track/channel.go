package track

import (
	"math"
	"slices"
)

// A Channel is some numbers that change together, linearly from key to key. They
// keep their first and last values beyond the ends. One key is a constant.
type Channel []Key

// A Key is a channel's numbers at one time.
type Key struct {
	Time   float64
	Values []float64

	tolerance float64 // for leaving it out
}

// add appends a key, in memory of the recorder's. Of equal keys in a row it keeps
// the first and last.
func (c *Channel) add(r *recorder, time, tolerance float64, values ...float64) {
	if n := len(*c); n > 0 && slices.Equal((*c)[n-1].Values, values) {
		if values := (*c)[n-1].Values; n > 1 && slices.Equal((*c)[n-2].Values, values) {
			(*c)[n-1].Time = time
		} else {
			*c = append(*c, Key{time, values, tolerance})
		}
		return
	}
	if cap(r.values)-len(r.values) < len(values) {
		r.values = make([]float64, 0, max(1024, len(values)))
	}
	r.values = append(r.values, values...)
	*c = append(*c, Key{time, slices.Clip(r.values[len(r.values)-len(values):]), tolerance})
}

// thin drops the keys that interpolation gives within their tolerance.
func (c *Channel) thin() {
	keys := *c
	if len(keys) == 0 {
		return
	}
	kept := keys[:1]
	// The slopes from the last key kept that pass near all the keys since.
	least, most := make([]float64, len(keys[0].Values)), make([]float64, len(keys[0].Values))
	for next := 1; next < len(keys); {
		from := kept[len(kept)-1]
		for i := range least {
			least[i], most[i] = math.Inf(-1), math.Inf(1)
		}
		for reached := true; reached && next < len(keys); {
			to := keys[next]
			perTime := 1 / (to.Time - from.Time)
			for i, v := range to.Values {
				rise := v - from.Values[i]
				reached = reached && least[i] <= rise*perTime && rise*perTime <= most[i]
				least[i], most[i] = max(least[i], (rise-to.tolerance)*perTime), min(most[i], (rise+to.tolerance)*perTime)
			}
			if reached {
				next++
			}
		}
		kept = append(kept, keys[next-1])
	}
	if len(kept) == 2 && slices.Equal(kept[0].Values, kept[1].Values) {
		kept = kept[:1]
	}
	*c = kept
}

// Varies reports whether the channel's i-th number ever changes.
func (c Channel) Varies(i int) bool {
	return slices.ContainsFunc(c, func(k Key) bool { return k.Values[i] != c[0].Values[i] })
}
