package motion

// cuePeriod is about how long the working cue takes to go round.
const cuePeriod = 1.5

// The cues differ in place as well as in form, which is all that is left of them at 16 px.
var (
	workingCue = []Prop{
		{Kind: Ring, Radius: Const(1.34), Width: Const(0.13), Gap: Const(0.07), Sweep: Const(0.42), Roll: Keys{{0, 150, Linear}, {1500 * ms, 510, Linear}}},
	}
	waitingCue = []Prop{
		{Kind: Dot, X: Const(0.86), Y: Const(-0.86), Radius: Const(0.6), Gap: Const(0.09)},
		{Kind: Question, Layer: Cut, X: Const(0.86), Y: Const(-0.87), Radius: Const(0.33), Width: Const(0.12)},
	}
	doneCue = []Prop{
		{Kind: Dot, X: Const(0.86), Y: Const(0.86), Radius: Const(0.6), Gap: Const(0.09)},
		{Kind: Tick, Layer: Cut, X: Const(0.86), Y: Const(0.87), Radius: Const(0.32), Width: Const(0.13)},
	}
)

// showCue adds a cue to a pose at time t of a loop. It goes round a whole number
// of times in any loop, so it needs no fitting.
func (a *Avatar) showCue(p *Pose, cue []Prop, t, length float64) {
	c := clock{period: cuePeriod}
	if length > 0 {
		c.t = cuePeriod * wrap(t/length*wholeTimes(length, cuePeriod), 1)
	}
	a.showProps(p, cue, c, MaxProps)
}
