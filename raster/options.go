package raster

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// Options say how a picture is encoded. A nil *Options is the zero value.
type Options struct {
	Quality Quality
	// Context, if not nil, stops the encoder soon after it ends.
	Context context.Context
	// Progress, if not nil, is told now and then how many frames have been
	// written. It is called on the goroutine that called the encoder.
	Progress func(frames int)
	// Reserve, if not nil, is told how many bytes [EncodeWebP] holds so far, and
	// stops it by returning an error. The other encoders write as they go, and
	// stop at the first write error.
	Reserve func(bytes int64) error
}

// Quality trades speed against size and fidelity.
type Quality int

// The qualities.
const (
	Normal Quality = iota // small files, without loss where the format allows
	Fast                  // the least work
	Best                  // a GIF palette for each frame, so that ribbons do not band
	Small                 // a palette with full alpha for WebP and APNG, which then look and weigh like a GIF
)

var qualityNames = []string{Normal: "normal", Fast: "fast", Best: "best", Small: "small"}

// ParseQuality returns the quality with the given name, in any letter case.
func ParseQuality(name string) (Quality, error) {
	i := slices.Index(qualityNames, strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("unknown quality %q (want fast, normal, best or small)", name)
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

func (o *Options) context() context.Context {
	if o == nil || o.Context == nil {
		return context.Background()
	}
	return o.Context
}

func (o *Options) check() error {
	if q := o.quality(); q < Normal || q > Small {
		return fmt.Errorf("raster: quality %d is not Normal, Fast, Best or Small", int(q))
	}
	return nil
}

// deflateLevel returns zlib's level. On avatars, 8 takes a third longer than 6
// and saves about 4%, and 9 takes six times as long as 8 to save as much again.
func (o *Options) deflateLevel() int {
	return [...]int{Normal: 8, Fast: 2, Best: 9, Small: 8}[o.quality()]
}

func (o *Options) report(frames int) {
	if o != nil && o.Progress != nil {
		o.Progress(frames)
	}
}
