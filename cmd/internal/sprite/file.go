package sprite

import (
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// A File is one sprite in one encoding.
type File struct {
	set   Set
	act   motion.Act // nil for the stills of all six states
	score uint64
	part  string       // "loop", "still", "enter" or "from"
	from  motion.Act   // if that is the part
	layer raster.Layer // AllLayers is the SVG
}

var extensions = [...]string{raster.AllLayers: "svg", raster.InkLayer: "ink.png", raster.RibbonLayer: "ribbons.png"}

// Path returns where f is, relative to its manifest:
//
//	sprites/VERSION/SET/ACT[_SCORE]/PART.EXTENSION
func (f File) Path() string {
	folder, part := "states", f.part
	if f.act != nil {
		folder = actName(f.act)
	}
	if f.score != 0 {
		folder += "_" + strconv.FormatUint(f.score, 36)
	}
	if f.from != nil {
		part += "-" + actName(f.from)
	}
	return "sprites/" + Version() + "/" + f.set.String() + "/" + folder + "/" + part + "." + extensions[f.layer]
}

// ParsePath is the inverse of [File.Path]. A file has one spelling, so that no
// cache holds it twice, and those of other versions do not exist.
func ParsePath(path string, cast Cast) (f File, ok bool) {
	segments := strings.Split(path, "/")
	if len(segments) != 5 {
		return f, false
	}
	if f.set, ok = ParseSet(segments[2], cast); !ok {
		return f, false
	}
	if f.act = f.set.parseAct(segments[3]); f.act == nil { // a motion's name may have an underscore too
		act, score, _ := strings.Cut(segments[3], "_")
		if f.act = f.set.parseAct(act); f.act == nil || f.set.isScored(f.act) {
			f.score, _ = strconv.ParseUint(score, 36, 64)
		}
	}
	part, extension, _ := strings.Cut(segments[4], ".")
	for layer, e := range extensions {
		if e == extension {
			f.layer = raster.Layer(layer)
		}
	}
	f.part, part, _ = strings.Cut(part, "-")
	f.from, ok = f.set.parseAct(part), false
	switch f.part {
	case "still":
		ok = f.from == nil
	case "loop", "enter":
		ok = f.from == nil && f.act != nil
	case "from":
		ok = f.from != nil && f.act != nil && f.from != f.act
	}
	_, err := f.set.resolve()
	return f, ok && err == nil && f.Path() == path
}

// IsVector reports whether f is SVG rather than PNG.
func (f File) IsVector() bool { return f.layer == raster.AllLayers }

// Content returns who is in f, what it plays and for how many frames.
func (f File) Content() (avatar motion.Options, acts []motion.Act, frames int) {
	p, _ := f.set.resolve()            // it was listed or parsed
	a, _ := motion.NewAvatar(p.Avatar) // a score changes no length, and is slow to perform
	if acts = []motion.Act{f.act, f.from}; f.act == nil {
		acts = states()
	}
	return p.Avatar, acts, f.clip(a).Frames
}

func (f File) clip(a *motion.Avatar) geometry.Clip {
	switch {
	case f.act == nil:
		return stills(a, states())
	case f.part == "still":
		return a.Play(f.act).Still()
	case f.part == "loop":
		return f.set.play(a, f.act).Frames(float64(f.set.FPS))
	}
	clip, _ := f.set.change(a, f.from, f.act)
	return clip
}

// Encode writes f to w, and stops at the first write error.
func (f File) Encode(ctx context.Context, w io.Writer) error {
	a, err := f.set.avatar(f.score)
	if err != nil {
		return err
	}
	clip := f.clip(a)
	if f.IsVector() {
		return encodeFrames(w, clip, f.set.Size)
	}
	// The widget uses only the alpha of the ink's layer.
	film := &raster.Film{
		Width: clip.Side, Height: clip.Side, Frames: clip.Frames, Length: clip.Length,
		Cells: []raster.Cell{{Clip: clip, Layer: f.layer}},
	}
	return raster.EncodeStrip(w, film, &raster.Options{Context: ctx})
}

// encodeFrames writes one document whose children are the frames, each whole in
// itself. The widget overrides their ink.
func encodeFrames(w io.Writer, clip geometry.Clip, size int) error {
	if _, err := fmt.Fprintln(w, `<svg xmlns="http://www.w3.org/2000/svg">`); err != nil {
		return err
	}
	var scene geometry.Scene
	for frame := range clip.Frames {
		clip.Draw(&scene, frame)
		if err := svg.Encode(w, &scene, &svg.Options{Ink: ink.Default(), Size: size}); err != nil {
			return err
		}
	}
	_, err := fmt.Fprintln(w, "</svg>")
	return err
}
