//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
)

func init() {
	suites["odd"] = suite{"GIFs that were not tuned to, against resvg into ffmpeg", (*bench).odd}
	suites["wide"] = suite{"Every way to render, ranked by CPU time a pixel and frame", (*bench).wide}
}

func (b *bench) odd() error {
	gifTable()
	for _, c := range []struct {
		size    int
		options string
	}{
		{17, "--state done"}, {100, "--state done"}, {333, "--state done"}, {1500, "--state done"},
		{100, "--state done --theme dark --color orange"},
		{100, "--state done --seed agent-7"},
		{100, "--state working"}, {100, "--state idle"}, {100, "--state waiting"}, {100, "--state thinking"},
		{100, "--mood curious"},
		{100, "--timeline idle:10s,working:20s,done:30s"},
	} {
		background := "ffffff"
		if strings.Contains(c.options, "dark") {
			background = "14161a"
		}
		j := job{c.size, append(strings.Fields(c.options), "--background", background)}
		if err := b.raceGIF(fmt.Sprintf("%d px `%s`", c.size, c.options), j, 3); err != nil {
			return err
		}
	}
	return nil
}

// wide looks for outliers: paths that cost far more than their neighbours.
func (b *bench) wide() error {
	if err := os.WriteFile(b.path("star.svg"), []byte(star), 0o666); err != nil {
		return err
	}
	const doneFrames = 310
	type path struct {
		size, frames int
		out, options string
		cost         cost
	}
	var paths []path
	for _, size := range []int{100, 1500} {
		for _, p := range []path{
			{out: "x.gif"}, {out: "x.gif", options: "--quality fast"}, {out: "x.gif", options: "--quality best"},
			{out: "x.gif", options: "--background transparent"}, {out: "x.gif", options: "--outline " + b.path("star.svg")},
			{out: "x.apng"}, {out: "x.apng", options: "--quality fast"}, {out: "x.svg", options: "--animate"},
			{out: "%04d.svg"}, {out: "%04d.png"},
		} {
			p.size, p.frames = size, doneFrames
			paths = append(paths, p)
		}
	}
	for _, p := range []path{
		{out: "x.apng", options: "--quality best"}, {out: "x.png", options: "--atlas --fps 50"},
		{out: "x.webp", options: "--animate"}, {out: "x.mp4"}, {out: "x.webm"},
	} {
		p.size, p.frames = 100, doneFrames
		paths = append(paths, p)
	}
	paths = append(paths, path{size: 100, frames: 100 * doneFrames, out: "x.gif", options: "--duration 620s"})

	for i, p := range paths {
		j := job{p.size, append(strings.Fields(p.options), "--state", "done")}
		costs, err := race(3, command(b.buddy, j.args("-o", b.path(p.out))...))
		if err != nil {
			return err
		}
		paths[i].cost = costs[0]
	}
	each := func(p path) float64 { return float64(p.cost.cpu) / float64(p.frames*p.size*p.size) }
	slices.SortFunc(paths, func(p, q path) int { return cmp.Compare(each(q), each(p)) })
	table("done as", "px", "CPU ms", "ns a pixel and frame", "peak MB")
	for _, p := range paths {
		name := strings.TrimSpace(p.out + " " + strings.ReplaceAll(p.options, b.dir+"/", ""))
		row("`%s` | %d | %.0f | %.1f | %.0f", name, p.size, ms(p.cost.cpu), each(p), float64(p.cost.peak)/1e6)
	}
	return nil
}
