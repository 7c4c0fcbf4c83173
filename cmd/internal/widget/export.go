package widget

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// An index lies where a server's manifest would. A file server ignores the
// query, so the widget finds it there and chooses among its sets.
type index struct {
	Sets   []indexedSet `json:"sets"`
	Shapes []string     `json:"shapes"`
}

type indexedSet struct {
	Shape    string `json:"shape"`
	Size     int    `json:"size"`
	Cell     int    `json:"cell"`
	Manifest string `json:"manifest"`
}

// Export writes the widget into dir, with the sprites of the six states and the
// given moods in each set, and returns how many files and bytes that is. What
// the folder listed before stays listed, and is brought up to date. It deletes nothing and writes the index after all that it names, so a folder that
// is being served works throughout.
func Export(ctx context.Context, dir string, sets []sprite.Set, moods []motion.Mood) (files int, size int64, err error) {
	for name, mark := range map[string]string{"widget.js": "BuddyAvatar", "widget.d.ts": "BuddyAvatar", "v1/sprites.json": `{"sets":`} {
		if err := atomicfile.CheckOurs(filepath.Join(dir, name), mark); err != nil {
			return 0, 0, err
		}
	}
	out := &folder{dir: dir}
	sets, moods = out.withEarlier(sets, moods)
	list := index{Shapes: geometry.BodyNames()}
	for _, set := range sets {
		m, err := sprite.NewStaticManifest(set, moods)
		if err != nil {
			return 0, 0, err
		}
		if err := out.writeSprites(ctx, m.Files()); err != nil {
			return 0, 0, err
		}
		name := set.String() + ".json"
		if err := out.writeJSON("v1/"+name, m); err != nil {
			return 0, 0, err
		}
		list.Sets = append(list.Sets, indexedSet{set.Shape, set.Size, set.Cell, name})
	}
	for name, text := range map[string]string{"widget.js": Script(), "widget.d.ts": Types, "v1/nearest.js": nearestScript} {
		if err := out.write(name, []byte(text)); err != nil {
			return 0, 0, err
		}
	}
	err = out.writeJSON("v1/sprites.json", list)
	return int(out.files.Load()), out.size.Load(), err
}

type folder struct {
	dir         string
	files, size atomic.Int64
}

// withEarlier adds the sets and moods that the folder lists. A set gives way to a
// new one that the widget could not tell from it.
func (f *folder) withEarlier(sets []sprite.Set, moods []motion.Mood) ([]sprite.Set, []motion.Mood) {
	var earlier index
	f.readJSON("v1/sprites.json", &earlier)
	for _, listed := range earlier.Sets {
		old := sprite.ParseSet(strings.TrimSuffix(listed.Manifest, ".json"))
		if old.String()+".json" != listed.Manifest {
			continue
		}
		var m sprite.Manifest
		f.readJSON("v1/"+listed.Manifest, &m)
		moods = slices.Concat(moods, m.Moods())
		if !slices.ContainsFunc(sets, func(s sprite.Set) bool { return s.Shape == old.Shape && s.Size == old.Size && s.Cell == old.Cell }) {
			sets = append(slices.Clip(sets), old)
		}
	}
	return sets, slices.Compact(slices.Sorted(slices.Values(moods)))
}

// readJSON leaves value empty if the file is missing or damaged, and so lists nothing.
func (f *folder) readJSON(name string, value any) {
	data, _ := os.ReadFile(filepath.Join(f.dir, filepath.FromSlash(name)))
	_ = json.Unmarshal(data, value)
}

func (f *folder) writeSprites(ctx context.Context, files []sprite.File) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			var data bytes.Buffer
			if err := file.Encode(&data); err != nil {
				return err
			}
			return f.write("v1/"+file.Path(), data.Bytes())
		})
	}
	return group.Wait()
}

func (f *folder) writeJSON(name string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return f.write(name, data)
}

// write leaves an equal file alone, so that a sync to the host skips it.
func (f *folder) write(name string, data []byte) error {
	f.files.Add(1)
	f.size.Add(int64(len(data)))
	path := filepath.Join(f.dir, filepath.FromSlash(name))
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return atomicfile.WriteBytes(path, data)
}
