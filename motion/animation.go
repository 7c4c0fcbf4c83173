package motion

import (
	"image/color"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// An Animation is a motion written as data: what the body, the eyes and some
// props do in one loop. Every [Mood] is one. A pointer to it is an [Act], and it
// must not change once it has been played.
//
// Lengths are in body radii from the middle of the canvas, which reaches 1.5 each
// way, with y downwards. Angles are in degrees, clockwise. Whatever would leave
// the canvas is held inside it.
type Animation struct {
	Name   string        // letters, digits, - and _, starting with a letter
	Length time.Duration // of the loop
	Still  time.Duration // the time of the still pose
	Rest   time.Duration // where [Motion.Once] stops. The default is the end.

	Body  Body
	Eyes  Eyes
	Props []Prop // from the bottom up
}

// Body is how an animation moves the body, and the eyes with it.
type Body struct {
	X, Y    Track
	Scale   Track // default 1
	Stretch Track // factor on the height, which the width makes up for; default 1
	Roll    Track // in the plane of the picture
	Pivot   Track // the height about which it stretches and rolls: 1 is its foot, -1 its top
	Turn    Track // of the head, towards the viewer's right
	Opacity Track // default 1

	// Shape takes it through [geometry.BodyNames], and [OwnShape]. A logo with
	// holes, several parts or colours of its own keeps its shape.
	Shape []Key[string]
}

// OwnShape stands for the avatar's own silhouette in [Body.Shape].
const OwnShape = "own"

// Eyes is what both eyes do in an animation.
type Eyes struct {
	Expression []Key[Expression] // default [Neutral]
	X, Y       Track             // where they look, from -1 to 1, unless [Inputs.Gaze] is given
	Size       Track             // default 1; at 0 there are no eyes
	Open       Track             // the lids, from 0 to the default of 1
	Blinks     []time.Duration   // when each starts

	Left, Right Eye // the viewer's
}

// An Eye is what one eye does by itself. The figures replace its expression's.
type Eye struct {
	Expression []Key[Expression] // replaces [Eyes.Expression]
	Size, Open Track             // further factors on those of [Eyes]

	X, Y   Track // its middle, on a round body
	Angle  Track // of its long axis: 0 is level and 90 upright
	Length Track // from tip to tip
	Width  Track
	Curl   Track // the angle through which it bends: a level eye smiles at 150
}

// A Prop is a plain shape beside, on or in the body.
type Prop struct {
	Kind Kind
	// Path is the lines of a [Path], in units of its radius. With Filled they are
	// closed outlines instead, which must not cross; one inside another is a hole.
	Path   [][]geometry.Point
	Filled bool

	Layer  Layer
	Anchor Anchor
	Color  []color.NRGBA // for each copy in turn. None, or the zero colour, is the ink.

	Repeat  int           // times that its tracks play in one loop. The default is 1.
	Count   int           // of copies. The default is 1.
	Stagger time.Duration // by which each copy follows the one before

	X, Y              Track // from the anchor
	Bearing, Distance Track // a further step from there: bearing 0 is up
	Radius            Track // half its size. The default is 1.25 for a ring or ripple, 1 for an outline or path, else 0.2.
	Aspect            Track // factor on its height; default 1
	Roll              Track
	Width             Track // of its lines; default 0.12
	Sweep             Track // the share of its lines that is drawn; default 1
	Travel            Track // how far a ripple's radius grows, or below 0 shrinks; default 0.2
	Scale             Track // factor on its radius, width and gap; default 1
	Opacity           Track // default 1
	Gap               Track // cut round it from all that is beneath, which parts ink from ink
}

// A Kind is the shape of a prop.
type Kind string

// The kinds of prop.
const (
	Dot     Kind = "dot"
	Ring    Kind = "ring"    // swept clockwise from the top
	Line    Kind = "line"    // level, and swept from the left
	Ripple  Kind = "ripple"  // an arc centred on the top, which travels and thins away once a period
	Outline Kind = "outline" // the line round the avatar's own silhouette
	Path    Kind = "path"    // see [Prop.Path]

	Arrow       Kind = "arrow"   // points up
	Chevron     Kind = "chevron" // points up
	Cross       Kind = "cross"
	Crown       Kind = "crown"
	Drop        Kind = "drop"
	Exclamation Kind = "exclamation"
	Grin        Kind = "grin"
	Heart       Kind = "heart"
	Lens        Kind = "lens"
	Note        Kind = "note"
	Plane       Kind = "plane" // flies up
	Pointer     Kind = "pointer"
	Question    Kind = "question"
	Spiral      Kind = "spiral"
	Star        Kind = "star"
	Tick        Kind = "tick"
	Zed         Kind = "z"
)

// Kinds returns every kind of prop.
func Kinds() []Kind {
	kinds := []Kind{Dot, Ring, Line, Ripple, Outline, Path}
	for i := range glyphs {
		kinds = append(kinds, glyphs[i].kind)
	}
	return kinds
}

// A Layer is where a prop is among the rest.
type Layer string

// The layers. The zero value is [Front].
const (
	Front  Layer = "front"
	Behind Layer = "behind"
	Cut    Layer = "cut" // a hole in the body and the props before it; on an eye, drawn as the eyes are
)

// Layers returns every layer.
func Layers() []Layer { return []Layer{Front, Behind, Cut} }

// An Anchor is what a prop moves with.
type Anchor string

// The anchors. The zero value is [OnCanvas].
const (
	OnCanvas   Anchor = "canvas"
	OnBody     Anchor = "body"
	OnLeftEye  Anchor = "left-eye" // also at the size of the face
	OnRightEye Anchor = "right-eye"
	OnEyes     Anchor = "eyes" // the copies take turns, and those on the right eye are mirrored
)

// Anchors returns every anchor.
func Anchors() []Anchor { return []Anchor{OnCanvas, OnBody, OnLeftEye, OnRightEye, OnEyes} }

// String returns the animation's name.
func (n *Animation) String() string {
	if n == nil || n.Name == "" {
		return "animation"
	}
	return n.Name
}

// A field is a track with its name, for checking and packing.
type field struct {
	name  string
	track *Track
	angle bool // it may end whole turns from its start
}

func (b *Body) fields() []field {
	return []field{
		{"x", &b.X, false}, {"y", &b.Y, false}, {"scale", &b.Scale, false}, {"stretch", &b.Stretch, false},
		{"roll", &b.Roll, true}, {"pivot", &b.Pivot, false}, {"turn", &b.Turn, true}, {"opacity", &b.Opacity, false},
	}
}

func (e *Eyes) fields() []field {
	return []field{{"x", &e.X, false}, {"y", &e.Y, false}, {"size", &e.Size, false}, {"open", &e.Open, false}}
}

func (e *Eye) fields() []field {
	return []field{
		{"size", &e.Size, false}, {"open", &e.Open, false}, {"x", &e.X, false}, {"y", &e.Y, false},
		{"angle", &e.Angle, true}, {"length", &e.Length, false}, {"width", &e.Width, false}, {"curl", &e.Curl, false},
	}
}

func (p *Prop) fields() []field {
	return []field{
		{"x", &p.X, false}, {"y", &p.Y, false}, {"bearing", &p.Bearing, true}, {"distance", &p.Distance, false},
		{"radius", &p.Radius, false}, {"aspect", &p.Aspect, false}, {"roll", &p.Roll, true}, {"width", &p.Width, false},
		{"sweep", &p.Sweep, false}, {"travel", &p.Travel, false}, {"scale", &p.Scale, false},
		{"opacity", &p.Opacity, false}, {"gap", &p.Gap, false},
	}
}
