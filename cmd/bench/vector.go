//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"os"
	"strings"
)

func init() {
	suites["vector"] = suite{"Animated SVG and Lottie, against our own GIF", (*bench).vector}
}

func (b *bench) vector() error {
	character, err := b.manyColouredCharacter()
	if err != nil {
		return err
	}
	table("", "px", "GIF CPU ms", "SVG CPU ms", "ratio", "Lottie CPU ms", "ratio", "GIF kB", "SVG kB gzipped", "Lottie kB gzipped", "TGS kB")
	for _, j := range []job{
		{256, []string{"--state", "done"}}, {256, []string{"--state", "working"}}, {256, []string{"--state", "idle"}},
		{256, []string{"--state", "done", "--seed", "agent-7"}}, {256, []string{"--mood", "celebrate"}},
		{256, []string{"--state", "working", "--character", character}}, {256, []string{"--state", "done", "--character", character}},
		{64, []string{"--state", "done"}}, {64, []string{"--state", "working"}},
	} {
		gif, svg, lottie, tgs := b.path("v.gif"), b.path("v.svg"), b.path("v.json"), b.path("v.tgs")
		costs, err := race(7,
			command(b.buddy, j.args("-o", gif)...), command(b.buddy, j.args("--animate", "-o", svg)...), command(b.buddy, j.args("-o", lottie)...))
		if err != nil {
			return err
		}
		if _, err := command(b.buddy, append([]string{"render", "-o", tgs}, j.options...)...)(); err != nil {
			return err
		}
		name := strings.NewReplacer("--state ", "", "--", "", "character "+character, "as a logo of 40 colours").Replace(strings.Join(j.options, " "))
		row("%s | %d | %.0f | %.0f | **%.2fx** | %.0f | **%.2fx** | %.0f | %.0f | %.0f | %.0f", name, j.size,
			ms(costs[0].cpu), ms(costs[1].cpu), ratio(costs[1].cpu, costs[0].cpu), ms(costs[2].cpu), ratio(costs[2].cpu, costs[0].cpu),
			kB(gif), gzippedKB(svg), gzippedKB(lottie), kB(tgs))
	}
	return nil
}

// manyColouredCharacter writes a character whose logo is a tile under a ring of
// petals, and returns its path.
func (b *bench) manyColouredCharacter() (string, error) {
	const petals = 39
	logo := `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100"><radialGradient id="g"><stop stop-color="#fd0"/>` +
		`<stop offset="1" stop-color="#f50"/></radialGradient><rect x="-48" y="-48" width="96" height="96" rx="30" fill="url(#g)"/>`
	var ring strings.Builder
	for i := range petals {
		turn := float64(i) / petals
		fmt.Fprintf(&ring, `<ellipse cx="38" rx="7" ry="2.5" transform="rotate(%.1f)" fill="rgb(%.0f,40,%.0f)"/>`, 360*turn, 255*turn, 255*math.Sqrt(1-turn))
	}
	if err := os.WriteFile(b.path("petals.svg"), []byte(logo+ring.String()+"</svg>"), 0o600); err != nil {
		return "", err
	}
	return b.path("petals.yaml"), os.WriteFile(b.path("petals.yaml"), []byte("version: 1\noutline: petals.svg\nfill: original\n"), 0o600)
}

// gzippedKB returns the size of a file as a web server would send it.
func gzippedKB(path string) float64 {
	text, _ := os.ReadFile(path) // it has just been written
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(text)
	w.Close()
	return float64(packed.Len()) / 1000
}
