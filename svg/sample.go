package svg

import (
	"math"
	"slices"
)

// A sample is some numbers that change together, as they are in one frame.
type sample struct {
	frame  int
	values []float64
}

// thin returns those of the samples from which linear interpolation gives every
// number of the others within the tolerance. The first and last always stay.
func thin(samples []sample, tolerance float64) []sample {
	kept := []sample{samples[0]}
	// The slopes from the last one kept that pass near all the samples since.
	least, most := slices.Clone(samples[0].values), slices.Clone(samples[0].values)
	for next := 1; next < len(samples); {
		from := kept[len(kept)-1]
		for i := range least {
			least[i], most[i] = math.Inf(-1), math.Inf(1)
		}
		for reached := true; reached && next < len(samples); {
			to := samples[next]
			run := float64(to.frame - from.frame)
			for i, v := range to.values {
				rise := v - from.values[i]
				reached = reached && least[i] <= rise/run && rise/run <= most[i]
				least[i], most[i] = max(least[i], (rise-tolerance)/run), min(most[i], (rise+tolerance)/run)
			}
			if reached {
				next++
			}
		}
		kept = append(kept, samples[next-1])
	}
	return kept
}

// hold is like [thin] for samples that are not interpolated, but held until the next.
func hold(samples []sample, tolerance float64) []sample {
	kept := []sample{samples[0]}
	for _, s := range samples {
		if !slices.EqualFunc(s.values, kept[len(kept)-1].values, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
			kept = append(kept, s)
		}
	}
	return kept
}

// keysOf returns a key for each sample.
func keysOf(samples []sample, format func(values []float64) string) []key {
	keys := make([]key, len(samples))
	for i, s := range samples {
		keys[i] = key{s.frame, format(s.values)}
	}
	return keys
}
