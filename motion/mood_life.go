package motion

// The moods of coming, going and resting.

var sleeping = Animation{
	Name: "sleeping", Length: 3600 * ms, Still: 1850 * ms,
	Body: Body{X: Const(-0.2), Y: Const(0.2), Scale: Const(0.92), Stretch: Wave{From: 0.76, To: 0.87}, Roll: Wave{From: -5, To: -2}, Pivot: Const(1)},
	Eyes: Eyes{Expression: looks{{To: Shut}}, Y: Wave{From: 0.35, To: 0.1}},
	Props: []Prop{{
		Kind: Zed, Count: 3, Stagger: 1200 * ms, Radius: Const(0.19), Width: Const(0.1), Gap: Const(0.05),
		X:     Sum{Keys{{0, 0.1, Linear}, {3600 * ms, 1.4, Linear}}, Wave{From: -0.04, To: 0.04, Cycles: 2}},
		Y:     Keys{{0, -0.36, Linear}, {3600 * ms, -1.36, Linear}},
		Scale: Keys{{0, 0, Smooth}, {600 * ms, 0.6, Out}, {3100 * ms, 1.15, Linear}, {3600 * ms, 0, In}},
		Roll:  Wave{From: -14, To: 8},
	}},
}

var waking = Animation{
	Name: "waking", Length: 4200 * ms, Still: 1350 * ms, Rest: 3400 * ms,
	Body: Body{
		X: Const(-0.2), Y: Const(0.4), Scale: Const(0.86), Pivot: Const(1),
		Stretch: Keys{{300 * ms, 0.78, Smooth}, {600 * ms, 0.68, Smooth}, {1150 * ms, 1.26, Out}, {1500 * ms, 1.3, Smooth}, {2300 * ms, 1, Spring}, {3700 * ms, 1, Smooth}},
		Roll:    Keys{{600 * ms, 0, Smooth}, {1150 * ms, -8, Smooth}, {1500 * ms, -5, Smooth}, {1800 * ms, 0, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{1650 * ms, Shut, Smooth}, {1950 * ms, Neutral, Smooth}, {3700 * ms, Neutral, Smooth}},
		Right:      Eye{Expression: looks{{1000 * ms, Shut, Smooth}, {1300 * ms, Neutral, Smooth}, {3700 * ms, Neutral, Smooth}}},
		X:          Keys{{2700 * ms, 0, Smooth}, {3000 * ms, 0.45, Smooth}, {3700 * ms, 0.45, Smooth}},
		Y:          Keys{{600 * ms, 0.3, Smooth}, {1150 * ms, -0.5, Smooth}, {1800 * ms, 0, Smooth}, {3700 * ms, -0.3, Smooth}},
		Blinks:     times{2100 * ms, 2450 * ms},
	},
	Props: []Prop{
		{
			Kind: Dot, Layer: Behind, Color: colors{gold}, Radius: Const(0.27),
			X: Keys{{300 * ms, 0.1, In}, {1200 * ms, 0.88, Out}, {3700 * ms, 0.88, Smooth}},
			Y: Keys{{300 * ms, 0.45, In}, {1200 * ms, -0.88, Out}, {3700 * ms, -0.88, Smooth}},
		},
		{
			Kind: Line, Layer: Behind, Color: colors{gold}, Count: 8, X: Const(0.88), Y: Const(-0.88), Radius: Const(0.05), Width: Const(0.09),
			Bearing:  Sum{Each{0, 45, 90, 135, 180, 225, 270, 315}, Keys{{1000 * ms, 0, Linear}, {4200 * ms, 60, Linear}}},
			Roll:     Sum{Each{90, 135, 180, 225}, Keys{{1000 * ms, 0, Linear}, {4200 * ms, 60, Linear}}},
			Distance: Const(0.47), Scale: Keys{{1000 * ms, 0, Smooth}, {1300 * ms, 1, Overshoot}, {3550 * ms, 1, Smooth}, {3750 * ms, 0, In}},
		},
	},
}

var idling = Animation{
	Name: "idle", Length: 6000 * ms, Still: 200 * ms,
	Body: Body{
		Stretch: Wave{From: 0.975, To: 1.03, Cycles: 2}, Pivot: Const(1),
		Roll: Keys{{1300 * ms, 0, Smooth}, {1900 * ms, -3, Smooth}, {2900 * ms, -3, Smooth}, {3600 * ms, 3, Smooth}, {4500 * ms, 3, Smooth}, {5100 * ms, 0, Smooth}},
	},
	Eyes: Eyes{
		X:      Keys{{1200 * ms, 0, Smooth}, {1500 * ms, -0.7, Out}, {2800 * ms, -0.7, Smooth}, {3200 * ms, 0.7, Smooth}, {4400 * ms, 0.7, Smooth}, {4750 * ms, 0, Smooth}},
		Y:      Keys{{2800 * ms, 0, Smooth}, {3200 * ms, -0.4, Smooth}, {4400 * ms, -0.4, Smooth}, {4750 * ms, 0, Smooth}},
		Blinks: times{600 * ms, 4420 * ms},
	},
}

var drowsy = Animation{
	Name: "drowsy", Length: 4000 * ms, Still: 1900 * ms, Rest: 1900 * ms,
	Body: Body{
		X: Const(-0.12), Y: Const(0.12), Scale: Const(0.92), Pivot: Const(1),
		Roll:    Keys{{0, 0, Smooth}, {900 * ms, 11, Smooth}, {1200 * ms, 7, Smooth}, {2500 * ms, 27, Smooth}, {2700 * ms, 31, In}, {3600 * ms, 0, Spring}},
		Stretch: Keys{{0, 0.98, Smooth}, {2700 * ms, 0.86, Smooth}, {2850 * ms, 1.14, Out}, {3400 * ms, 1, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{0, Neutral, Smooth}, {800 * ms, Flat, Smooth}, {1900 * ms, Flat, Smooth}, {2300 * ms, Shut, Smooth}, {2700 * ms, Shut, Smooth}, {2820 * ms, Wide, Out}, {3100 * ms, Wide, Smooth}, {3400 * ms, Neutral, Smooth}},
		Open:       Keys{{0, 0.55, Smooth}, {800 * ms, 1, Smooth}, {1900 * ms, 0.7, Smooth}, {2300 * ms, 1, Smooth}, {3400 * ms, 1, Smooth}},
		Y:          Keys{{0, 0.1, Smooth}, {2700 * ms, 0.8, Smooth}, {2850 * ms, -0.2, Out}},
	},
	Props: []Prop{{
		Kind: Ring, Count: 3, Stagger: 250 * ms, X: Each{-0.75, -1.05, -0.7}, Y: Sum{Each{-0.72, -0.92, -1.15}, Wave{From: 0.06, To: -0.04}},
		Radius: Each{0.07, 0.11, 0.15}, Width: Const(0.07),
		Scale: Keys{{700 * ms, 0, Smooth}, {1200 * ms, 1, Overshoot}, {2300 * ms, 1.1, Smooth}, {2450 * ms, 0, Anticipate}},
	}},
}

var spawning = Animation{
	Name: "spawning", Length: 2600 * ms, Still: 960 * ms, Rest: 2200 * ms,
	Body: Body{
		Scale:   Keys{{0, 0.1, In}, {200 * ms, 0.22, Out}, {400 * ms, 0.12, Smooth}, {750 * ms, 0.72, Overshoot}, {1050 * ms, 0.72, Smooth}, {1500 * ms, 1, Overshoot}, {2400 * ms, 1, Smooth}},
		Stretch: Keys{{400 * ms, 1, Smooth}, {560 * ms, 1.22, Smooth}, {760 * ms, 0.88, Smooth}, {1300 * ms, 1, Spring}},
	},
	Eyes: Eyes{Size: Keys{{720 * ms, 0, Smooth}, {960 * ms, 1.15, Overshoot}, {1500 * ms, 1, Smooth}, {2400 * ms, 1, Smooth}}, Blinks: times{1700 * ms}},
	Props: []Prop{
		{
			Kind: Ring, Layer: Behind, Radius: Keys{{400 * ms, 0.4, Smooth}, {900 * ms, 1.38, Out}},
			Width:   Keys{{500 * ms, 0.14, Smooth}, {900 * ms, 0.05, Smooth}},
			Opacity: Keys{{400 * ms, 0, Smooth}, {500 * ms, 0.45, Out}, {900 * ms, 0, In}},
		},
		{
			Kind: Line, Layer: Behind, Count: 12, Bearing: Each{0, 30, 60, 90, 120, 150, 180, 210, 240, 270, 300, 330}, Roll: Each{90, 120, 150, 180, 210, 240},
			Radius:   Each{0.13, 0},
			Distance: Product{Each{1, 0.92}, Keys{{480 * ms, 0.3, Smooth}, {900 * ms, 1.16, Out}, {1400 * ms, 1.36, Linear}}},
			Scale:    Keys{{480 * ms, 0, Smooth}, {700 * ms, 1, Out}, {1000 * ms, 1, Smooth}, {1400 * ms, 0, In}},
		},
	},
}

var poweringDown = Animation{
	Name: "poweringDown", Length: 3600 * ms, Still: 1500 * ms, Rest: 2800 * ms,
	Body: Body{
		Scale:   Keys{{400 * ms, 0.95, Out}, {1600 * ms, 0.74, Smooth}, {2400 * ms, 0.13, Anticipate}, {3380 * ms, 0.13, Smooth}},
		Y:       Keys{{400 * ms, 0.1, Out}, {1600 * ms, 0.45, Smooth}, {2400 * ms, 0.95, Anticipate}, {3380 * ms, 0.95, Smooth}},
		Stretch: Keys{{400 * ms, 1, Smooth}, {1600 * ms, 0.68, Smooth}, {2000 * ms, 0.7, Smooth}, {2400 * ms, 1, Smooth}},
		Pivot:   Const(1), Opacity: Keys{{800 * ms, 1, Smooth}, {2400 * ms, 0.55, Smooth}, {3380 * ms, 0.55, Smooth}},
	},
	Eyes: Eyes{
		Expression: looks{{500 * ms, Neutral, Smooth}, {1100 * ms, Flat, Smooth}, {3380 * ms, Flat, Smooth}},
		Size:       Keys{{1700 * ms, 1, Smooth}, {2100 * ms, 0, Smooth}, {3380 * ms, 0, Smooth}},
	},
	Props: []Prop{
		{Kind: Ring, Y: Const(-0.72), Radius: Const(0.36), Sweep: Const(0.76), Roll: Const(43), Gap: Const(0.07), Scale: powerSign, Opacity: powerLight},
		{Kind: Line, Y: Const(-0.98), Roll: Const(90), Radius: Const(0.2), Scale: powerSign, Opacity: powerLight},
	},
}

var (
	powerSign  = Keys{{1000 * ms, 0, Smooth}, {1400 * ms, 1, Overshoot}, {3200 * ms, 1, Smooth}, {3380 * ms, 0, In}}
	powerLight = Keys{{2000 * ms, 1, Smooth}, {2700 * ms, 0.35, Smooth}, {3400 * ms, 0.35, Smooth}}
)

var offline = Animation{
	Name: "offline", Length: 4000 * ms,
	Body: Body{Scale: Const(0.92), Opacity: Const(0)},
	Eyes: Eyes{Expression: looks{{To: Shut}}, Size: Const(0)},
	Props: []Prop{
		{Kind: Outline, Anchor: OnBody, Opacity: standby},
		{Kind: Line, Anchor: OnEyes, Radius: Const(0.14), Opacity: standby},
		{Kind: Ring, X: Const(0.8), Y: Const(0.8), Radius: Const(0.33), Width: Const(0.11), Gap: Const(0.1), Opacity: standby},
		{Kind: Dot, Layer: Cut, X: Const(0.8), Y: Const(0.8), Radius: Const(0.25)},
		{Kind: Line, X: Const(0.8), Y: Const(0.8), Roll: Const(-45), Radius: Const(0.22), Width: Const(0.11), Opacity: standby},
	},
}

var standby = Wave{From: 0.8, To: 0.5}

var bouncing = Animation{
	Name: "bouncing", Length: 900 * ms, Still: 670 * ms,
	Body: Body{
		Scale: Const(0.74), Pivot: Const(1),
		Y:       Keys{{90 * ms, 0.52, Smooth}, {450 * ms, -0.62, Out}, {810 * ms, 0.52, In}},
		Stretch: Keys{{0, 0.62, Out}, {130 * ms, 1.22, Smooth}, {450 * ms, 0.96, Smooth}, {810 * ms, 1.2, In}},
	},
	Eyes: Eyes{Y: Wave{From: 0, To: -0.5, Phase: 0.2}, Open: Keys{{0, 0.5, Out}, {130 * ms, 1, Smooth}, {810 * ms, 1, Smooth}}},
	Props: []Prop{{
		Kind: Dot, Layer: Behind, Y: Const(1.29), Aspect: Const(0.17), Radius: Wave{From: 0.85, To: 0.42}, Opacity: Wave{From: 0.4, To: 0.22},
	}},
}

var dragging = Animation{
	Name: "dragging", Length: 2400 * ms, Still: 620 * ms,
	Body: Body{
		X: Wave{From: -0.5, To: 0.3}, Y: Const(-0.2), Scale: Const(0.8), Pivot: Const(-1),
		Stretch: Wave{From: 1.24, To: 1.34, Cycles: 2}, Roll: Wave{From: -19, To: 19, Phase: 0.2},
	},
	Eyes: Eyes{Expression: looks{{To: Wide}}, Size: Const(0.8), X: Wave{From: -0.4, To: 0.4, Phase: 0.25}, Y: Const(0.35), Open: Const(0.8)},
	Props: []Prop{
		{Kind: Pointer, X: Wave{From: 0.02, To: 0.82}, Y: Const(-0.82), Roll: Const(-38), Radius: Const(0.46), Width: Const(0.08), Gap: Const(0.08)},
		{
			Kind: Line, Layer: Behind, Count: 4, Y: Each{-0.2, 0.2}, Radius: Each{0.16, 0.11}, Width: Const(0.08), Opacity: Const(0.5),
			X:     Each{-1.05, -1.25, 1.05, 1.25},
			Scale: Product{Each{1, 1, -1, -1}, Wave{From: -1.2, To: 1.2, Phase: 0.25}},
		},
	},
}

var humming = Animation{
	Name: "humming", Length: 3000 * ms, Still: 2250 * ms,
	Body: Body{
		X: Const(-0.4), Y: Const(0.4), Scale: Const(0.86), Pivot: Const(1),
		Roll: Wave{From: -9, To: 7, Cycles: 2}, Stretch: Wave{From: 1.03, To: 0.95, Cycles: 4},
	},
	Eyes: Eyes{Expression: looks{{To: Shut}}, X: Wave{From: -0.1, To: 0.35, Cycles: 2}, Y: Const(-0.45)},
	Props: []Prop{
		{Kind: Dot, Layer: Cut, Anchor: OnLeftEye, X: Const(0.4), Y: Const(0.48), Radius: Wave{From: 0.08, To: 0.12, Cycles: 4}},
		{
			Kind: Note, Count: 2, Stagger: 1500 * ms, Radius: Const(0.35), Width: Const(0.1), Gap: Const(0.06),
			X:     Keys{{0, 0.72, Linear}, {1100 * ms, 1.1, Out}, {3000 * ms, 0.15, In}},
			Y:     Keys{{0, 0.62, Linear}, {1800 * ms, -0.62, Linear}, {3000 * ms, -1.12, Out}},
			Roll:  Wave{From: -14, To: 14, Cycles: 2},
			Scale: Keys{{0, 0, Smooth}, {600 * ms, 1, Overshoot}, {2600 * ms, 1, Smooth}, {3000 * ms, 0, In}},
		},
	},
}
