package widget

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
)

// An index lies where a server's manifest would. A file server ignores the
// query, so the widget finds it there and chooses among its sets.
type index struct {
	Sets   []indexedSet `json:"sets"`
	Shapes []string     `json:"shapes"`
	// Defaults has each option that sets differ by, the most telling first.
	Defaults [][2]string `json:"defaults"`
}

type indexedSet struct {
	Size     int               `json:"size"`
	Cell     int               `json:"cell"`
	Options  map[string]string `json:"options"`
	Manifest string            `json:"manifest"`
	// Character is a packed file, from which a later export draws the set again.
	Character string `json:"character,omitempty"`
}

const indexFile = "v1/sprites.json"

func newIndex() index {
	list := index{Shapes: geometry.BodyNames()}
	for name := range strings.FieldsSeq("character shape color cue loop progress level gaze keep-body dots fps") {
		o, _ := picture.LookUp(name)
		value := o.Default
		switch {
		case o.Kind == picture.Switch:
			value = "false"
		case name == "color": // it stands for any ink in place of a character's fill
			value = ""
		case name == "fps":
			value = strconv.Itoa(sprite.DefaultFPS)
		}
		list.Defaults = append(list.Defaults, [2]string{name, value})
	}
	return list
}

// Export writes the widget into dir, with the sprites of the six states and the
// given moods in each set, and returns how many files and bytes that is. What
// the folder listed before stays listed, and is brought up to date. It deletes
// nothing and writes the index after all that it names, so a folder that is being
// served works throughout.
func Export(ctx context.Context, dir string, sets []sprite.Set, moods []motion.Mood) (files int, size int64, err error) {
	for name, mark := range map[string]string{"widget.js": "BuddyAvatar", "widget.d.ts": "BuddyAvatar", "widget.css": "buddy-avatar:not(:defined", indexFile: `{"sets":`} {
		if err := atomicfile.CheckOurs(filepath.Join(dir, name), mark); err != nil {
			return 0, 0, err
		}
	}
	out := &folder{dir: dir, claimed: map[string]bool{}}
	if sets, moods, err = out.withEarlier(sets, moods); err != nil {
		return 0, 0, err
	}
	list := newIndex()
	for _, set := range sets {
		listed, err := out.writeSet(ctx, set, moods, sets)
		if err != nil {
			return 0, 0, err
		}
		list.Sets = append(list.Sets, listed)
	}
	for name, text := range map[string]string{"widget.js": Script(), "widget.d.ts": Types, "widget.css": Style(), "v1/nearest.js": nearestScript} {
		if err := out.write(name, []byte(text)); err != nil {
			return 0, 0, err
		}
	}
	err = out.writeJSON(indexFile, list)
	return int(out.files.Load()), out.size.Load(), err
}

type folder struct {
	dir         string
	files, size atomic.Int64
	claimed     map[string]bool
}

// withEarlier adds the sets and moods that the folder lists, and drops repeats. A
// character gives way to a new one of the same name.
func (f *folder) withEarlier(sets []sprite.Set, moods []motion.Mood) (all []sprite.Set, _ []motion.Mood, _ error) {
	var earlier index
	f.readJSON(indexFile, &earlier)
	for _, listed := range earlier.Sets {
		var cast sprite.Cast
		if listed.Character != "" {
			c, name := new(picture.Character), f.path("v1/"+listed.Character)
			data, err := os.ReadFile(name)
			if err = cmp.Or(err, c.UnmarshalBinary(data)); err != nil {
				return nil, nil, fmt.Errorf("an earlier export's character, %s: %w (delete %s to start afresh)", name, err, f.path(indexFile))
			}
			cast = sprite.Cast{{Character: c, ID: strings.TrimSuffix(path.Base(listed.Character), packedExtension)}}
		}
		old, ok := sprite.ParseSet(strings.TrimSuffix(listed.Manifest, ".json"), cast)
		if !ok {
			continue
		}
		if i := slices.IndexFunc(sets, func(s sprite.Set) bool { return s.Options()["character"] == old.Options()["character"] }); i >= 0 {
			old = old.With(sets[i].Character)
		}
		var m sprite.Manifest
		f.readJSON("v1/"+listed.Manifest, &m)
		sets, moods = append(slices.Clip(sets), old), slices.Concat(moods, m.Moods())
	}
	for _, set := range sets {
		if !slices.Contains(all, set) {
			all = append(all, set)
		}
	}
	return all, slices.Compact(slices.Sorted(slices.Values(moods))), nil
}

const packedExtension = ".buddy"

func (f *folder) writeSet(ctx context.Context, set sprite.Set, moods []motion.Mood, others []sprite.Set) (indexedSet, error) {
	listed := indexedSet{Size: set.Size, Cell: set.Cell, Options: set.Options(), Manifest: set.String() + ".json"}
	m, err := sprite.NewStaticManifest(set, moods, others)
	if err != nil {
		return listed, err
	}
	if c := set.Character; c != nil {
		listed.Character = "characters/" + c.ID + packedExtension
		if err := f.writeCharacter(listed.Character, c); err != nil {
			return listed, err
		}
	}
	if err := f.writeSprites(ctx, m.Files()); err != nil {
		return listed, err
	}
	return listed, f.writeJSON("v1/"+listed.Manifest, m)
}

func (f *folder) writeCharacter(name string, c *sprite.Character) error {
	if !f.claim(name) {
		return nil
	}
	data, err := c.MarshalBinary()
	if err != nil {
		return err
	}
	return f.write("v1/"+name, data)
}

// claim reports whether a file that sets may share is asked for the first time.
func (f *folder) claim(name string) bool {
	first := !f.claimed[name]
	f.claimed[name] = true
	return first
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// readJSON leaves value empty if the file is missing or damaged, and so lists nothing.
func (f *folder) readJSON(name string, value any) {
	data, _ := os.ReadFile(f.path(name))
	_ = json.Unmarshal(data, value)
}

func (f *folder) writeSprites(ctx context.Context, files []sprite.File) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range files {
		if !f.claim(file.Path()) {
			continue
		}
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			var data bytes.Buffer
			if err := file.Encode(ctx, &data); err != nil {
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
	if old, err := os.ReadFile(f.path(name)); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return atomicfile.WriteBytes(f.path(name), data)
}
