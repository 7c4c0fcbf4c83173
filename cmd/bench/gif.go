//go:build unix

package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"time"
)

func init() {
	suites["gif"] = suite{"GIF of done on white, against resvg into ffmpeg", (*bench).gif}
	suites["moods"] = suite{"Each mood's GIF at 64 px, against resvg into ffmpeg", func(b *bench) error { return b.moods(64) }}
	suites["moods256"] = suite{"Each mood's GIF at 256 px, against resvg into ffmpeg", func(b *bench) error { return b.moods(256) }}
	suites["best"] = suite{"GIF of done at best quality, against gifski on finished PNG frames", (*bench).best}
	suites["scaling"] = suite{"GIF on one core and on two, and peak memory", (*bench).scaling}
}

var benchSizes = []int{24, 64, 256, 512}

// paletteFilter is how ffmpeg makes its smallest and truest GIF of flat shapes.
const paletteFilter = "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none:diff_mode=rectangle"

func doneOnWhite(size int) job {
	return job{size, []string{"--state", "done", "--background", "ffffff"}}
}

// gifTable fetches the peers and starts the table that gifRow fills.
func (b *bench) gifTable() error {
	table("", "buddy CPU ms", "peer CPU ms", "ratio", "buddy kB", "peer kB", "buddy dB", "peer dB", "peer dB to exact")
	return b.installPeers()
}

// gifRow compares buddy.gif with peer.gif. Each side's PSNR is against the frames
// that it was encoding, so neither pays for the other's antialiasing. The last
// column holds the peer's GIF to our frames, whose coverage is exact.
func (b *bench) gifRow(name string, costs []cost, ourFrames, theirFrames player) error {
	ours, theirs := b.path("buddy.gif"), b.path("peer.gif")
	ourPSNR, ourErr := gifPSNR(ours, ourFrames)
	theirPSNR, theirErr := gifPSNR(theirs, theirFrames)
	exactPSNR, exactErr := gifPSNR(theirs, ourFrames)
	row("%s | %.1f | %.0f | **%.1fx** | %.1f | %.1f | %.2f | %.2f | %.2f",
		name, ms(costs[0].cpu), ms(costs[1].cpu), ratio(costs[1].cpu, costs[0].cpu), kB(ours), kB(theirs), ourPSNR, theirPSNR, exactPSNR)
	return errors.Join(ourErr, theirErr, exactErr)
}

func (b *bench) gif() error {
	if err := b.gifTable(); err != nil {
		return err
	}
	for _, size := range benchSizes {
		if err := b.raceGIF(fmt.Sprint(size, " px"), doneOnWhite(size), 7); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) raceGIF(name string, j job, rounds int) error {
	svgs, err := b.frames(j, "svg")
	if err != nil {
		return err
	}
	pngs, err := b.frames(j, "png")
	if err != nil {
		return err
	}
	ours, theirs := b.path("buddy.gif"), b.path("peer.gif")
	costs, err := race(rounds,
		command(b.buddy, j.args("-o", ours)...),
		b.resvgIntoFFmpeg(svgs, j.size, "-filter_complex", paletteFilter, theirs))
	if err != nil {
		return err
	}
	return b.gifRow(name, costs, playPNGs(pngs), output(b.resvg(svgs)))
}

// moods times every mood once, and the worst few again with more care.
func (b *bench) moods(size int) error {
	const worst = 4
	names, err := b.list("moods")
	if err := cmp.Or(err, b.installPeers()); err != nil {
		return err
	}
	type result struct {
		mood         string
		ours, theirs contender
		costs        []cost
	}
	var results []result
	for _, mood := range names {
		j := job{size, []string{"--mood", mood, "--background", "ffffff"}}
		svgs, err := b.frames(j, "svg")
		if err != nil {
			return err
		}
		r := result{mood: mood, ours: command(b.buddy, j.args("-o", b.path("buddy.gif"))...)}
		r.theirs = b.resvgIntoFFmpeg(svgs, size, "-filter_complex", paletteFilter, b.path("peer.gif"))
		// Our runs are short, and so cheap to repeat and easily disturbed.
		costs, err := race(1, r.ours, r.ours, r.ours, r.theirs)
		if err != nil {
			return err
		}
		r.costs = []cost{{cpu: median(costs[:3], func(c cost) time.Duration { return c.cpu })}, costs[3]}
		results = append(results, r)
	}
	lead := func(r result) float64 { return ratio(r.costs[1].cpu, r.costs[0].cpu) }
	slices.SortFunc(results, func(r, s result) int { return cmp.Compare(lead(r), lead(s)) })
	table("", "buddy CPU ms", "peer CPU ms", "ratio")
	for _, r := range results[:worst] {
		if r.costs, err = race(3, r.ours, r.theirs); err != nil {
			return err
		}
		row("%s | %.1f | %.0f | **%.1fx**", r.mood, ms(r.costs[0].cpu), ms(r.costs[1].cpu), lead(r))
	}
	row("the median of %d moods | | | **%.1fx**", len(results), median(results, lead))
	return nil
}

func (b *bench) best() error {
	if err := b.gifTable(); err != nil {
		return err
	}
	system := map[string]string{"linux": "debian", "darwin": "macos"}[runtime.GOOS]
	gifski := filepath.Join(b.peers, "node_modules", "gifski", "bin", system, "gifski")
	for _, size := range benchSizes {
		j := doneOnWhite(size)
		pngs, err := b.frames(j, "png")
		if err != nil {
			return err
		}
		files, _ := filepath.Glob(filepath.Join(pngs, "*.png")) // the pattern is well formed
		ours, theirs := b.path("buddy.gif"), b.path("peer.gif")
		costs, err := race(3,
			command(b.buddy, j.args("--quality", "best", "-o", ours)...),
			command(gifski, append([]string{"--quiet", "--fps", "50", "-o", theirs}, files...)...))
		if err != nil {
			return err
		}
		if err := b.gifRow(fmt.Sprint(size, " px"), costs, playPNGs(pngs), playPNGs(pngs)); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) scaling() error {
	onCores := func(cores int, j job) contender {
		return func() (cost, error) {
			cmd := exec.Command(b.buddy, j.args("-o", b.path("buddy.gif"))...)
			cmd.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", cores))
			return measure(cmd)
		}
	}
	table("", "1 core, wall ms", "2 cores, wall ms", "ratio", "peak MB")
	for _, c := range []struct {
		name string
		job
	}{
		{"done, 512 px", doneOnWhite(512)},
		{"6 s timeline, 1024 px", job{1024, []string{"--timeline", "idle:1s,working:2s,done:3s"}}},
		{"60 s timeline, 1024 px", job{1024, []string{"--timeline", "idle:10s,working:20s,done:30s"}}},
	} {
		costs, err := race(7, onCores(1, c.job), onCores(2, c.job))
		if err != nil {
			return err
		}
		row("%s | %.0f | %.0f | **%.2fx** | %.0f", c.name, ms(costs[0].wall), ms(costs[1].wall), ratio(costs[0].wall, costs[1].wall), float64(costs[1].peak)/1e6)
	}
	return nil
}
