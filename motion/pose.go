package motion

import "github.com/buddy-avatar/buddy/geometry"

// A Pose is everything on the canvas at one instant, before it is flattened
// into a scene. Changes of state blend poses, never pictures.
type Pose struct {
	Figure  Figure
	Ribbons []Ribbon // oldest first
	Symbols []Symbol

	props  []placedProp // from the bottom up
	inputs Inputs       // that it follows
	blink  float64      // how far a blink has shut the eyes

	reshaped [1][]geometry.Point // scratch for the figure's outline
	sketch   sketch              // scratch for one prop
	nodes    []geometry.Node     // the ribbons' memory
	points   []geometry.Point    // scratch for one outline or two
	parts    []geometry.Shape    // scratch for the figure
	hidden   mask                // likewise
	paints   []geometry.Paint    // scratch, one for each ribbon
}

// A Figure is the body with its eyes. They are scaled, then rolled, then moved.
type Figure struct {
	Alpha     float64 // 0 when a symbol has replaced it
	Scale     geometry.Point
	Roll      float64
	Offset    geometry.Point
	Narrowing float64 // factor on the width of the body alone
	Eyes      [2]geometry.PlacedEye

	facing  [2]float64       // each eye's width over its usual one, in an animation
	reshape []geometry.Point // moves each point of the avatar's own form; empty if it has that form
}

// A Ribbon is a trail with its paint. It takes no part in the figure's transform.
type Ribbon struct {
	geometry.Ribbon
	Alpha   float64
	Hue     float64 // at the tail, in degrees
	HueSpan float64 // from there to the head

	slot int // tells it from the others, from frame to frame
}

// A Symbol is the exclamation mark or one of the three dots.
type Symbol struct {
	IsMark bool
	Centre geometry.Point
	Scale  float64 // factor on the mark, or the dot's radius
	Alpha  float64

	slot int
}

// reset empties p and keeps its memory.
func (p *Pose) reset() {
	p.Ribbons, p.Symbols, p.nodes = p.Ribbons[:0], p.Symbols[:0], p.nodes[:0]
	p.props, p.blink, p.Figure.Alpha, p.Figure.reshape = p.props[:0], 0, 0, p.Figure.reshape[:0]
	for i := range p.Figure.Eyes {
		eye := &p.Figure.Eyes[i]
		*eye = geometry.PlacedEye{Outline: eye.Outline[:0]}
	}
}

// stand shows the body upright and at rest, and leaves the eyes as they are.
func (f *Figure) stand() {
	*f = Figure{Alpha: 1, Scale: geometry.Point{X: 1, Y: 1}, Narrowing: 1, Eyes: f.Eyes, reshape: f.reshape[:0]}
}

// showFace stands the figure up and puts eyes on it.
func (a *Avatar) showFace(p *Pose, eyes [2]geometry.Eye, look geometry.Look) {
	p.showFace(a.options.Body, eyes, look, a.tolerance)
}

func (p *Pose) showFace(body *geometry.Body, eyes [2]geometry.Eye, look geometry.Look, tolerance float64) {
	if gaze := p.inputs.Gaze; gaze.Weight > 0 {
		gaze.direct(&eyes, &look)
	}
	p.Figure.stand()
	p.Figure.Narrowing = body.Narrowing(look.Turn)
	body.PlaceEyes(&p.Figure.Eyes, eyes, look, tolerance)
}
