//go:build unix

package main

import (
	"cmp"
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func init() {
	suites["apng"] = suite{"APNG with full alpha at 256 px, against resvg into ffmpeg", (*bench).apng}
	suites["video"] = suite{"MP4 and WebM on white at 256 px, against resvg into ffmpeg's defaults", (*bench).video}
	suites["bodies"] = suite{"A frame of each shape, a concave outline and each mood, against the blob", (*bench).bodies}
	suites["stills"] = suite{"1,000 seeded stills from one manifest, against the DiceBear CLI", (*bench).stills}
}

func (b *bench) apng() error {
	if err := b.installPeers(); err != nil {
		return err
	}
	table("", "buddy CPU ms", "peer CPU ms", "ratio", "buddy kB", "peer kB", "bytes", "ffmpeg on our pixels, kB", "bytes")
	for _, state := range []string{"done", "working", "idle"} {
		j := job{256, []string{"--state", state}}
		svgs, err := b.frames(j, "svg")
		if err != nil {
			return err
		}
		ours, theirs := b.path("buddy.apng"), b.path("peer.apng")
		costs, err := race(5, command(b.buddy, j.args("-o", ours)...), b.resvgIntoFFmpeg(svgs, j.size, "-plays", "0", theirs))
		if err != nil {
			return err
		}
		// The peer's frames are not ours: resvg antialiases more coarsely, which
		// compresses better. Encoding our own again tells the two causes apart.
		again := b.path("again.apng")
		if _, err := command("ffmpeg", "-v", "error", "-y", "-i", ours, "-fps_mode", "passthrough", "-pix_fmt", "rgba", "-plays", "0", again)(); err != nil {
			return err
		}
		row("%s | %.0f | %.0f | **%.1fx** | %.0f | %.0f | **%+.1f%%** | %.0f | %+.1f%%",
			state, ms(costs[0].cpu), ms(costs[1].cpu), ratio(costs[1].cpu, costs[0].cpu), kB(ours), kB(theirs), excess(ours, theirs), kB(again), excess(ours, again))
	}
	return nil
}

// video shows the limit of any pipeline that ends in ffmpeg: the encoder's own time.
func (b *bench) video() error {
	if err := b.installPeers(); err != nil {
		return err
	}
	table("", "buddy CPU ms", "peer CPU ms", "ratio", "buddy kB", "peer kB", "buddy dB", "peer dB")
	for _, state := range []string{"done", "idle"} {
		j := newJob(256, "--background ffffff --state "+state)
		svgs, svgErr := b.frames(j, "svg")
		pngs, pngErr := b.frames(j, "png")
		if err := cmp.Or(svgErr, pngErr); err != nil {
			return err
		}
		for _, format := range []string{"mp4", "webm"} {
			qualities, ours, theirs := []string{"normal", "fast"}, func(quality string) string { return b.path(quality + "." + format) }, b.path("peer."+format)
			contenders := []contender{b.resvgIntoFFmpeg(svgs, j.size, "-pix_fmt", "yuv420p", theirs)}
			for _, quality := range qualities {
				contenders = append(contenders, command(b.buddy, j.args("--quality", quality, "-o", ours(quality))...))
			}
			costs, err := race(3, contenders...)
			if err != nil {
				return err
			}
			for i, quality := range qualities {
				ourPSNR, ourErr := psnr(playWithFFmpeg(ours(quality)), playPNGs(pngs), color.NRGBA{})
				theirPSNR, theirErr := psnr(playWithFFmpeg(theirs), output(b.resvg(svgs)), color.NRGBA{})
				if err := cmp.Or(ourErr, theirErr); err != nil {
					return err
				}
				row("%s, %s, %s | %.0f | %.0f | **%.1fx** | %.0f | %.0f | %.2f | %.2f", state, format, quality,
					ms(costs[1+i].cpu), ms(costs[0].cpu), ratio(costs[0].cpu, costs[1+i].cpu), kB(ours(quality)), kB(theirs), ourPSNR, theirPSNR)
			}
		}
	}
	return nil
}

// star has five deep notches.
const star = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<path d="M50 4 66 32 97 39 76 63 79 94 50 81 21 94 24 63 3 39 34 32z" stroke="#000" stroke-width="4" stroke-linejoin="round"/></svg>`

// bodies fits every loop to one length, so that all draw as many frames, and
// enough of them that starting the program counts for little.
func (b *bench) bodies() error {
	const frames = 1550
	gif := func(options ...string) contender {
		return command(b.buddy, job{128, options}.args("--duration", fmt.Sprint(frames/50, "s"), "-o", b.path("body.gif"))...)
	}
	shapes, err := b.list("shapes")
	if err != nil {
		return err
	}
	moods, err := b.list("moods")
	if err != nil {
		return err
	}
	if err := os.WriteFile(b.path("star.svg"), []byte(star), 0o666); err != nil {
		return err
	}
	// against returns a contender's CPU time a frame, and its ratio to the blob's in a state.
	against := func(state string, c contender) (string, error) {
		costs, err := race(5, c, gif("--state", state))
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("%.0f | **%.2fx**", 1000*ms(costs[0].cpu)/frames, ratio(costs[0].cpu, costs[1].cpu)), nil
	}

	table("GIF at 128 px", "idle, µs a frame", "to blob", "done, µs a frame", "to blob")
	for _, name := range append(shapes, "star.svg") {
		body, cells := "--shape="+name, []string{name}
		if name == "star.svg" {
			body = "--outline=" + b.path(name)
		}
		for _, state := range []string{"idle", "done"} {
			cell, err := against(state, gif(body, "--state", state))
			if err != nil {
				return err
			}
			cells = append(cells, cell)
		}
		row("%s", strings.Join(cells, " | "))
	}
	table("GIF at 128 px", "µs a frame", "to the idle blob")
	for _, mood := range moods {
		cell, err := against("idle", gif("--mood", mood))
		if err != nil {
			return err
		}
		row("%s | %s", mood, cell)
	}
	return nil
}

func (b *bench) list(topic string) ([]string, error) {
	names, err := exec.Command(b.buddy, "list", topic).Output()
	return strings.Fields(string(names)), err
}

// stills gives DiceBear its "thumbs" style, which like ours is a flat body with a face.
func (b *bench) stills() error {
	const count, size = 1000, 128
	if err := b.installPeers(); err != nil {
		return err
	}
	dicebear := filepath.Join(b.peers, "node_modules", ".bin", "dicebear")
	table(fmt.Sprint(size, " px"), "buddy CPU ms", "peer CPU ms", "ratio", "buddy wall ms", "peer wall ms", "ratio")
	for _, format := range []string{"svg", "png"} {
		manifest := fmt.Appendf(nil, "defaults: {size: %d}\npictures:\n", size)
		for i := range count {
			manifest = fmt.Appendf(manifest, "- {out: stills/%d.%s, seed: agent-%[1]d}\n", i+1, format)
		}
		if err := os.WriteFile(b.path("stills.yaml"), manifest, 0o666); err != nil {
			return err
		}
		folder := b.path("stills")
		costs, err := race(5,
			filling(folder, count, command(b.buddy, "docs", b.path("stills.yaml"))),
			filling(folder, count, command(dicebear, "thumbs", folder, "--count", fmt.Sprint(count), "--format", format, "--size", fmt.Sprint(size))))
		if err != nil {
			return err
		}
		row("%s | %.0f | %.0f | **%.1fx** | %.0f | %.0f | **%.1fx**", strings.ToUpper(format),
			ms(costs[0].cpu), ms(costs[1].cpu), ratio(costs[1].cpu, costs[0].cpu), ms(costs[0].wall), ms(costs[1].wall), ratio(costs[1].wall, costs[0].wall))
	}
	return nil
}

// filling returns a contender that must make a folder of so many files. They are
// removed afterwards, or the next round would find its work done.
func filling(folder string, files int, run contender) contender {
	return func() (cost, error) {
		c, err := run()
		if made, _ := os.ReadDir(folder); err == nil && len(made) < files {
			err = fmt.Errorf("%d files were made, not %d", len(made), files)
		}
		if err != nil {
			return c, err
		}
		return c, os.RemoveAll(folder)
	}
}
