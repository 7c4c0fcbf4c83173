package motion

// The moods that are feelings.

var happy = Animation{
	Name: "happy", Length: 2000 * ms,
	Body: Body{
		Pivot: Const(1), Roll: Wave{From: 9, To: -9}, Stretch: Wave{From: 1.04, To: 0.94, Cycles: 2},
		Y: Wave{From: -0.04, To: 0.03, Cycles: 2},
	},
	Eyes: Eyes{Expression: looks{{To: Smile}}, X: Wave{From: 0.2, To: -0.2, Phase: -0.05}, Y: Const(-0.25)},
	Props: []Prop{{
		Kind: Ring, Layer: Cut, Anchor: OnLeftEye, X: Const(0.32), Y: Wave{From: 0.27, To: 0.23, Cycles: 2},
		Radius: Const(0.28), Sweep: Const(0.32), Roll: Const(122), Width: Const(0.12),
	}},
}

var excited = Animation{
	Name: "excited", Length: 1680 * ms, Still: 630 * ms,
	Body: Body{
		Scale: Const(0.88), Pivot: Const(1), Roll: Wave{From: -5, To: 5, Cycles: 2, Phase: 0.75},
		Y:       Repeat{4, Keys{{40 * ms, 0.25, Smooth}, {210 * ms, -0.08, Out}, {380 * ms, 0.25, In}}},
		Stretch: Repeat{4, Keys{{0, 0.84, Out}, {110 * ms, 1.1, Smooth}, {340 * ms, 1.04, Smooth}}},
	},
	Eyes: Eyes{Expression: looks{{To: Wide}}, Size: Const(0)},
	Props: []Prop{
		{Kind: Star, Layer: Cut, Anchor: OnEyes, X: Const(-0.06), Radius: Wave{From: 0.24, To: 0.28, Cycles: 4}},
		{
			Kind: Star, Color: colors{gold}, Count: 4, Repeat: 2, Stagger: 210 * ms,
			X: Each{-1.12, 1.2, 1.05, -1.2}, Y: Each{-0.9, 0.35, -1.05, 0.2}, Radius: Each{0.27, 0.18, 0.3, 0.17},
			Scale: Keys{{0, 0, Smooth}, {260 * ms, 1, Overshoot}, {600 * ms, 0.9, Smooth}, {800 * ms, 0, In}},
		},
	},
}

var surprised = Animation{
	Name: "surprised", Length: 2400 * ms, Still: 900 * ms, Rest: 1500 * ms,
	Body: Body{
		Scale: Const(0.88), Pivot: Const(1),
		Y:       Keys{{480 * ms, 0.38, Smooth}, {640 * ms, 0.22, Out}, {900 * ms, 0.38, In}},
		Roll:    Keys{{480 * ms, 0, Smooth}, {1200 * ms, -8, Spring}, {1800 * ms, -8, Smooth}},
		Stretch: Keys{{300 * ms, 1, Smooth}, {480 * ms, 0.82, Smooth}, {1200 * ms, 1.16, Spring}, {1800 * ms, 1.14, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{480 * ms, Neutral, Smooth}, {600 * ms, Wide, Out}, {1850 * ms, Wide, Smooth}, {2200 * ms, Neutral, Smooth}},
		Size:       Keys{{480 * ms, 1, Smooth}, {700 * ms, 1.25, Overshoot}, {1850 * ms, 1.2, Smooth}},
		Blinks:     times{250 * ms},
	},
	Props: []Prop{{
		Kind: Line, Layer: Behind, Count: 5, X: Const(-0.1), Y: Const(0.1), Bearing: Each{-60, -32, -4, 24, 52}, Roll: Each{30, 58, 86, 114, 142},
		Radius:   Each{0.1, 0.13, 0.1, 0.13, 0.1},
		Distance: Keys{{500 * ms, 1, Smooth}, {760 * ms, 1.33, Out}, {1750 * ms, 1.38, Linear}},
		Scale:    Keys{{500 * ms, 0, Smooth}, {720 * ms, 1, Overshoot}, {1500 * ms, 1, Smooth}, {1750 * ms, 0, In}},
	}},
}

var suspicious = Animation{
	Name: "suspicious", Length: 4400 * ms, Still: 1600 * ms, Rest: 1600 * ms,
	Body: Body{
		Scale: Const(0.96), Y: Const(0.08), Pivot: Const(1), Stretch: Const(0.96),
		Roll: Keys{{200 * ms, 0, Smooth}, {1400 * ms, -13, Smooth}, {2200 * ms, -14, Smooth}, {3400 * ms, 10, Smooth}, {3800 * ms, 10, Smooth}},
	},
	Eyes: Eyes{Expression: looks{{To: Flat}}, X: Product{sideGlance, Const(0.42)}, Y: Const(0.1)},
	Props: []Prop{{ // one raised brow
		Kind: Ring, Layer: Cut, Anchor: OnLeftEye, Radius: Const(0.3), Sweep: Const(0.22), Roll: Const(-46), Width: Const(0.1),
		Y: Keys{{800 * ms, 0.02, Smooth}, {1300 * ms, -0.12, Overshoot}, {3800 * ms, -0.12, Smooth}},
	}},
}

var sideGlance = Keys{{200 * ms, 0, Smooth}, {600 * ms, 1, Out}, {2300 * ms, 1, Smooth}, {2600 * ms, -1, Smooth}, {3800 * ms, -1, Smooth}}

var angry = Animation{
	Name: "angry", Length: 2000 * ms, Still: 1050 * ms,
	Body: Body{
		Y: Const(0.25), Pivot: Const(1), Scale: Keys{{0, 0.88, Smooth}, {600 * ms, 0.95, Smooth}, {1400 * ms, 0.93, Smooth}},
		Stretch: Keys{{0, 0.95, Smooth}, {500 * ms, 0.82, Smooth}, {700 * ms, 1.03, Out}, {1400 * ms, 0.98, Smooth}},
		X:       Product{Wave{From: -0.06, To: 0.06, Cycles: 16}, Keys{{0, 0.15, Smooth}, {600 * ms, 1, Smooth}, {1400 * ms, 0.8, Smooth}}},
	},
	Eyes: Eyes{Expression: looks{{To: Frown}}, Y: Const(0.15)},
	Props: []Prop{
		{ // steam, from either side
			Kind: Dot, Layer: Behind, Count: 6, Stagger: 45 * ms, Y: Const(0.35), Opacity: Const(0.45),
			Bearing: Each{-56, 70, -68, 82, -60, 74}, Radius: Each{0.23, 0.2, 0.17, 0.15, 0.1, 0.09},
			Distance: Product{Each{1, 0.92, 0.9, 0.86, 0.78, 0.74}, Keys{{500 * ms, 0.8, Smooth}, {950 * ms, 1.4, Out}, {1500 * ms, 1.56, Linear}}},
			Scale:    Keys{{500 * ms, 0, Smooth}, {850 * ms, 1, Out}, {1200 * ms, 1, Smooth}, {1500 * ms, 0, In}},
		},
		{
			Kind: Ring, Anchor: OnBody, Color: colors{red}, Count: 4, X: Const(0.52), Y: Const(-1), Gap: Const(0.07), Width: Const(0.12),
			Bearing: Each{55, 145, 235, 325}, Roll: Each{181, 271, 1, 91}, Sweep: Const(0.3), Radius: Const(0.2),
			Distance: Wave{From: 0.39, To: 0.45, Cycles: 4},
		},
	},
}

var curious = Animation{
	Name: "curious", Length: 3000 * ms, Still: 1300 * ms, Rest: 1500 * ms,
	Body: Body{
		X: Const(-0.12), Y: Const(0.22), Scale: Const(0.9), Pivot: Const(0.6),
		Roll:    Keys{{100 * ms, 0, Smooth}, {700 * ms, -18, Overshoot}, {1700 * ms, -18, Smooth}, {2000 * ms, -23, Smooth}, {2400 * ms, -23, Smooth}},
		Stretch: Keys{{100 * ms, 0.97, Smooth}, {600 * ms, 1.06, Overshoot}, {2400 * ms, 1.05, Smooth}},
	},
	Eyes: Eyes{
		X: Keys{{100 * ms, 0, Smooth}, {500 * ms, 0.35, Out}, {2400 * ms, 0.35, Smooth}}, Blinks: times{1650 * ms},
		Right: Eye{Expression: looks{{300 * ms, Neutral, Smooth}, {600 * ms, Wide, Out}, {2500 * ms, Wide, Smooth}}},
	},
	Props: []Prop{{
		Kind: Question, X: Const(0.92), Y: Wave{From: -0.74, To: -0.84, Cycles: 2}, Radius: Const(0.42), Width: Const(0.17), Gap: Const(0.07),
		Roll:  Keys{{400 * ms, -20, Smooth}, {1300 * ms, 12, Spring}, {2700 * ms, 12, Smooth}},
		Scale: Keys{{400 * ms, 0, Smooth}, {750 * ms, 1, Overshoot}, {2450 * ms, 1, Smooth}, {2750 * ms, 0, Anticipate}},
	}},
}

var confused = Animation{
	Name: "confused", Length: 2400 * ms,
	Body: Body{
		Y: Const(0.45), Scale: Const(0.86), Pivot: Const(0.8),
		Roll: Wave{From: 14, To: -14}, X: Wave{From: -0.1, To: 0.1, Phase: 0.25}, Stretch: Wave{From: 0.98, To: 0.92, Cycles: 2},
	},
	Eyes: Eyes{
		Expression: looks{{To: Wide}}, X: Wave{From: -0.3, To: 0.3, Phase: 0.25},
		Left:  Eye{Size: Wave{From: 1, To: 0.5}, Y: Wave{From: -0.14, To: 0.06}},
		Right: Eye{Size: Wave{From: 0.5, To: 1}, Y: Wave{From: 0.06, To: -0.14}},
	},
	Props: []Prop{{
		Kind: Spiral, X: Wave{From: 0.3, To: -0.3, Phase: -0.08}, Y: Const(-0.94), Radius: Const(0.42), Width: Const(0.09), Gap: Const(0.05),
		Roll: Keys{{0, 0, Linear}, {2400 * ms, -720, Linear}},
	}},
}

var bored = Animation{
	Name: "bored", Length: 5000 * ms, Still: 1900 * ms,
	Body: Body{
		X: Const(-0.22), Y: Const(0.15), Scale: Const(0.92), Pivot: Const(1),
		Stretch: Keys{{300 * ms, 0.8, Smooth}, {1100 * ms, 1, Smooth}, {1900 * ms, 0.7, Smooth}, {2700 * ms, 0.72, Smooth}, {3500 * ms, 0.84, Smooth}},
		Roll:    Keys{{2700 * ms, 0, Smooth}, {3300 * ms, -5, Smooth}, {4100 * ms, 4, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{2600 * ms, Flat, Smooth}, {3000 * ms, Neutral, Smooth}, {3900 * ms, Neutral, Smooth}, {4300 * ms, Flat, Smooth}},
		Open:       Keys{{2600 * ms, 1.3, Smooth}, {3000 * ms, 0.7, Smooth}, {3900 * ms, 0.7, Smooth}, {4300 * ms, 1.3, Smooth}},
		X:          Keys{{2500 * ms, 0.4, Smooth}, {3000 * ms, 0.8, Smooth}, {4000 * ms, -0.8, Smooth}, {4400 * ms, -0.7, Smooth}},
		Y:          Keys{{2700 * ms, 0.1, Smooth}, {3500 * ms, -1.3, Out}, {4200 * ms, 0.1, In}},
	},
	Props: []Prop{
		{
			Kind: Dot, Count: 3, Stagger: 280 * ms, X: Each{0.2, 0.6, 1}, Y: Const(-0.85), Radius: Const(0.11),
			Scale: Keys{{1000 * ms, 0, Smooth}, {1250 * ms, 1, Out}, {3800 * ms, 1, Smooth}, {4100 * ms, 0, In}},
		},
		{
			Kind: Line, Layer: Behind, Count: 3, X: Const(0.6), Y: Const(0.55), Bearing: Each{78, 104, 130}, Roll: Each{-12, 14, 40},
			Radius: Const(0.1), Width: Const(0.08), Distance: Keys{{1200 * ms, 0.3, Smooth}, {2300 * ms, 0.74, Out}},
			Scale: Keys{{1200 * ms, 0, Smooth}, {1700 * ms, 1, Out}, {2400 * ms, 0, In}},
		},
	},
}

var proud = Animation{
	Name: "proud", Length: 3200 * ms, Still: 1400 * ms, Rest: 2000 * ms,
	Body: Body{
		Y: Const(0.36), Pivot: Const(1),
		Scale:   Keys{{300 * ms, 0.84, Smooth}, {900 * ms, 0.96, Overshoot}, {2600 * ms, 0.96, Smooth}},
		Stretch: Keys{{0, 1, Smooth}, {300 * ms, 0.9, Smooth}, {900 * ms, 1.04, Overshoot}, {2600 * ms, 1.02, Smooth}},
		Roll:    Keys{{300 * ms, 0, Smooth}, {900 * ms, -6, Smooth}, {2600 * ms, -6, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{300 * ms, Neutral, Smooth}, {600 * ms, Shut, Smooth}, {2700 * ms, Shut, Smooth}},
		X:          Keys{{300 * ms, 0, Smooth}, {900 * ms, 0.4, Smooth}, {2600 * ms, 0.4, Smooth}},
		Y:          Keys{{300 * ms, 0, Smooth}, {900 * ms, -0.8, Overshoot}, {2600 * ms, -0.8, Smooth}},
	},
	Props: []Prop{
		{
			Kind: Crown, Anchor: OnBody, Color: colors{gold}, X: Const(-0.1), Radius: Const(0.4), Roll: Const(-6), Gap: Const(0.06),
			Y: Keys{{500 * ms, -1.22, Smooth}, {800 * ms, -1.36, Out}, {1250 * ms, -1.22, Bounce}},
		},
		{
			Kind: Star, Color: colors{gold}, Count: 2, Stagger: 200 * ms, X: Each{0.88, 1.22}, Y: Each{-0.72, -0.25}, Radius: Each{0.3, 0.15}, Gap: Const(0.05),
			Roll:  Keys{{900 * ms, -45, Smooth}, {2100 * ms, 45, Linear}},
			Scale: Keys{{900 * ms, 0, Smooth}, {1300 * ms, 1, Overshoot}, {2100 * ms, 0, In}},
		},
	},
}

var shy = Animation{
	Name: "shy", Length: 4000 * ms, Still: 2400 * ms, Rest: 2400 * ms,
	Body: Body{
		Pivot: Const(1), Stretch: Keys{{400 * ms, 1, Smooth}, {800 * ms, 0.9, Out}, {2200 * ms, 0.97, Smooth}},
		Scale: Keys{{400 * ms, 0.94, Smooth}, {900 * ms, 0.8, Out}, {3300 * ms, 0.82, Smooth}},
		X:     Keys{{400 * ms, 0, Smooth}, {900 * ms, -0.25, Out}, {3300 * ms, -0.2, Smooth}},
		Y:     Keys{{400 * ms, 0.1, Smooth}, {900 * ms, 0.25, Out}, {3300 * ms, 0.23, Smooth}},
		Roll:  Keys{{400 * ms, 0, Smooth}, {900 * ms, -10, Out}, {1700 * ms, -12, Smooth}, {2200 * ms, 7, Smooth}, {2700 * ms, 7, Smooth}, {3000 * ms, -9, Out}},
	},
	Eyes: Eyes{
		Expression: looks{{500 * ms, Neutral, Smooth}, {800 * ms, Shut, Smooth}, {1700 * ms, Shut, Smooth}, {2000 * ms, Neutral, Smooth}},
		Size:       Const(0.85), Blinks: times{2720 * ms},
		X: Keys{{400 * ms, 0, Smooth}, {900 * ms, -0.5, Out}, {1700 * ms, -0.5, Smooth}, {2200 * ms, -0.1, Smooth}, {2700 * ms, -0.1, Smooth}, {3000 * ms, -0.45, Out}},
		Y: Keys{{400 * ms, -0.15, Smooth}, {900 * ms, -0.1, Out}, {2200 * ms, 0, Smooth}, {3000 * ms, 0.05, Smooth}},
	},
	Props: []Prop{{
		Kind: Dot, Anchor: OnEyes, Color: colors{pink}, X: Const(-0.1), Y: Const(0.42), Radius: Const(0.21), Aspect: Const(0.62),
		Scale: Keys{{200 * ms, 0.5, Smooth}, {800 * ms, 1, Overshoot}, {3400 * ms, 1, Smooth}},
	}},
}

var sad = Animation{
	Name: "sad", Length: 3600 * ms, Still: 1750 * ms,
	Body: Body{
		Y: Const(0.2), Scale: Const(0.94), Pivot: Const(1), Roll: Wave{From: 1, To: 4},
		Stretch: Keys{{0, 0.93, Smooth}, {2300 * ms, 0.84, Smooth}, {2600 * ms, 0.84, Smooth}, {2780 * ms, 0.9, Out}, {2950 * ms, 0.87, Smooth}, {3130 * ms, 0.94, Out}},
	},
	Eyes: Eyes{Expression: looks{{To: Sorrow}}, Y: Wave{From: -0.35, To: -0.1}},
	Props: []Prop{
		{ // the mouth, which quivers as it sniffs
			Kind: Ring, Layer: Cut, Anchor: OnLeftEye, X: Const(0.3), Y: Const(0.66), Radius: Const(0.22), Sweep: Const(0.28), Width: Const(0.1),
			Roll: Sum{Const(-50), Product{Wave{From: -7, To: 7, Cycles: 18}, Keys{{2300 * ms, 0, Smooth}, {2700 * ms, 1, Smooth}}}},
		},
		{
			Kind: Drop, Layer: Cut, Anchor: OnRightEye, X: Const(0.14), Radius: Const(0.23),
			Y:     Keys{{100 * ms, 0.28, Smooth}, {1600 * ms, 0.48, Smooth}, {2500 * ms, 1.3, In}},
			Scale: Keys{{100 * ms, 0, Smooth}, {900 * ms, 1, Out}, {2350 * ms, 1, Smooth}, {2500 * ms, 0, In}},
		},
		{
			Kind: Dot, Layer: Behind, X: Const(0.62), Y: Const(1.27), Aspect: Const(0.25), Opacity: Const(0.45),
			Radius: Keys{{2300 * ms, 0, Smooth}, {2700 * ms, 0.36, Out}},
		},
	},
}

var laughing = Animation{
	Name: "laughing", Length: 2000 * ms, Still: 1500 * ms,
	Body: Body{
		Scale: Const(0.92), Pivot: Const(1), Y: Wave{From: 0.16, To: 0.06, Cycles: 6},
		Stretch: Wave{From: 0.9, To: 1.05, Cycles: 6},
		Roll:    Keys{{0, 3, Smooth}, {500 * ms, -12, Out}, {1100 * ms, -10, Smooth}, {1600 * ms, 9, Smooth}},
	},
	Eyes: Eyes{Expression: looks{{To: Smile}}, Size: Const(0), Y: Const(-0.55)},
	Props: []Prop{
		{Kind: Chevron, Layer: Cut, Anchor: OnEyes, Roll: Const(90), Radius: Const(0.18), Width: Const(0.12)},
		{Kind: Grin, Layer: Cut, Anchor: OnLeftEye, X: Const(0.33), Y: Const(0.58), Radius: Const(0.3), Aspect: Wave{From: 0.75, To: 1.15, Cycles: 6}},
		{
			Kind: Drop, Anchor: OnEyes, Repeat: 2, Radius: Const(0.17), Gap: Const(0.05),
			X:     Keys{{0, -0.4, Linear}, {900 * ms, -0.98, Out}},
			Y:     Keys{{0, 0, Linear}, {350 * ms, -0.18, Out}, {900 * ms, 0.3, In}},
			Roll:  Keys{{0, 120, Linear}, {900 * ms, 30, Linear}},
			Scale: Keys{{0, 0, Smooth}, {250 * ms, 1, Out}, {650 * ms, 1, Smooth}, {900 * ms, 0, In}},
		},
	},
}

var scared = Animation{
	Name: "scared", Length: 2400 * ms, Still: 1000 * ms,
	Body: Body{
		Y: Const(0.32), Scale: Const(0.74), Pivot: Const(1), X: Wave{From: -0.03, To: 0.03, Cycles: 22},
		Stretch: Keys{{0, 0.98, Smooth}, {1200 * ms, 0.98, Smooth}, {1350 * ms, 0.86, Out}, {1900 * ms, 0.9, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{To: Wide}}, Y: Const(0.2),
		X: Keys{{400 * ms, -0.35, Smooth}, {550 * ms, 0.35, Out}, {1200 * ms, 0.35, Smooth}, {1350 * ms, -0.35, Out}},
	},
	Props: []Prop{
		{Kind: Line, Layer: Cut, Anchor: OnEyes, X: Const(-0.03), Y: Const(-0.46), Roll: Const(-26), Radius: Const(0.15), Width: Const(0.11)},
		{
			Kind: Drop, X: Keys{{100 * ms, 0.58, Smooth}, {2200 * ms, 0.76, In}}, Y: Keys{{100 * ms, -0.5, Smooth}, {2200 * ms, -0.1, In}},
			Radius: Const(0.25), Gap: Const(0.06),
			Scale: Keys{{100 * ms, 0, Smooth}, {450 * ms, 1, Overshoot}, {1950 * ms, 1, Smooth}, {2200 * ms, 0, In}},
		},
		{
			Kind: Ring, Count: 4, Y: Const(0.42), Radius: Sum{Each{0.98, 0.98, 1.17, 1.17}, Wave{From: 0.03, To: -0.03, Cycles: 11}},
			Roll: Each{80, 248, 87, 257}, Sweep: Each{0.09, 0.09, 0.045, 0.045}, Width: Const(0.07), Opacity: Const(0.55),
		},
	},
}

var playful = Animation{
	Name: "playful", Length: 1800 * ms, Still: 1020 * ms,
	Body: Body{
		X: Wave{From: -0.36, To: 0.36}, Y: Const(0.45), Scale: Const(0.82), Roll: Wave{From: -22, To: 22},
		Stretch: Repeat{2, Keys{{0, 0.88, Smooth}, {180 * ms, 1.08, Out}, {650 * ms, 1, Smooth}}},
	},
	Eyes: Eyes{
		Expression: looks{{150 * ms, Smile, Smooth}, {300 * ms, Neutral, Smooth}, {700 * ms, Neutral, Smooth}, {850 * ms, Smile, Smooth}, {1050 * ms, Smile, Smooth}, {1200 * ms, Neutral, Smooth}, {1650 * ms, Neutral, Smooth}},
		X:          Keys{{150 * ms, -0.2, Smooth}, {350 * ms, 0.6, Out}, {1050 * ms, 0.2, Smooth}, {1250 * ms, -0.6, Out}},
		Y:          Wave{From: -0.1, To: -0.8, Cycles: 2},
	},
	Props: []Prop{{
		Kind: Dot, Color: colors{red}, Radius: Const(0.24), Gap: Const(0.04),
		X: Keys{{0, -0.74, Linear}, {900 * ms, 0.74, Linear}},
		Y: Repeat{2, Keys{{0, -0.44, In}, {450 * ms, -1.22, Out}}},
	}},
}

var celebrate = Animation{
	Name: "celebrate", Length: 2200 * ms, Still: 850 * ms, Rest: 2100 * ms,
	Body: Body{
		Scale: Const(0.8), Pivot: Const(1),
		Y:       Keys{{350 * ms, 0.55, Smooth}, {700 * ms, -0.1, Out}, {1050 * ms, 0.55, In}, {1200 * ms, 0.55, Smooth}, {1380 * ms, 0.4, Out}, {1560 * ms, 0.55, In}},
		Stretch: Keys{{0, 1, Smooth}, {300 * ms, 0.7, Smooth}, {450 * ms, 1.25, Out}, {700 * ms, 1, Smooth}, {1030 * ms, 1.12, In}, {1130 * ms, 0.76, Out}, {1300 * ms, 1.06, Smooth}, {1620 * ms, 0.92, Smooth}, {1850 * ms, 1, Smooth}},
		Roll:    Keys{{350 * ms, 0, Smooth}, {750 * ms, 9, Smooth}, {1100 * ms, 0, Smooth}, {1400 * ms, -6, Smooth}, {1750 * ms, 0, Smooth}},
	},
	Eyes: Eyes{Expression: looks{{To: Smile}}, Y: Keys{{300 * ms, 0.2, Smooth}, {600 * ms, -0.6, Out}, {1150 * ms, 0, Smooth}}},
	Props: []Prop{{
		Kind: Line, Layer: Behind, Color: colors{gold, red, green, plum, pink}, Count: 14, Stagger: 8 * ms, Radius: Each{0.07, 0, 0.06}, Width: Each{0.11, 0.17, 0.12},
		X: Product{Each{-1.3, 1.25, -0.85, 0.9, -0.35, 0.4, -1.1, 1.05, -0.6, 0.68, -1.32, 1.3, 0.05, -1.02}, Keys{{400 * ms, 0.1, Smooth}, {800 * ms, 0.92, Out}, {2000 * ms, 1, Out}}},
		Y: Sum{
			Product{Each{-0.7, -0.85, -1.3, -1.25, -1.35, -1.3, -0.25, -0.4, -1, -0.95, 0.2, 0.1, -1.15, -0.92}, Keys{{400 * ms, 0, Smooth}, {800 * ms, 1, Out}, {2000 * ms, 1, Smooth}}},
			Keys{{750 * ms, 0, Smooth}, {2000 * ms, 1.05, In}},
		},
		Roll:  Product{Each{1, -0.7, 0.8, -1.2}, Keys{{400 * ms, 0, Smooth}, {2000 * ms, 520, Out}}},
		Scale: Keys{{400 * ms, 0, Smooth}, {600 * ms, 1, Out}, {1650 * ms, 1, Smooth}, {2000 * ms, 0, In}},
	}},
}

var wink = Animation{
	Name: "wink", Length: 2200 * ms, Still: 900 * ms, Rest: 1150 * ms,
	Body: Body{
		Pivot: Const(0.5), X: Const(-0.05), Y: Const(0.05),
		Roll:    Keys{{200 * ms, 0, Smooth}, {420 * ms, -6, Smooth}, {750 * ms, 13, Overshoot}, {1400 * ms, 12, Smooth}, {1850 * ms, 0, Smooth}},
		Stretch: Keys{{200 * ms, 1, Smooth}, {420 * ms, 1.05, Smooth}, {620 * ms, 0.93, Out}, {900 * ms, 1, Smooth}},
	},
	Eyes: Eyes{Expression: looks{{450 * ms, Neutral, Smooth}, {620 * ms, Winking, Smooth}, {1400 * ms, Winking, Smooth}, {1620 * ms, Neutral, Smooth}}},
	Props: []Prop{{
		Kind: Star, Color: colors{gold}, Radius: Const(0.26), Gap: Const(0.05), Bearing: Const(58),
		Distance: Keys{{550 * ms, 0.8, Smooth}, {1000 * ms, 1.34, Out}, {1600 * ms, 1.38, Smooth}},
		Roll:     Keys{{550 * ms, -60, Smooth}, {1600 * ms, 30, Out}},
		Scale:    Keys{{550 * ms, 0, Smooth}, {850 * ms, 1, Overshoot}, {1300 * ms, 1, Smooth}, {1600 * ms, 0, In}},
	}},
}
