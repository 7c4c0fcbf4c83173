package motion

import "github.com/buddy-avatar/buddy/geometry"

// The moods of being busy.

var pondering = Animation{
	Name: "thinking", Length: 3600 * ms, Still: 1900 * ms, Rest: 2400 * ms,
	Body: Body{X: Const(-0.36), Y: Const(0.45), Scale: Const(0.84), Pivot: Const(1), Roll: Wave{From: -2, To: -9}, Stretch: Wave{From: 0.98, To: 1.03}},
	Eyes: Eyes{
		X: Keys{{0, 0.1, Smooth}, {500 * ms, 0.6, Out}, {2900 * ms, 0.7, Smooth}},
		Y: Keys{{0, -0.5, Smooth}, {500 * ms, -0.9, Out}, {2900 * ms, -0.9, Smooth}}, Size: Const(0.9), Blinks: times{3050 * ms},
	},
	Props: []Prop{
		{
			Kind: Dot, Count: 2, Stagger: 200 * ms, X: Each{0.66, 0.9}, Y: Sum{Each{0.05, -0.27}, Wave{From: 0.03, To: -0.03}}, Radius: Each{0.08, 0.125}, Gap: Const(0.05),
			Scale: Keys{{50 * ms, 0, Smooth}, {350 * ms, 1, Overshoot}, {3050 * ms, 1, Smooth}, {3300 * ms, 0, In}},
		},
		{
			Kind: Dot, Count: 5, Stagger: 30 * ms, Gap: Each{0.05, 0, 0, 0, 0}, Radius: Each{0.28, 0.3, 0.27, 0.27, 0.25},
			X: Each{0.3, 0.58, 0.92, 1.13, 0.72}, Y: Sum{Each{-0.88, -1.1, -1.1, -0.86, -0.78}, Wave{From: 0.02, To: -0.04}},
			Scale: Keys{{400 * ms, 0, Smooth}, {800 * ms, 1, Overshoot}, {3200 * ms, 1, Smooth}, {3450 * ms, 0, In}},
		},
		{
			Kind: Dot, Layer: Cut, Count: 3, Stagger: 250 * ms, X: Each{0.46, 0.72, 0.98}, Y: Wave{From: -0.9, To: -0.97, Cycles: 4}, Radius: Const(0.075),
			Scale: Keys{{900 * ms, 0, Smooth}, {1150 * ms, 1, Overshoot}, {2650 * ms, 1, Smooth}, {2800 * ms, 0, In}},
		},
	},
}

var searching = Animation{
	Name: "searching", Length: 3200 * ms, Still: 1500 * ms,
	Body: Body{X: Product{lensSweep, Const(0.12)}, Y: Const(-0.32), Scale: Const(0.88), Roll: Product{lensSweep, Const(9)}},
	Eyes: Eyes{X: Product{lensSweep, Const(0.7)}, Y: Const(-0.2), Blinks: times{2150 * ms}},
	Props: []Prop{
		{Kind: Dot, Layer: Cut, X: lensX, Y: lensY, Radius: Const(0.38)},
		{Kind: Lens, X: lensX, Y: lensY, Radius: Const(0.38), Width: Const(0.14), Gap: Const(0.07), Roll: Sum{Const(8), Product{lensSweep, Const(10)}}},
	},
}

var (
	lensSweep = Keys{{300 * ms, -1, Smooth}, {1400 * ms, 1, Smooth}, {1900 * ms, 1, Smooth}, {3000 * ms, -1, Smooth}}
	lensX     = Product{lensSweep, Const(0.8)}
	lensY     = Wave{From: 0.52, To: 0.7, Cycles: 2}
)

var labouring = Animation{
	Name: "working", Length: 4000 * ms,
	Body: Body{
		Scale: Const(0.78), Pivot: Const(1), Y: Wave{From: -0.04, To: 0.03, Cycles: 8},
		Stretch: Wave{From: 1.03, To: 0.93, Cycles: 8}, Roll: Wave{From: -3, To: 3, Cycles: 4, Phase: 0.25},
	},
	Eyes: Eyes{
		Left: Eye{Angle: Const(78)}, Right: Eye{Angle: Const(102)}, Open: Const(0.8), Y: Const(0.55), Blinks: times{2700 * ms},
		X: Keys{{800 * ms, -0.35, Smooth}, {1000 * ms, 0.35, Out}, {2700 * ms, 0.35, Smooth}, {2900 * ms, -0.35, Out}},
	},
	Props: []Prop{
		{Kind: Ring, Radius: Const(1.15), Width: Const(0.17)},
		{ // with the ring, a cog
			Kind: Path, Filled: true, Count: 10, Stagger: 400 * ms,
			Path: [][]geometry.Point{{{X: -0.19, Y: -1.15}, {X: -0.13, Y: -1.41}, {X: -0.1, Y: -1.445}, {X: -0.06, Y: -1.46}, {X: 0.06, Y: -1.46}, {X: 0.1, Y: -1.445}, {X: 0.13, Y: -1.41}, {X: 0.19, Y: -1.15}}},
			Roll: Keys{{0, 0, Linear}, {4000 * ms, 360, Linear}},
		},
	},
}

var orbiting = Animation{
	Name: "orbit", Length: 2800 * ms, Still: 330 * ms,
	Body: Body{Scale: Const(0.84), Y: Wave{From: -0.09, To: -0.03}, Roll: Wave{From: 4, To: -8}},
	Eyes: Eyes{X: Wave{From: 0.75, To: -0.75}, Y: Wave{From: -0.7, To: 0, Phase: 0.15}},
	Props: []Prop{
		{Kind: Ring, Layer: Behind, Color: colors{gold}, Radius: Const(0.42), Aspect: Const(3.05), Roll: Const(254), Sweep: Const(0.5), Width: Const(0.07)},
		{Kind: Ring, Color: colors{gold}, Radius: Const(0.42), Aspect: Const(3.05), Roll: Const(74), Sweep: Const(0.5), Width: Const(0.07)},
		// The moon has a twin for its way in front, which takes over where both are clear of the body.
		{Kind: Dot, Layer: Behind, Color: colors{gold}, X: moonX, Y: moonY, Radius: moonRadius},
		{
			Kind: Dot, Color: colors{gold}, X: moonX, Y: moonY, Radius: moonRadius,
			Opacity: Keys{{1500 * ms, 1, Smooth}, {1650 * ms, 0, Smooth}, {2550 * ms, 0, Smooth}, {2700 * ms, 1, Smooth}},
			Gap:     Keys{{0, 0, Smooth}, {200 * ms, 0.05, Smooth}, {1200 * ms, 0.05, Smooth}, {1400 * ms, 0, Smooth}},
		},
	},
}

// The moon keeps to the ring: an ellipse of 1.28 by 0.42, leaning 16° to the left.
var (
	moonX      = Sum{Wave{From: 1.23, To: -1.23}, Wave{From: -0.116, To: 0.116, Phase: 0.25}}
	moonY      = Sum{Wave{From: -0.353, To: 0.353}, Wave{From: -0.404, To: 0.404, Phase: 0.25}}
	moonRadius = Wave{From: 0.17, To: 0.25, Phase: 0.25}
)

var radar = Animation{
	Name: "radar", Length: 2400 * ms, Still: 520 * ms,
	Body: Body{Scale: Wave{From: 0.56, To: 0.6, Cycles: 2}},
	Eyes: Eyes{X: Wave{From: -0.7, To: 0.7, Phase: 0.25}, Y: Wave{From: -0.7, To: 0.7}, Size: Const(1.15)},
	Props: []Prop{
		{Kind: Ring, Count: 2, Radius: Each{1.38, 0.98}, Width: Each{0.08, 0.04}, Opacity: Each{1, 0.4}},
		{
			Kind: Path, Layer: Behind, Filled: true, Count: 3, Stagger: 133_333 * ms / 1000, Radius: Const(1.38), Roll: beam, Opacity: Each{0.45, 0.27, 0.12},
			Path: [][]geometry.Point{{{}, {X: -0.342, Y: -0.94}, {X: -0.259, Y: -0.966}, {X: -0.174, Y: -0.985}, {X: -0.087, Y: -0.996}, {Y: -1}}},
		},
		{Kind: Path, Layer: Behind, Path: [][]geometry.Point{{{}, {Y: -1}}}, Radius: Const(1.36), Width: Const(0.09), Roll: beam},
		{
			Kind: Dot, Color: colors{green}, Count: 3, Stagger: 800 * ms, Bearing: Each{20, 140, 260}, Distance: Each{1.05, 0.92, 1.12}, Radius: Const(0.15),
			Scale: Keys{{130 * ms, 0, Smooth}, {350 * ms, 1, Overshoot}, {1700 * ms, 0, In}},
		},
	},
}

var beam = Keys{{0, 0, Linear}, {2400 * ms, 360, Linear}}

var progressing = Animation{
	Name: "progress", Length: 3600 * ms, Still: 1750 * ms, Rest: 2950 * ms,
	Body: Body{Scale: Progress{From: 0.78, To: 0.88}, Stretch: Wave{From: 0.98, To: 1.02, Cycles: 3}},
	Eyes: Eyes{Y: Progress{From: 0.3, To: -0.4}, X: Wave{From: -0.3, To: 0.3, Phase: 0.25}, Blinks: times{3150 * ms}},
	Props: []Prop{
		{Kind: Ring, Layer: Behind, Radius: Const(1.28), Width: Const(0.2), Opacity: Const(0.2)},
		{
			Kind: Ring, Radius: Const(1.28), Width: Const(0.2),
			Sweep:   Progress{To: 1, Otherwise: Keys{{0, 0, Smooth}, {900 * ms, 0.33, Smooth}, {1750 * ms, 0.66, Smooth}, {2800 * ms, 1, Smooth}, {3600 * ms, 1, Smooth}}},
			Opacity: Progress{From: 1, To: 1, Otherwise: Keys{{3200 * ms, 1, Smooth}, {3600 * ms, 0, Smooth}}},
		},
	},
}

var loading = Animation{
	Name: "loading", Length: 2400 * ms, Still: 980 * ms,
	Body: Body{Scale: Const(0.74), X: Wave{From: -0.04, To: 0.04, Cycles: 2, Phase: 0.25}, Y: Wave{From: -0.04, To: 0.04, Cycles: 2}},
	Eyes: Eyes{X: Wave{From: -0.6, To: 0.6, Cycles: 2, Phase: 0.45}, Y: Wave{From: -0.6, To: 0.6, Cycles: 2, Phase: 0.2}},
	Props: []Prop{
		{Kind: Ring, Repeat: 2, Radius: Const(1.2), Width: Const(0.22), Sweep: Wave{From: 0.2, To: 0.42}, Roll: spinner},
		{Kind: Dot, Repeat: 2, Count: 3, Distance: Const(1.2), Bearing: Sum{spinner, Each{-20, -38, -54}}, Radius: Each{0.1, 0.08, 0.06}, Opacity: Each{0.75, 0.55, 0.35}},
	},
}

var spinner = Keys{{0, 0, Linear}, {1200 * ms, 360, Linear}}

var writing = Animation{
	Name: "writing", Length: 3600 * ms, Still: 2600 * ms, Rest: 3000 * ms,
	Body: Body{X: Sum{Const(-0.2), Product{penX, Const(0.14)}}, Y: Wave{From: -0.62, To: -0.59, Cycles: 9}, Scale: Const(0.74), Roll: Product{penX, Const(7)}},
	Eyes: Eyes{X: Product{penX, Const(0.75)}, Y: Keys{{0, 0.5, Smooth}, {2900 * ms, 0.95, Linear}}},
	Props: []Prop{
		{
			Kind: Line, Count: 2, Stagger: 1100 * ms, X: Const(-0.1), Y: Each{0.58, 0.92}, Radius: Const(0.9), Width: Const(0.14),
			Sweep:   Keys{{0, 0, Smooth}, {850 * ms, 1, Linear}, {3600 * ms, 1, Linear}},
			Opacity: Sum{Product{Each{1, 0}, wiped}, Product{Each{0, 1}, Keys{{2100 * ms, 1, Smooth}, {2400 * ms, 0, Smooth}, {3600 * ms, 0, Smooth}}}},
		},
		{
			Kind: Line, X: Const(-0.4), Y: Const(1.26), Radius: Const(0.6), Width: Const(0.14), Opacity: wiped,
			Sweep: Keys{{2200 * ms, 0, Smooth}, {2900 * ms, 1, Linear}, {3600 * ms, 1, Linear}},
		},
		{ // the pencil, whose point is at its origin
			Kind: Path, Filled: true, Color: colors{gold}, X: penX, Gap: Const(0.05), Roll: Wave{From: 26, To: 38, Cycles: 9},
			Y:    Keys{{850 * ms, 0.55, Smooth}, {1100 * ms, 0.89, Smooth}, {1950 * ms, 0.89, Smooth}, {2200 * ms, 1.23, Smooth}, {3100 * ms, 1.23, Smooth}},
			Path: [][]geometry.Point{{{}, {X: -0.11, Y: -0.22}, {X: -0.11, Y: -0.72}, {X: -0.06, Y: -0.78}, {X: 0.06, Y: -0.78}, {X: 0.11, Y: -0.72}, {X: 0.11, Y: -0.22}}},
		},
	},
}

var (
	penX  = Keys{{0, -1, Smooth}, {850 * ms, 0.8, Linear}, {1100 * ms, -1, Smooth}, {1950 * ms, 0.8, Linear}, {2200 * ms, -1, Smooth}, {2900 * ms, 0.2, Linear}, {3100 * ms, 0.2, Smooth}}
	wiped = Keys{{3200 * ms, 1, Smooth}, {3500 * ms, 0, Smooth}, {3600 * ms, 0, Smooth}}
)

var uploading = Animation{
	Name: "uploading", Length: 3300 * ms, Still: 1650 * ms, Rest: 2750 * ms,
	Body: Body{
		Y: Const(0.42), Scale: Const(0.62), Pivot: Const(1),
		Stretch: Repeat{3, Keys{{0, 0.86, Smooth}, {250 * ms, 1.1, Out}, {750 * ms, 1, Smooth}}},
	},
	Eyes: Eyes{Y: Const(-0.7), Size: Const(1.1)},
	Props: []Prop{
		{Kind: Ring, Radius: Const(1.37), Width: Const(0.11), Opacity: Const(0.2)},
		{
			Kind: Ring, Radius: Const(1.37), Width: Const(0.11),
			Sweep:   Progress{To: 1, Otherwise: Keys{{0, 0, Smooth}, {2700 * ms, 1, Linear}, {3300 * ms, 1, Smooth}}},
			Opacity: Progress{From: 1, To: 1, Otherwise: Keys{{2950 * ms, 1, Smooth}, {3300 * ms, 0, Smooth}}},
		},
		{
			Kind: Arrow, Repeat: 3, Radius: Const(0.32), Width: Const(0.16),
			Y:     Keys{{0, -0.66, Smooth}, {500 * ms, -0.82, Out}, {1100 * ms, -1.02, In}},
			Scale: Keys{{0, 0, Smooth}, {300 * ms, 1, Overshoot}, {850 * ms, 1, Smooth}, {1100 * ms, 0, In}},
		},
	},
}
