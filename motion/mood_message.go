package motion

// The moods of voices, messages and results.

var listening = Animation{
	Name: "listening", Length: 2200 * ms, Still: 1100 * ms,
	Body: Body{
		X: Const(-0.62), Y: Const(0.05), Scale: Const(0.82), Pivot: Const(1),
		Roll: Sum{Wave{From: 9, To: 13}, Level{To: 3}}, Stretch: Wave{From: 1.03, To: 0.98, Cycles: 2},
	},
	Eyes: Eyes{X: Const(0.55), Size: Level{From: 1, To: 1.15}, Blinks: times{1700 * ms}},
	Props: []Prop{
		{Kind: Dot, X: Const(1.32), Radius: Level{From: 0.07, To: 0.13}},
		{
			Kind: Ripple, Count: 3, Repeat: 2, Stagger: 367 * ms, X: Const(1.32), Roll: Const(-90), Sweep: Const(0.24),
			Radius: Const(0.15), Travel: Const(0.78), Width: Level{From: 0.05, To: 0.17}, Gap: Const(0.05),
		},
	},
}

var speaking = Animation{
	Name: "speaking", Length: 2200 * ms, Still: 1100 * ms,
	Body: Body{
		X: Const(-0.42), Pivot: Const(0.6), Scale: Level{From: 0.8, To: 0.9}, Stretch: Level{From: 0.95, To: 1.08},
		Roll: Wave{From: -1, To: -6},
	},
	Eyes: Eyes{X: Const(0.4), Y: Level{From: -0.35, To: -0.6}, Size: Const(0.85), Blinks: times{1850 * ms}},
	Props: []Prop{
		{Kind: Dot, Layer: Cut, Anchor: OnRightEye, X: Const(-0.25), Y: Const(0.6), Radius: Level{From: 0.2, To: 0.17}, Aspect: Level{From: 0.15, To: 1.2}},
		{
			Kind: Ripple, Count: 3, Repeat: 2, Stagger: 367 * ms, X: Const(0.2), Roll: Const(90), Sweep: Const(0.17),
			Radius: Const(0.35), Travel: Const(0.9), Width: Level{From: 0.04, To: 0.17}, Gap: Const(0.05),
		},
	},
}

var dictating = Animation{
	Name: "dictating", Length: 2200 * ms, Still: 1100 * ms,
	Body: Body{Y: Level{From: -0.55, To: -0.62}, Scale: Const(0.74), Stretch: Level{From: 0.97, To: 1.04}, Roll: Wave{From: -4, To: 4, Phase: 0.25}},
	Eyes: Eyes{Y: Const(0.5), X: Wave{From: -0.3, To: 0.3, Phase: 0.25}, Blinks: times{1800 * ms}},
	Props: []Prop{{
		Kind: Line, Count: 7, X: Each{-1.02, -0.68, -0.34, 0, 0.34, 0.68, 1.02}, Y: Const(0.88), Roll: Const(90), Width: Const(0.18), Gap: Const(0.04),
		Stagger: 250 * ms, Radius: Product{Level{To: 0.48}, Each{0.35, 0.7, 0.9, 1, 0.9, 0.7, 0.35}, Wave{From: 0.3, To: 1, Cycles: 3}},
	}},
}

var sending = Animation{
	Name: "sending", Length: 2000 * ms, Still: 1130 * ms, Rest: 1900 * ms,
	Body: Body{
		X: Const(-0.35), Y: Const(0.42), Scale: Const(0.82), Pivot: Const(1),
		Roll:    Keys{{250 * ms, 0, Smooth}, {700 * ms, -16, Smooth}, {860 * ms, 17, In}, {1800 * ms, 0, Spring}},
		Stretch: Keys{{250 * ms, 1, Smooth}, {700 * ms, 0.84, Smooth}, {860 * ms, 1.15, In}, {1400 * ms, 1, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{1350 * ms, Neutral, Smooth}, {1500 * ms, Smile, Smooth}, {1850 * ms, Smile, Smooth}},
		X:          Const(0.55), Y: Const(-0.55),
	},
	Props: []Prop{
		{
			Kind: Dot, Count: 3, Stagger: 70 * ms, X: Each{0.15, 0.33, 0.52}, Y: Each{-0.5, -0.62, -0.74}, Radius: Const(0.06),
			Scale: Keys{{900 * ms, 0, Smooth}, {1000 * ms, 1, Out}, {1450 * ms, 0, In}},
		},
		{
			Kind: Plane, Radius: Const(0.34), Width: Const(0.09), Gap: Const(0.06),
			X:     Keys{{250 * ms, -0.25, Smooth}, {720 * ms, -0.65, Smooth}, {880 * ms, 0.1, In}, {1500 * ms, 1.42, Out}},
			Y:     Keys{{250 * ms, -0.8, Smooth}, {720 * ms, -0.5, Smooth}, {880 * ms, -0.75, In}, {1500 * ms, -1.25, Linear}},
			Roll:  Keys{{250 * ms, 70, Smooth}, {720 * ms, 55, Smooth}, {880 * ms, 72, Smooth}, {1500 * ms, 50, Smooth}},
			Scale: Keys{{0, 0, Smooth}, {280 * ms, 1, Overshoot}, {1150 * ms, 1, Smooth}, {1500 * ms, 0, In}},
		},
	},
}

var receiving = Animation{
	Name: "receiving", Length: 2200 * ms, Still: 560 * ms, Rest: 1900 * ms,
	Body: Body{
		Y: Const(0.5), Pivot: Const(1),
		Scale:   Keys{{900 * ms, 0.8, Smooth}, {1250 * ms, 0.9, Overshoot}, {1750 * ms, 0.88, Smooth}},
		Stretch: Keys{{200 * ms, 1, Smooth}, {780 * ms, 1.12, Smooth}, {980 * ms, 0.72, Out}, {1750 * ms, 1, Spring}},
	},
	Eyes: Eyes{
		Expression: looks{{830 * ms, Neutral, Smooth}, {980 * ms, Smile, Smooth}, {1900 * ms, Smile, Smooth}},
		Y:          Keys{{0, -0.3, Smooth}, {300 * ms, -0.8, Out}, {700 * ms, -0.6, Smooth}, {1000 * ms, 0.1, Smooth}, {1900 * ms, 0, Smooth}},
	},
	Props: []Prop{
		{
			Kind: Line, Count: 2, X: Each{-0.5, 0.5}, Roll: Const(90), Radius: Const(0.12), Width: Const(0.07), Opacity: Const(0.5),
			Y:     Keys{{200 * ms, -1.3, Smooth}, {850 * ms, -0.75, In}},
			Scale: Keys{{200 * ms, 0, Smooth}, {450 * ms, 1, Out}, {900 * ms, 0, In}},
		},
		{Kind: Dot, Radius: Const(0.33), Y: parcelY, Scale: parcelSize, Gap: Const(0.06)},
		{Kind: Arrow, Layer: Cut, Radius: Const(0.17), Width: Const(0.09), Roll: Const(180), Y: parcelY, Scale: parcelSize},
	},
}

var (
	parcelY    = Keys{{0, -1.4, Smooth}, {300 * ms, -1.12, Out}, {600 * ms, -0.98, In}, {980 * ms, 0, In}}
	parcelSize = Keys{{0, 0, Smooth}, {300 * ms, 1, Overshoot}, {800 * ms, 1, Smooth}, {980 * ms, 0, In}}
)

var notifying = Animation{
	Name: "notifying", Length: 2600 * ms, Still: 1200 * ms, Rest: 1900 * ms,
	Body: Body{
		X: Const(-0.06), Y: Const(0.08), Pivot: Const(1), Scale: Const(0.98),
		Roll:    Keys{{300 * ms, 0, Smooth}, {430 * ms, -7, Out}, {1200 * ms, 0, Spring}},
		Stretch: Keys{{300 * ms, 1, Smooth}, {430 * ms, 0.92, Out}, {1200 * ms, 1, Spring}},
	},
	Eyes: Eyes{
		X: Keys{{450 * ms, -0.1, Smooth}, {650 * ms, 0.25, Out}, {1500 * ms, 0.25, Smooth}, {1750 * ms, -0.1, Smooth}},
		Y: Keys{{450 * ms, 0.2, Smooth}, {650 * ms, -0.1, Out}, {1500 * ms, -0.1, Smooth}, {1750 * ms, 0.2, Smooth}}, Blinks: times{1450 * ms},
	},
	Props: []Prop{
		{
			Kind: Ring, Layer: Behind, Color: colors{red}, X: Const(0.76), Y: Const(-0.76), Radius: Keys{{450 * ms, 0.4, Smooth}, {1050 * ms, 0.7, Out}},
			Width: Const(0.07), Opacity: Keys{{450 * ms, 0, Smooth}, {600 * ms, 1, Out}, {1050 * ms, 0, Smooth}},
		},
		{Kind: Dot, Color: colors{red}, X: Const(0.76), Y: Const(-0.76), Radius: Const(0.38), Gap: Const(0.1), Scale: badge},
	},
}

var badge = Keys{{250 * ms, 0, Smooth}, {1100 * ms, 1, Spring}, {2250 * ms, 1, Smooth}, {2550 * ms, 0, Anticipate}}

var alerting = Animation{
	Name: "alerting", Length: 1600 * ms, Still: 450 * ms,
	Body: Body{
		Scale: Keys{{0, 0.78, Smooth}, {200 * ms, 0.84, Out}, {1000 * ms, 0.84, Smooth}}, Y: Const(0.25), Pivot: Const(-0.6),
		Roll: Product{Wave{From: -15, To: 15, Cycles: 8, Phase: 0.25}, Keys{{0, 0, Smooth}, {150 * ms, 1, Out}, {900 * ms, 1, Smooth}, {1300 * ms, 0, Out}}},
	},
	Eyes: Eyes{Size: Const(1.25)},
	Props: []Prop{
		{
			Kind: Ring, Color: colors{red}, Count: 4, Y: Const(0.15), Radius: Sum{Each{1.12, 1.12, 1.37, 1.37}, Wave{From: -0.03, To: 0.03, Cycles: 4}},
			Roll: Each{46, 264, 42, 260}, Sweep: Each{0.14, 0.14, 0.16, 0.16},
			Width: Keys{{0, 0.04, Smooth}, {200 * ms, 0.13, Out}, {1000 * ms, 0.13, Smooth}, {1400 * ms, 0.04, Smooth}},
		},
		{
			Kind: Exclamation, Color: colors{red}, Y: Const(-1.06), Radius: Const(0.25), Width: Const(0.16), Gap: Const(0.05),
			Scale: Keys{{0, 0.7, Smooth}, {250 * ms, 1, Overshoot}, {1100 * ms, 1, Smooth}},
		},
	},
}

var failure = Animation{
	Name: "error", Length: 2400 * ms, Still: 1300 * ms, Rest: 1700 * ms,
	Body: Body{
		Y: Const(0.08), Scale: Const(0.97), Pivot: Const(0.6),
		X:       Product{Wave{From: -0.17, To: 0.17, Cycles: 14, Phase: 0.25}, Keys{{150 * ms, 0, Smooth}, {250 * ms, 1, Out}, {900 * ms, 0, Linear}}},
		Roll:    Keys{{750 * ms, 0, Smooth}, {1400 * ms, 15, Bounce}, {2000 * ms, 15, Smooth}},
		Stretch: Keys{{150 * ms, 1, Smooth}, {280 * ms, 1.08, Out}, {750 * ms, 1, Smooth}, {1400 * ms, 0.9, Bounce}, {2000 * ms, 0.9, Smooth}},
	},
	Eyes: Eyes{Expression: looks{{To: Smile}}, Size: Const(0)},
	Props: []Prop{
		{
			Kind: Cross, Layer: Cut, Anchor: OnEyes, X: Const(-0.03), Y: Const(0.05), Width: Const(0.135),
			Radius: Keys{{150 * ms, 0.2, Smooth}, {300 * ms, 0.24, Out}, {900 * ms, 0.2, Smooth}},
		},
		{ // smoke
			Kind: Dot, Layer: Behind, Count: 3, Stagger: 200 * ms, Radius: Each{0.2, 0.14, 0.09}, Opacity: Const(0.45), Bearing: Each{-44, -28, -33},
			Distance: Product{Each{1, 0.84, 0.68}, Keys{{550 * ms, 0.7, Smooth}, {1900 * ms, 1.72, Out}}},
			Scale:    Keys{{550 * ms, 0, Smooth}, {1000 * ms, 1, Out}, {1600 * ms, 1, Smooth}, {1900 * ms, 0, In}},
		},
	},
}

var success = Animation{
	Name: "success", Length: 2600 * ms, Still: 1400 * ms, Rest: 1700 * ms,
	Body: Body{
		X: Const(-0.14), Y: Const(-0.1), Scale: Const(0.94), Pivot: Const(1),
		Stretch: Keys{{0, 1, Smooth}, {200 * ms, 1.06, Smooth}, {420 * ms, 0.86, Smooth}, {680 * ms, 1.06, Smooth}, {900 * ms, 0.94, Smooth}, {1200 * ms, 1, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{250 * ms, Neutral, Smooth}, {450 * ms, Smile, Smooth}, {2250 * ms, Smile, Smooth}, {2500 * ms, Neutral, Smooth}},
		Y:          Keys{{0, -0.2, Smooth}, {200 * ms, -0.5, Smooth}, {420 * ms, 0.6, Smooth}, {680 * ms, -0.5, Smooth}, {900 * ms, 0.1, Smooth}, {1200 * ms, -0.25, Smooth}},
	},
	Props: []Prop{{
		Kind: Tick, Color: colors{green}, X: Const(0.72), Y: Const(0.72), Radius: Const(0.56), Width: Const(0.27), Gap: Const(0.09),
		Sweep: Keys{{400 * ms, 0, Smooth}, {800 * ms, 1, Smooth}, {2550 * ms, 1, Smooth}},
		Scale: Keys{{700 * ms, 1, Smooth}, {850 * ms, 1.12, Out}, {1100 * ms, 1, Smooth}, {2250 * ms, 1, Smooth}, {2500 * ms, 0, Anticipate}, {2600 * ms, 0, Smooth}},
	}},
}
