package golden

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Pair is a comparison still to be made.
type Pair struct {
	Name      string
	Want, Got Source
	Options   Options
}

// CompareAll compares pairs on all cores and returns their results in order. Those
// left when ctx ends are [Unreadable].
func CompareAll(ctx context.Context, pairs []Pair) Results {
	results := make(Results, len(pairs))
	var taken atomic.Int64
	var wg sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(pairs)) {
		wg.Go(func() {
			for i := int(taken.Add(1)) - 1; i < len(pairs); i = int(taken.Add(1)) - 1 {
				results[i] = CompareContext(ctx, pairs[i].Want, pairs[i].Got, pairs[i].Options)
				results[i].Name = pairs[i].Name
			}
		})
	}
	wg.Wait()
	return results
}

// Pairs pairs two files, or the pictures at any depth of two folders by name.
// A picture in only one folder is a pair too, which will fail. Pass [File] as
// open, or a function that knows more formats.
func Pairs(want, got string, open func(path string) Source, opts Options) ([]Pair, error) {
	a, errA := os.Stat(want)
	b, errB := os.Stat(got)
	dirA, dirB := errA == nil && a.IsDir(), errB == nil && b.IsDir()
	if !dirA && !dirB {
		return []Pair{{Name: got, Want: open(want), Got: open(got), Options: opts}}, nil
	}
	if err := errors.Join(errA, errB); err != nil {
		return nil, err
	}
	if dirA != dirB {
		return nil, fmt.Errorf("of %q and %q, one is a folder and the other is not", want, got)
	}
	names, err := pictures(nil, want, "", []fs.FileInfo{a})
	if err == nil {
		names, err = pictures(names, got, "", []fs.FileInfo{b})
	}
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("nothing to compare: no pictures in %q or %q", want, got)
	}
	slices.Sort(names)
	var pairs []Pair
	for _, name := range slices.Compact(names) {
		pairs = append(pairs, Pair{Name: name, Want: open(filepath.Join(want, name)), Got: open(filepath.Join(got, name)), Options: opts})
	}
	return pairs, nil
}

// pictures appends the names of the pictures under root/dir. Unlike
// fs.WalkDir it follows links to folders, whose pictures would go unchecked.
func pictures(names []string, root, dir string, parents []fs.FileInfo) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(root, dir))
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := path.Join(dir, entry.Name())
		if !entry.Type().IsRegular() {
			if info, err := os.Stat(filepath.Join(root, name)); err == nil && info.IsDir() {
				if slices.ContainsFunc(parents, func(p fs.FileInfo) bool { return os.SameFile(p, info) }) {
					continue
				}
				if names, err = pictures(names, root, name, append(parents, info)); err != nil {
					return nil, err
				}
				continue
			}
		}
		if isPicture(entry.Name()) || isLottieJSON(filepath.Join(root, name)) {
			names = append(names, name)
		}
	}
	return names, nil
}

// isPicture also claims formats that we cannot read, so that they fail rather
// than pass unseen. macOS leaves "._" files of attributes beside real ones.
func isPicture(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".apng", ".gif", ".jpg", ".jpeg", ".jfif", ".webp", ".svg", ".lottie", ".tgs",
		".avif", ".bmp", ".heic", ".ico", ".jxl", ".m4v", ".mkv", ".mov", ".mp4", ".svgz", ".tif", ".tiff", ".webm":
		return !strings.HasPrefix(name, "._")
	}
	return false
}
