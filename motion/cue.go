package motion

// A cue is the sign of a state. The cues differ in place as well as in form.
type cue struct {
	props []Prop
	small []Prop // instead, below badgeSize
}

const (
	// badgeSize is the least size at which a sign can be read inside a badge.
	badgeSize = 32
	// cuePeriod is about how long the working cue takes to go round.
	cuePeriod = 1.5
)

var (
	workingCue = cue{circlingArc, circlingArc}
	waitingCue = cue{
		props: []Prop{
			{Kind: Dot, X: Const(0.86), Y: Const(-0.86), Radius: Const(0.6), Gap: Const(0.09)},
			{Kind: Question, Layer: Cut, X: Const(0.86), Y: Const(-0.87), Radius: Const(0.33)},
		},
		small: []Prop{
			{Kind: Dot, Layer: Cut, X: Const(1), Y: Const(-0.78), Radius: Const(0.66)},
			{Kind: Question, X: Const(1), Y: Const(-0.72), Radius: Const(0.6), Width: Const(0.19), Gap: Const(0.07)},
		},
	}
	doneCue = cue{
		props: []Prop{
			{Kind: Dot, X: Const(0.86), Y: Const(0.86), Radius: Const(0.6), Gap: Const(0.09)},
			{Kind: Tick, Layer: Cut, X: Const(0.86), Y: Const(0.87), Radius: Const(0.32), Width: Const(0.13)},
		},
		small: []Prop{
			{Kind: Dot, Layer: Cut, X: Const(0.72), Y: Const(0.88), Radius: Const(0.68)},
			{Kind: Tick, X: Const(0.76), Y: Const(0.88), Radius: Const(0.6), Width: Const(0.23), Gap: Const(0.1)},
		},
	}

	circlingArc = []Prop{{
		Kind: Ring, Radius: Const(1.34), Width: Const(0.13), Gap: Const(0.07), Sweep: Const(0.42),
		Roll: Keys{{0, 150, Linear}, {1500 * ms, 510, Linear}},
	}}
)

// cue returns the props of an act's sign, if it has one on this avatar.
func (a *Avatar) cue(act Act) []Prop {
	switch state, ok := act.(State); {
	case !ok || !a.options.Cue || states[state].cue == nil:
		return nil
	case a.options.Size < badgeSize:
		return states[state].cue.small
	default:
		return states[state].cue.props
	}
}

// showCue adds a cue to a pose at time t of a loop. It goes round a whole number
// of times in any loop, so it needs no fitting.
func (a *Avatar) showCue(p *Pose, cue []Prop, t, length float64) {
	c := clock{period: cuePeriod}
	if length > 0 {
		c.t = cuePeriod * wrap(t/length*wholeTimes(length, cuePeriod), 1)
	}
	a.showProps(p, cue, c, MaxProps)
}
