//go:build unix

package main

import (
	"bytes"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
)

func init() {
	suites["cold"] = suite{"A set of 24 px at 2x from a new server, beside drawing it with the library", benchCold}
}

func benchCold(b *bench) error {
	m, err := sprite.NewManifest(sprite.Set{Shape: "blob", Size: 24, Cell: 48, FPS: sprite.DefaultFPS}, 0)
	if err != nil {
		return err
	}
	table("Sprites", "Files", "Server wall ms", "Library wall ms", "Ratio", "Server CPU ms", "Library CPU ms", "Ratio")
	for _, kind := range []struct {
		name   string
		vector bool
	}{{"strips", false}, {"SVG frames, which the server also gzips", true}} {
		files := slices.DeleteFunc(slices.Clone(m.Files()), func(f sprite.File) bool { return f.IsVector() != kind.vector })
		costs, err := race(7, func() (cost, error) { return b.fetchCold(files) }, func() (cost, error) { return encodeAll(files) })
		if err != nil {
			return err
		}
		server, library := costs[0], costs[1]
		row("%s | %d | %.0f | %.0f | %.2f | %.0f | %.0f | %.2f", kind.name, len(files),
			ms(server.wall), ms(library.wall), ratio(server.wall, library.wall), ms(server.cpu), ms(library.cpu), ratio(server.cpu, library.cpu))
	}
	return nil
}

// fetchCold gets the manifest and then each file in turn, from a server that has just started.
func (b *bench) fetchCold(files []sprite.File) (cost, error) {
	buddy, err := b.serve("--pictures-only")
	if err != nil {
		return cost{}, err
	}
	defer buddy.stop()
	return spend(buddy.cmd.Process.Pid, func() error {
		m, err := buddy.sprites()
		for i := 0; i < len(files) && err == nil; i++ {
			_, err = buddy.get("/v1/" + strings.Replace(files[i].Path(), sprite.Version(), m.Version, 1))
		}
		return err
	})
}

func encodeAll(files []sprite.File) (cost, error) {
	var out bytes.Buffer
	return spend(os.Getpid(), func() (err error) {
		for i := 0; i < len(files) && err == nil; i++ {
			out.Reset()
			err = files[i].Encode(context.Background(), &out)
		}
		return err
	})
}
