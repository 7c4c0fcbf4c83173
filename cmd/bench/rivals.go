//go:build unix

package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

func init() {
	suites["rivals"] = suite{"GIF on white, against C on cairo, libimagequant and cgif, and against ffmpeg alone on finished pixels", (*bench).rivals}
}

func (b *bench) rivals() error {
	rival, err := b.compile("rival", "cairo", "imagequant", "cgif")
	if err != nil {
		return err
	}
	table("", "buddy CPU ms", "C CPU ms", "ratio", "ffmpeg CPU ms", "ratio", "buddy kB", "C kB", "ffmpeg kB", "buddy dB", "C dB", "ffmpeg dB")
	var specs []picture.Spec
	for _, size := range benchSizes {
		specs = append(specs, picture.Spec{Act: motion.Done, Size: size})
	}
	specs = append(specs, picture.Spec{Act: motion.Working, Size: 100}, picture.Spec{Act: motion.Done, Size: 150, Seed: "agent-12"})
	for _, spec := range specs {
		if err := b.raceRivals(rival, spec); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) raceRivals(rival string, spec picture.Spec) error {
	j := job{spec.Size, []string{"--state", spec.Act.String()}}
	if spec.Seed != "" {
		j.options = append(j.options, "--seed", spec.Seed)
	}
	scenes, pixels := b.path("scenes"), b.path("pixels")
	if err := writeInputs(spec, scenes, pixels); err != nil {
		return err
	}
	gifs := []string{b.path("buddy.gif"), b.path("rival.gif"), b.path("ffmpeg.gif")}
	costs, err := race(7,
		command(b.buddy, j.args("-o", gifs[0])...),
		command(rival, scenes, gifs[1]),
		command("ffmpeg", ffmpegOnRaw(pixels, j.size, "-filter_complex", paletteFilter, gifs[2])...))
	if err != nil {
		return err
	}
	var dB [3]float64
	for i, source := range []*exec.Cmd{exec.Command("cat", pixels), exec.Command(rival, scenes), exec.Command("cat", pixels)} {
		if dB[i], err = gifPSNR(gifs[i], output(source)); err != nil {
			return err
		}
	}
	row("%s | %.1f | %.1f | **%.1fx** | %.0f | **%.1fx** | %.0f | %.0f | %.0f | %.2f | %.2f | %.2f", j,
		ms(costs[0].cpu), ms(costs[1].cpu), ratio(costs[1].cpu, costs[0].cpu), ms(costs[2].cpu), ratio(costs[2].cpu, costs[0].cpu),
		kB(gifs[0]), kB(gifs[1]), kB(gifs[2]), dB[0], dB[1], dB[2])
	return nil
}

// compile builds one of the peers' C programs with some libraries, and returns its path.
func (b *bench) compile(name string, libraries ...string) (string, error) {
	flags, err := exec.Command("pkg-config", append([]string{"--cflags", "--libs"}, libraries...)...).Output()
	if err != nil {
		return "", fmt.Errorf("%s.c needs pkg-config and the headers of %s: %w", name, strings.Join(libraries, ", "), err)
	}
	_, err = measure(exec.Command("cc", append([]string{"-O3", "-o", b.path(name), filepath.Join(b.peers, name+".c")}, strings.Fields(string(flags))...)...))
	return b.path(name), err
}

// writeInputs writes a GIF's frames twice: as the scenes that rival.c reads, and as raw pixels.
func writeInputs(spec picture.Spec, scenesPath, pixelsPath string) error {
	p, err := spec.Resolve(picture.GIF)
	if err != nil {
		return err
	}
	films, err := p.Films()
	if err != nil {
		return err
	}
	pixels, err := os.Create(pixelsPath)
	if err != nil {
		return err
	}
	clip := films[0].Cells[0].Clip
	numbers := []int32{int32(clip.Side), int32(clip.Frames)}
	var scene geometry.Scene
	for frame := 0; frame < clip.Frames && err == nil; frame++ {
		clip.Draw(&scene, frame)
		list := sceneNumbers(&scene, p.Ink)
		numbers = append(append(numbers, int32(len(list))), list...)
		_, err = pixels.Write(films[0].Image(frame).Pix)
	}
	scenes, appendErr := binary.Append(nil, binary.NativeEndian, numbers)
	return errors.Join(err, appendErr, pixels.Close(), os.WriteFile(scenesPath, scenes, 0o666))
}

// sceneNumbers lists a scene of ink and ribbons. Each list starts with its length.
func sceneNumbers(scene *geometry.Scene, ink color.NRGBA) []int32 {
	rgb := func(c color.NRGBA) int32 { return int32(c.R)<<16 | int32(c.G)<<8 | int32(c.B) }
	list := []int32{int32(len(scene.Shapes))}
	for _, s := range scene.Shapes {
		p := s.Paint
		list = append(list, int32(s.Alpha), int32(len(p.Stops)))
		switch {
		case s.UsesInk():
			list = append(list, rgb(ink))
		case len(p.Stops) == 0:
			list = append(list, rgb(p.Color))
		default:
			list = append(list, p.From.X, p.From.Y, p.To.X, p.To.Y)
		}
		for _, stop := range p.Stops {
			list = append(list, int32(int64(stop.Offset)*1e6/geometry.MaxOffset), rgb(stop.Color))
		}
		list = append(list, int32(len(s.Polygon)))
		for _, ring := range s.Polygon {
			list = append(list, int32(len(ring)))
			for _, v := range ring {
				list = append(list, v.X, v.Y)
			}
		}
	}
	return list
}
