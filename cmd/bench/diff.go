//go:build unix

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func init() { suites["diff"] = suite{"Comparing pictures, beside odiff", benchDiff} }

const (
	odiffDifferent = 22 // its exit status when pixels differ
	changeEvery    = 50 // pairs, starting with the first
)

// changed returns how many of the pairs each contender must find to differ.
func changed(pairs int) int { return (pairs + changeEvery - 1) / changeEvery }

// benchDiff gives both tools an exact comparison. Neither writes a picture,
// except that odiff's server insists on one for each pair that differs.
func benchDiff(b *bench) error {
	if err := b.installPeers(); err != nil {
		return err
	}
	// The native program, without the package's Node.js launcher.
	found, _ := filepath.Glob(filepath.Join(b.peers, "node_modules/@odiff/*/odiff"))
	if len(found) == 0 {
		return fmt.Errorf("no odiff program under %s", b.peers)
	}
	odiff := found[0]

	table("Job", "buddy wall ms", "CPU ms", "odiff wall ms", "CPU ms", "odiff ÷ buddy, wall", "CPU")
	for _, job := range []struct {
		name               string
		pairs, side, grain int
		server             bool
	}{
		{"2000×2000 sheet", 1, 2000, 0, false},
		{"2000×2000 with grain, like a photograph", 1, 2000, 8, false},
		{"500 pairs of 64 px, odiff a process a pair", 500, 64, 0, false},
		{"500 pairs of 64 px, one odiff --server", 500, 64, 0, true},
	} {
		dir, err := os.MkdirTemp(b.dir, "diff")
		if err != nil {
			return err
		}
		pairs, err := writeDiffPairs(dir, job.pairs, job.side, job.grain)
		if err != nil {
			return err
		}
		theirs := odiffEach(odiff, pairs)
		if job.server {
			theirs = odiffServer(odiff, b.path("odiff.png"), pairs)
		}
		costs, err := race(11, buddyDiff(b.buddy, dir, len(pairs)), theirs)
		if err != nil {
			return err
		}
		us, them := costs[0], costs[1]
		row("%s | %.1f | %.1f | %.1f | %.1f | %.1f | %.1f", job.name, ms(us.wall), ms(us.cpu),
			ms(them.wall), ms(them.cpu), ratio(them.wall, us.wall), ratio(them.cpu, us.cpu))
	}
	return nil
}

func buddyDiff(buddy, dir string, pairs int) contender {
	return func() (cost, error) {
		var out bytes.Buffer
		cmd := exec.Command(buddy, "diff", filepath.Join(dir, "a"), filepath.Join(dir, "b"))
		cmd.Stdout = &out
		c, err := measure(cmd)
		if n := strings.Count(out.String(), "pixels differ"); n != changed(pairs) {
			return c, cmp.Or(err, fmt.Errorf("buddy found %d differences, not %d", n, changed(pairs)))
		}
		return c, nil
	}
}

func odiffEach(odiff string, pairs [][2]string) contender {
	return func() (total cost, _ error) {
		for i, pair := range pairs {
			cmd := exec.Command(odiff, pair[0], pair[1], "--threshold", "0")
			c, err := measure(cmd)
			want := 0
			if i%changeEvery == 0 {
				want = odiffDifferent
			}
			if cmd.ProcessState.ExitCode() != want {
				return c, cmp.Or(err, fmt.Errorf("odiff passed %s", pair[1]))
			}
			total = cost{cpu: total.cpu + c.cpu, wall: total.wall + c.wall}
		}
		return total, nil
	}
}

func odiffServer(odiff, output string, pairs [][2]string) contender {
	var requests []byte
	for i, pair := range pairs {
		line, _ := json.Marshal(map[string]any{
			"requestId": i, "base": pair[0], "compare": pair[1], "output": output, "options": map[string]any{"threshold": 0},
		})
		requests = append(append(requests, line...), '\n')
	}
	return func() (cost, error) {
		var out bytes.Buffer
		cmd := exec.Command(odiff, "--server")
		cmd.Stdin, cmd.Stdout = bytes.NewReader(requests), &out
		c, err := measure(cmd)
		if n := strings.Count(out.String(), "pixel-diff"); err == nil && n != changed(len(pairs)) {
			err = fmt.Errorf("odiff found %d differences, not %d: %.200s", n, changed(len(pairs)), &out)
		}
		return c, err
	}
}

// writeDiffPairs fills dir/a and dir/b with PNGs and returns their paths.
func writeDiffPairs(dir string, count, side, grain int) ([][2]string, error) {
	pairs := make([][2]string, count)
	for i := range pairs {
		for which, name := range []string{"a", "b"} {
			shift := 0.0
			if name == "b" && i%changeEvery == 0 {
				shift = 1
			}
			path := filepath.Join(dir, name, fmt.Sprintf("%03d.png", i))
			var data bytes.Buffer
			err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), png.Encode(&data, discSheet(i, side, grain, shift)))
			if err := cmp.Or(err, os.WriteFile(path, data.Bytes(), 0o666)); err != nil {
				return nil, err
			}
			pairs[i][which] = path
		}
	}
	return pairs, nil
}

// discSheet draws a grid of antialiased discs, each with a shaded band across
// it. One in twenty, the first included, has its band moved down by shift.
func discSheet(seed, side, grain int, shift float64) *image.NRGBA {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	cell := min(side, 100)
	across := side / cell
	for i := range across * across {
		body := color.NRGBA{uint8(rng.IntN(240)), uint8(rng.IntN(240)), uint8(rng.IntN(240)), 0}
		radius, slope, offset := float64(cell)*(0.3+0.1*rng.Float64()), rng.Float64()-0.5, 0.0
		if i%20 == 0 {
			offset = shift
		}
		for p := range cell * cell {
			x, y := float64(p%cell-cell/2), float64(p/cell-cell/2)
			c := body
			if math.Abs(y-slope*x-offset) < radius/4 {
				c.R, c.G = uint8(120+2*x), uint8(120-2*y)
			}
			if c.A = uint8(255 * min(max(radius-math.Hypot(x, y), 0), 1)); c.A == 0 {
				c = color.NRGBA{}
			}
			if grain > 0 {
				c = color.NRGBA{c.R + uint8(rng.IntN(grain)), c.G + uint8(rng.IntN(grain)), c.B + uint8(rng.IntN(grain)), 255}
			}
			m.SetNRGBA(i%across*cell+p%cell, i/across*cell+p/cell, c)
		}
	}
	return m
}
