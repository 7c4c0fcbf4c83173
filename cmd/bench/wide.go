//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func init() {
	suites["odd"] = suite{"GIFs of odd sizes, other states and long loops, against resvg into ffmpeg", (*bench).odd}
	suites["wide"] = suite{"Every way to render, ranked by CPU time a pixel and frame", (*bench).wide}
}

func (b *bench) odd() error {
	if err := b.gifTable(); err != nil {
		return err
	}
	for _, c := range []struct {
		size    int
		options string
	}{
		{8, "--state done"}, {17, "--state done"}, {47, "--state done"}, {100, "--state done"},
		{181, "--state done"}, {333, "--state done"}, {700, "--state done"}, {1500, "--state done"},
		{100, "--state done --theme dark --color orange"},
		{100, "--state done --seed agent-7"},
		{41, "--state working"}, {100, "--state working"}, {100, "--state idle"}, {100, "--state waiting"}, {100, "--state thinking"},
		{100, "--mood curious"},
		{100, "--timeline idle:10s,working:20s,done:30s"},
		{24, "--timeline done:60s"}, {150, "--timeline done:60s --seed agent-12"},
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

// A way is one way to make pictures.
type way struct {
	name   string
	pixels int // over all frames
	run    contender
	cost   cost
}

const doneFrames = 310

// wide looks for outliers: ways that cost far more than their neighbours.
func (b *bench) wide() error {
	var ways []way
	for _, list := range []func() ([]way, error){b.formatWays, b.sheetWays, b.manifestWays} {
		more, err := list()
		if err != nil {
			return err
		}
		ways = append(ways, more...)
	}
	for i, w := range ways {
		costs, err := race(3, w.run)
		if err != nil {
			return err
		}
		ways[i].cost = costs[0]
	}
	each := func(w way) float64 { return float64(w.cost.cpu) / float64(w.pixels) }
	slices.SortFunc(ways, func(v, w way) int { return cmp.Compare(each(w), each(v)) })
	table("Job", "CPU ms", "ns a pixel and frame", "peak MB")
	for _, w := range ways {
		row("%s | %.0f | %.1f | %.0f", w.name, ms(w.cost.cpu), each(w), float64(w.cost.peak)/1e6)
	}
	return nil
}

// render returns the contender that runs buddy render in the scratch folder,
// given a file's name and then options.
func (b *bench) render(line string) contender {
	return func() (cost, error) {
		cmd := exec.Command(b.buddy, strings.Fields("render -o "+line)...)
		cmd.Dir = b.dir
		return measure(cmd)
	}
}

func (b *bench) formatWays() (ways []way, _ error) {
	for name, text := range map[string]string{"star.svg": star, "gear-200.svg": gear(200), "gear-2000.svg": gear(2000), "gear-19000.svg": gear(19000)} {
		if err := os.WriteFile(b.path(name), []byte(text), 0o666); err != nil {
			return nil, err
		}
	}
	done := func(size, frames int, lines ...string) {
		for _, line := range lines {
			ways = append(ways, way{name: fmt.Sprintf("%d px `%s`", size, line), pixels: frames * size * size, run: b.render(fmt.Sprint(line, " --state done --size ", size))})
		}
	}
	for _, size := range []int{100, 1500} {
		done(size, doneFrames, "x.gif", "x.gif --quality fast", "x.gif --quality best", "x.gif --background transparent", "x.gif --theme dark",
			"x.gif --outline star.svg", "x.apng", "x.apng --quality fast", "x.svg --animate", "%04d.svg", "%04d.png")
	}
	done(100, doneFrames, "x.apng --quality best", "x.apng --background 14161a", "x.png --atlas --fps 50", "x.webp --animate", "x.mp4", "x.webm",
		"x.gif --outline gear-200.svg", "x.gif --outline gear-2000.svg", "x.gif --outline gear-19000.svg",
		"x.svg --animate --outline gear-200.svg", "x.svg --animate --outline gear-2000.svg")
	done(100, 100*doneFrames, "x.gif --duration 620s")

	const round, roundFrames = "idle:1s,working:2s,waiting:1s,done:2s", 300
	for _, c := range []struct {
		rounds int
		line   string
	}{{10, "x.gif"}, {100, "x.gif"}, {3, "x.svg --animate"}, {30, "x.svg --animate"}} {
		ways = append(ways, way{
			name:   fmt.Sprintf("100 px `%s`, a timeline of %d steps", c.line, 4*c.rounds),
			pixels: c.rounds * roundFrames * 100 * 100,
			run:    b.render(c.line + " --size 100 --timeline " + round + strings.Repeat(","+round, c.rounds-1)),
		})
	}
	return ways, nil
}

// gear returns an outline of so many points, twenty to a tooth.
func gear(points int) string {
	var list []byte
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(points))
		radius := 45 + 400/float64(points)*math.Sin(2*math.Pi*float64(i)/20)
		list = fmt.Appendf(list, "%.4f,%.4f ", 50+radius*cos, 50+radius*sin)
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><polygon points="%s"/></svg>`, list)
}

func (b *bench) sheetWays() (ways []way, _ error) {
	add := func(sheet string, moves bool) error {
		still := "sheet.png --sheet " + sheet
		if _, err := b.render(still)(); err != nil {
			return err
		}
		data, err := os.ReadFile(b.path("sheet.png"))
		if err != nil {
			return err
		}
		canvas, err := png.DecodeConfig(bytes.NewReader(data))
		line, pixels := still, canvas.Width*canvas.Height
		if moves {
			line, pixels = "sheet.gif --duration 6.2s --sheet "+sheet, pixels*doneFrames
		}
		ways = append(ways, way{name: fmt.Sprintf("%d×%d `%s`", canvas.Width, canvas.Height, line), pixels: pixels, run: b.render(line)})
		return err
	}
	var errs []error
	for _, sheet := range []string{"faces", "faces --size 640", "filmstrip"} {
		errs = append(errs, add(sheet, false))
	}
	for _, sheet := range []string{"states", "states --theme dark", "states --size 640", "sizes", "colors", "shapes", "moods", "seeds", "sidebar"} {
		errs = append(errs, add(sheet, true))
	}
	return ways, cmp.Or(errs...)
}

// manifestWays draws seeded stills of every state, and checks a second copy of them.
func (b *bench) manifestWays() (ways []way, _ error) {
	const size = 100
	states, err := b.list("states")
	if err != nil {
		return nil, err
	}
	for _, count := range []int{1000, 10_000} {
		text := fmt.Appendf(nil, "defaults: {size: %d}\npictures:\n", size)
		for i := range count {
			text = fmt.Appendf(text, "- {out: stills/%d.png, seed: agent-%[1]d, state: %s}\n", i, states[i%len(states)])
		}
		fresh, drawn := b.path(fmt.Sprint("fresh", count)), b.path(fmt.Sprint("drawn", count))
		for _, dir := range []string{fresh, drawn} {
			if err := cmp.Or(os.Mkdir(dir, 0o777), os.WriteFile(filepath.Join(dir, "buddy.yaml"), text, 0o666)); err != nil {
				return nil, err
			}
		}
		if _, err := command(b.buddy, "docs", drawn)(); err != nil {
			return nil, err
		}
		name, pixels := fmt.Sprintf(", %d PNGs of %d px", count, size), count*size*size
		ways = append(ways,
			way{name: "`docs`" + name, pixels: pixels, run: filling(filepath.Join(fresh, "stills"), count, command(b.buddy, "docs", fresh))},
			way{name: "`check`" + name, pixels: pixels, run: command(b.buddy, "check", drawn)})
	}
	return ways, nil
}
