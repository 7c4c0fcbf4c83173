package motion

import (
	"math"

	"github.com/buddy-avatar/buddy/geometry"
)

// An Ease is the way from one key to the next.
type Ease string

// The eases. The zero value is [Smooth].
const (
	Smooth     Ease = "smooth"     // starts and ends slowly
	Linear     Ease = "linear"     // keeps one speed
	In         Ease = "in"         // speeds up, as in a fall
	Out        Ease = "out"        // slows down, as in a throw
	Anticipate Ease = "anticipate" // draws back before it goes
	Overshoot  Ease = "overshoot"  // goes too far, and comes back
	Spring     Ease = "spring"     // swings round the key until it settles
	Bounce     Ease = "bounce"     // hits the key and rebounds, twice
)

// Eases returns every ease.
func Eases() []Ease { return []Ease{Smooth, Linear, In, Out, Anticipate, Overshoot, Spring, Bounce} }

// at returns how much of the way is gone after a share k of the time.
func (e Ease) at(k float64) float64 {
	const pull = 2.2 // goes about 15% past the end
	switch rest := 1 - k; e {
	case Linear:
		return k
	case In:
		return k * k
	case Out:
		return 1 - rest*rest
	case Anticipate:
		return k * k * (k - pull*rest)
	case Overshoot:
		return 1 - rest*rest*(rest-pull*k)
	case Spring: // the first swing goes a third past
		return 1 - rest*rest*math.Exp(-2.5*k)*math.Cos(4.5*math.Pi*k)
	case Bounce: // parabolas of one gravity, each lasting half as long as the last
		hop := func(peak, half float64) float64 { return (half*half - (k-peak)*(k-peak)) / 0.16 }
		return 1 - max(hop(0, 0.4), hop(0.6, 0.2), hop(0.9, 0.1), 0)
	}
	return geometry.Smooth(k)
}
