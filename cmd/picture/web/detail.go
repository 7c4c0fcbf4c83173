package web

import "github.com/buddy-avatar/buddy/motion"

// framePoints estimates the work in one frame of a character's acts, as points to
// place. A logo may have a hundred times as many as a built-in shape, whose work is
// bounded by the other limits.
func framePoints(o motion.Options, acts ...motion.Act) (points int) {
	library := o.Library
	if library == nil { // there is no character
		return 0
	}
	for _, act := range acts {
		if own, ok := library.StandIn(act).(*motion.Animation); ok {
			points = max(points, cuts(own)*pointsPerCutPixel*o.Side())
		}
	}
	o.Library = nil
	a, _ := motion.NewAvatar(o) // the options have been resolved
	for _, shape := range a.Play(motion.Idle).Still().Scene(0).Shapes {
		for _, ring := range shape.Polygon {
			points += len(ring)
		}
	}
	return points
}

// pointsPerCutPixel was measured on overlapping spirals, at sides of 64 and 256.
const pointsPerCutPixel = 3

// cuts returns how often a frame may cut one prop out of another shape.
func cuts(n *motion.Animation) (total int) {
	beneath := 1 // the body
	for _, prop := range n.Props {
		for range max(prop.Count, 1) {
			if prop.Gap != nil || prop.Layer == motion.Cut {
				total += beneath
			}
			beneath++
		}
	}
	return total
}
