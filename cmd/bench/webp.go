//go:build unix

package main

import (
	"errors"
	"fmt"
	"image/color"
	"os/exec"
	"path/filepath"

	"github.com/buddy-avatar/buddy/motion/ink"
)

func init() {
	suites["webp"] = suite{"Lossless WebP with full alpha, against img2webp on finished PNG frames", (*bench).webp}
	suites["small"] = suite{"WebP and APNG at the quality small, on transparency, against our own GIF on each page", (*bench).small}
}

// libwebp returns a function that plays a WebP with libwebp's own animation decoder.
func (b *bench) libwebp() (func(path string) player, error) {
	program, err := b.compile("playwebp", "libwebpdemux")
	return func(path string) player { return output(exec.Command(program, path)) }, err
}

func (b *bench) webp() error {
	playWebP, err := b.libwebp()
	if err != nil {
		return err
	}
	table("", "buddy CPU ms", "peer CPU ms", "ratio", "buddy kB", "peer kB", "bytes", "pixels that libwebp decodes wrongly")
	for _, j := range []job{
		newJob(256, "--state done"), newJob(256, "--state working"), newJob(256, "--state idle"),
		newJob(256, "--mood curious --color orange"), newJob(100, "--state done --seed agent-7"),
	} {
		pngs, err := b.frames(j, "png")
		if err != nil {
			return err
		}
		files, _ := filepath.Glob(filepath.Join(pngs, "*.png")) // the pattern is well formed
		ours, theirs := b.path("buddy.webp"), b.path("peer.webp")
		costs, err := race(3,
			command(b.buddy, j.args("--animate", "-o", ours)...),
			command("img2webp", append(append([]string{"-d", "20"}, files...), "-o", theirs)...))
		if err != nil {
			return err
		}
		wrong := 0
		if _, err := eachDifference(playWebP(ours), playPNGs(pngs), func(_, _ []byte) { wrong++ }); err != nil {
			return err
		}
		row("%s | %.0f | %.0f | **%.1fx** | %.0f | %.0f | **%+.1f%%** | %d",
			j, ms(costs[0].cpu), ms(costs[1].cpu), ratio(costs[1].cpu, costs[0].cpu), kB(ours), kB(theirs), excess(ours, theirs), wrong)
	}
	return nil
}

func (b *bench) small() error {
	playWebP, err := b.libwebp()
	if err != nil {
		return err
	}
	table("", "CPU ms", "to the GIF", "kB", "to the GIF", "dB on white", "dB on dark")
	for _, j := range []job{
		newJob(256, "--state done"), newJob(256, "--state working"), newJob(256, "--state idle"),
		newJob(200, "--state done --seed agent-7"), newJob(64, "--state done"),
	} {
		gif, webp, apng := b.path("a.gif"), b.path("a.webp"), b.path("a.apng")
		small := func(path string) contender {
			return command(b.buddy, j.args("--animate", "--quality", "small", "-o", path)...)
		}
		costs, err := race(7, command(b.buddy, j.args("-o", gif)...), small(webp), small(apng))
		if err != nil {
			return err
		}
		transparent, err := b.frames(j, "png")
		if err != nil {
			return err
		}
		var dB [3][2]float64
		for i, page := range []color.NRGBA{ink.Light.Background(), ink.Dark.Background()} {
			var errs [3]error
			dB[0][i], errs[0] = b.matteGIFPSNR(j, page)
			dB[1][i], errs[1] = psnr(playWebP(webp), playPNGs(transparent), page)
			dB[2][i], errs[2] = psnr(playWithFFmpeg(apng), playPNGs(transparent), page)
			if err := errors.Join(errs[:]...); err != nil {
				return err
			}
		}
		for i, path := range []string{gif, webp, apng} {
			row("%s, %s | %.0f | **%.2fx** | %.0f | **%.2fx** | %.2f | %.2f", j, filepath.Ext(path)[1:],
				ms(costs[i].cpu), ratio(costs[i].cpu, costs[0].cpu), kB(path), kB(path)/kB(gif), dB[i][0], dB[i][1])
		}
	}
	return nil
}

// matteGIFPSNR returns the PSNR of the GIF that is drawn for a page.
func (b *bench) matteGIFPSNR(j job, page color.NRGBA) (float64, error) {
	j = j.with("--background", fmt.Sprintf("%02x%02x%02x", page.R, page.G, page.B))
	pngs, err := b.frames(j, "png")
	if err != nil {
		return 0, err
	}
	if _, err := command(b.buddy, j.args("-o", b.path("matte.gif"))...)(); err != nil {
		return 0, err
	}
	return gifPSNR(b.path("matte.gif"), playPNGs(pngs))
}
