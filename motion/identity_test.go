package motion

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/buddy-avatar/buddy/geometry"
)

func shapeOf(id Identity) string {
	names := geometry.BodyNames()
	return names[slices.IndexFunc(names, func(name string) bool {
		body, _ := geometry.ParseBody(name)
		return body == id.Body
	})]
}

func TestSeedsSpreadEvenly(t *testing.T) {
	const seeds = 1000
	for _, trait := range []struct {
		name  string
		kinds int
		of    func(Identity) any
	}{
		{"ink", seededInks, func(id Identity) any { return id.Ink }},
		{"shape", seededBodies, func(id Identity) any { return id.Body }},
		{"phase", 10, func(id Identity) any { return int(id.Phase * 10) }},
		{"score", 16, func(id Identity) any { return id.Score >> 60 }},
		{"ink and shape", seededInks * seededBodies, func(id Identity) any { return [2]any{id.Ink, id.Body} }},
	} {
		counts := map[any]int{}
		for i := range seeds {
			counts[trait.of(Identify(fmt.Sprint("agent-", i+1)))]++
		}
		chiSquare := float64(-seeds)
		for _, n := range counts {
			chiSquare += float64(n*n*trait.kinds) / seeds
		}
		// Three standard deviations above what fair dice give.
		freedom := float64(trait.kinds - 1)
		if limit := freedom + 3*math.Sqrt(2*freedom); chiSquare > limit || len(counts) > trait.kinds {
			t.Errorf("%s: χ² is %.1f over %d kinds, want at most %.1f over %d", trait.name, chiSquare, len(counts), limit, trait.kinds)
		}
	}
}

// choreography sums up a loop: where the left eye is near its end, then the number
// of ribbons in the still pose, and the first one's hue and head.
func choreography(m Motion) string {
	eye, ribbons := m.Pose(m.Length() * 7 / 8).Figure.Eyes[0].Centre, m.Pose(seconds(m.poster())).Ribbons
	head := ribbons[0].Nodes[len(ribbons[0].Nodes)-1].Point
	return fmt.Sprintf("%.3f %d %.0f° %.3f", eye, len(ribbons), ribbons[0].Hue, head)
}

// People know their agents by these faces. A failure here is a fault in the
// code: the table is never to be brought up to date.
func TestASeedKeepsItsFaceInEveryRelease(t *testing.T) {
	for _, want := range []pinnedFace{
		{"", "#ff6700", "arch", 0x27ae41e4649b934d, 42133,
			"{0.024 -0.066} 4 265° {-0.623 -0.532}", "{-0.130 0.269} 9 213° {-0.999 0.128}"},
		{"agent-1", "#5b5bd6", "egg", 0x2ba7e8951c1e835b, 58380,
			"{0.054 -0.145} 5 123° {-0.378 -0.335}", "{0.004 0.016} 9 147° {0.664 0.360}"},
		{"agent-2", "#ff263c", "egg", 0xf9d224ba8544d38b, 65455,
			"{0.090 -0.078} 3 295° {-0.170 -0.626}", "{-0.177 0.301} 9 269° {-0.704 -0.337}"},
		{"agent-3", "#00bca6", "tablet", 0x67eb5d71bf600527, 54020,
			"{0.051 -0.085} 4 194° {-0.845 -0.255}", "{-0.198 0.243} 9 361° {-0.177 -0.520}"},
		{"Agent-3", "#ff6700", "gem", 0x3cd32d625d1a4a07, 49822,
			"{0.053 -0.127} 3 198° {-0.585 -0.217}", "{-0.037 -0.012} 9 143° {0.883 0.401}"},
		{"agent-1000", "#7a8f2a", "pebble", 0x7356aebc21e62ac3, 31039,
			"{0.051 -0.138} 5 80° {-0.275 -0.238}", "{-0.582 -0.069} 9 191° {0.449 0.087}"},
		{"reviewer", "#00a9e0", "leaf", 0x578c61740f30076f, 52675,
			"{0.066 -0.089} 4 315° {-0.747 -0.391}", "{-0.665 -0.058} 9 198° {-0.690 -0.765}"},
		{"小助手", "#5b5bd6", "tablet", 0x63a5f0724a00653b, 61061,
			"{0.048 -0.124} 4 222° {-0.193 -0.323}", "{-0.655 -0.064} 9 58° {-0.113 -0.323}"},
	} {
		id := Identify(want.seed)
		a := newAvatar(t, Options{Score: id.Score})
		got := pinnedFace{
			want.seed, fmt.Sprintf("#%02x%02x%02x", id.Ink.R, id.Ink.G, id.Ink.B), shapeOf(id), id.Score, id.Phase * (1 << 16),
			choreography(a.Play(Working)), choreography(a.Play(Done)),
		}
		if got != want {
			t.Errorf("a face has changed\n got %#v\nwant %#v", got, want)
		}
	}
}

type pinnedFace struct {
	seed, ink, shape string
	score            uint64
	phase            float64 // in 65536ths
	working, done    string
}
