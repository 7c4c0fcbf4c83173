//go:build !svgonly

package picture

import (
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/motion"
)

// A petRow is one of a Codex pet's motions, and how long Codex shows each frame.
// The moods would blur into noise in so few frames, so these are made for them.
type petRow struct {
	motion.Animation
	delays []time.Duration
}

const ms = time.Millisecond

// newPetRow returns a row of evenly timed frames, but for a longer last one.
func newPetRow(name string, frames int, each, last time.Duration, a motion.Animation) petRow {
	a.Name, a.Length = name, time.Duration(frames-1)*each+last
	return petRow{a, append(slices.Repeat([]time.Duration{each}, frames-1), last)}
}

// perFrame returns the track that has a value in each frame of a row.
func perFrame(each time.Duration, values ...float64) motion.Keys {
	keys := make(motion.Keys, len(values))
	for i, v := range values {
		keys[i] = motion.Key[float64]{At: time.Duration(i) * each, To: v}
	}
	return keys
}

func eyes(e motion.Expression) []motion.Key[motion.Expression] {
	return []motion.Key[motion.Expression]{{To: e}}
}

// petRows returns the rows in the order that Codex expects.
func petRows() []petRow {
	type c = motion.Const
	const size = c(0.9) // the same in every row, so that it does not jump between them

	// Codex plays idle six times slower than this, and its first frame is the still.
	idle := petRow{motion.Animation{
		Name: "idle", Length: 1100 * ms,
		Body: motion.Body{Scale: size, Y: c(0.3), Pivot: c(1), Stretch: motion.Wave{From: 1, To: 0.95}},
		Eyes: motion.Eyes{X: motion.Keys{{At: 280 * ms}, {At: 390 * ms, To: -0.5}, {At: 500 * ms, To: -0.55}, {At: 640 * ms, To: 0.4}, {At: 780 * ms, To: 0.1}}},
	}, []time.Duration{280 * ms, 110 * ms, 110 * ms, 140 * ms, 140 * ms, 320 * ms}}

	running := func(name string, way float64) petRow {
		stride := func(values ...float64) motion.Keys { return perFrame(120*ms, slices.Repeat(values, 2)...) }
		return newPetRow(name, 8, 120*ms, 220*ms, motion.Animation{
			Body: motion.Body{
				Scale: size, Pivot: c(1), X: c(-0.05 * way), Y: stride(0.2, 0, 0.14, 0.3),
				Stretch: stride(1.06, 1.02, 1, 0.86), Roll: motion.Product{c(way), stride(15, 10, 6, 11)},
			},
			Eyes: motion.Eyes{X: c(0.7 * way)},
			Props: []motion.Prop{{ // lines of speed
				Kind: motion.Line, Layer: motion.Behind, Count: 3, Width: c(0.09), Y: motion.Each{-0.2, 0.3, 0.8},
				X:      motion.Product{c(-way), motion.Sum{motion.Each{1.05, 1.12, 1.08}, stride(0, 0.06, 0.12, 0.18)}},
				Radius: motion.Product{motion.Each{0.16, 0.11, 0.15}, stride(1, 1, 0.8, 0.5)},
			}},
		})
	}

	return []petRow{
		idle, running("running-right", 1), running("running-left", -1),
		newPetRow("waving", 4, 140*ms, 280*ms, motion.Animation{
			Body: motion.Body{Scale: size, X: c(-0.1), Y: c(0.3), Pivot: c(1), Roll: perFrame(140*ms, -2, -8, -3, -8)},
			Eyes: motion.Eyes{Expression: eyes(motion.Smile)},
			Props: []motion.Prop{{ // an arm
				Kind: motion.Line, Radius: c(0.17), Width: c(0.3), Gap: c(0.06), X: c(0.62), Y: c(0.2), Distance: c(0.55),
				Bearing: perFrame(140*ms, 62, 18, 52, 22), Roll: perFrame(140*ms, -28, -72, -38, -68),
			}},
		}),
		newPetRow("jumping", 5, 140*ms, 280*ms, motion.Animation{
			Body: motion.Body{
				Scale: size, Pivot: c(1), Y: perFrame(140*ms, 0.3, -0.05, -0.55, -0.1, 0.3), Stretch: perFrame(140*ms, 0.74, 1.16, 0.98, 1.1, 0.9),
			},
			Eyes: motion.Eyes{Expression: eyes(motion.Smile), Y: perFrame(140*ms, 0.2, -0.5, -0.3, 0.3, 0)},
		}),
		newPetRow("failed", 8, 140*ms, 240*ms, motion.Animation{
			Body: motion.Body{
				Scale: size, Y: c(0.3), Pivot: c(1), X: perFrame(140*ms, 0, -0.14, 0.12, -0.07, 0, 0, 0, 0),
				Stretch: perFrame(140*ms, 1.08, 1.02, 1, 0.96, 0.88, 0.8, 0.84, 0.82), Roll: perFrame(140*ms, 0, -4, 4, -2, 5, 11, 9, 10),
			},
			Eyes:  motion.Eyes{Expression: eyes(motion.Smile), Size: c(0)},
			Props: []motion.Prop{{Kind: motion.Cross, Layer: motion.Cut, Anchor: motion.OnEyes, Radius: c(0.21), Width: c(0.135)}},
		}),
		newPetRow("waiting", 6, 150*ms, 260*ms, motion.Animation{
			Body: motion.Body{Scale: size, Y: c(0.3), Pivot: c(1), Roll: perFrame(150*ms, -3, -8, -12, -13, -10, -6)},
			Eyes: motion.Eyes{Expression: eyes(motion.Wide), X: c(0.2), Y: c(-0.2)},
			Props: []motion.Prop{{
				Kind: motion.Question, Radius: c(0.42), Width: c(0.17), Gap: c(0.07), X: c(0.95),
				Y: perFrame(150*ms, -0.74, -0.86, -0.92, -0.86, -0.76, -0.7), Roll: perFrame(150*ms, 0, 6, 14, 16, 10, 4),
			}},
		}),
		newPetRow("running", 6, 120*ms, 220*ms, motion.Animation{ // busy with a task, on the spot
			Body: motion.Body{Scale: size, Y: c(0.3), Pivot: c(1), Stretch: perFrame(120*ms, 1.02, 0.94, 0.97, 1.02, 0.94, 0.98)},
			Eyes: motion.Eyes{
				Left: motion.Eye{Angle: c(78)}, Right: motion.Eye{Angle: c(102)}, Open: c(0.8), Y: c(0.45),
				X: perFrame(120*ms, -0.4, -0.15, 0.15, 0.4, 0.15, -0.15),
			},
			Props: []motion.Prop{{ // three dots, as of someone typing
				Kind: motion.Dot, Count: 3, Stagger: 240 * ms, Radius: motion.Wave{From: 0.1, To: 0.16}, Gap: c(0.05),
				X: motion.Each{-0.44, 0, 0.44}, Y: motion.Wave{From: -0.92, To: -1.16},
			}},
		}),
		newPetRow("review", 6, 150*ms, 280*ms, motion.Animation{
			Body: motion.Body{Scale: size, Y: c(0.3), Pivot: c(1), Roll: perFrame(150*ms, -5, -2, 2, 5, 2, -2)},
			Eyes: motion.Eyes{X: perFrame(150*ms, -0.6, -0.2, 0.2, 0.6, 0.2, -0.2), Y: c(-0.25)},
			Props: []motion.Prop{
				{Kind: motion.Dot, Layer: motion.Cut, X: perFrame(150*ms, -0.7, -0.25, 0.25, 0.7, 0.25, -0.25), Y: c(0.88), Radius: c(0.3)},
				{Kind: motion.Lens, X: perFrame(150*ms, -0.7, -0.25, 0.25, 0.7, 0.25, -0.25), Y: c(0.88), Radius: c(0.3), Width: c(0.12), Gap: c(0.06)},
			},
		}),
	}
}
