package raster

import (
	"fmt"
	"slices"
	"strings"
)

// Options say how a picture is encoded. A nil *Options is the zero value.
type Options struct {
	Quality Quality
	// Progress, if not nil, is told now and then how many frames have been
	// written. It is called on the goroutine that called the encoder.
	Progress func(frames int)
}

// Quality trades speed against size and fidelity. PNG is always lossless.
type Quality int

// The qualities.
const (
	Normal Quality = iota // small files
	Fast                  // the least work
	Best                  // a GIF palette for each frame, so that ribbons do not band
)

var qualityNames = []string{Normal: "normal", Fast: "fast", Best: "best"}

// ParseQuality returns the quality with the given name, in any letter case.
func ParseQuality(name string) (Quality, error) {
	i := slices.Index(qualityNames, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("unknown quality %q (want fast, normal or best)", name)
	}
	return Quality(i), nil
}

// String returns the quality's name.
func (q Quality) String() string {
	if q < 0 || int(q) >= len(qualityNames) {
		return fmt.Sprintf("Quality(%d)", int(q))
	}
	return qualityNames[q]
}

func (o *Options) quality() Quality {
	if o == nil {
		return Normal
	}
	return o.Quality
}

func (o *Options) check() error {
	if q := o.quality(); q < Normal || q > Best {
		return fmt.Errorf("raster: quality %d is not Normal, Fast or Best", int(q))
	}
	return nil
}

func (o *Options) report(frames int) {
	if o != nil && o.Progress != nil {
		o.Progress(frames)
	}
}
