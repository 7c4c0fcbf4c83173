package render

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/svg"
)

// atlasSuffix is added to a sprite sheet's whole name to name its JSON. Replacing
// the extension would have package.png overwrite package.json.
const atlasSuffix = ".json"

const atlasFPS = 30

func (p *Picture) canBeAtlas() error {
	switch {
	case p.format.sprites == nil:
		return fmt.Errorf("a sprite sheet cannot be %s (write a .png or .svg)", p.format)
	case p.numbered():
		return fmt.Errorf("a sprite sheet holds the whole loop, but %q asks for numbered frames", p.Out)
	case !p.format.suits(p.Out):
		return fmt.Errorf("the JSON goes beside the sheet, which needs a name such as sprites%s", p.format.extensions[0])
	}
	return nil
}

// packAtlas lays out what plays or, if nothing was asked for, all six states.
func (p *Picture) packAtlas(avatar *motion.Avatar) (subject, error) {
	var s subject
	add := func(name string, m motion.Motion) {
		clip := m.Fit(p.duration).Loop(p.fps)
		s.animations = append(s.animations, raster.Animation{Name: name, Clip: clip})
		s.frames += clip.Frames
	}
	switch {
	case p.timeline != nil:
		m, err := avatar.Timeline(p.timeline)
		if err != nil {
			return s, err
		}
		add("timeline", m)
	case p.hasAct():
		add(p.act.String(), avatar.Play(p.act))
	default:
		for _, state := range motion.States() {
			add(state.String(), avatar.Play(state))
		}
	}
	var err error
	s.atlas, err = raster.NewAtlas(s.animations...)
	return s, err
}

func encodePNGSprites(d *drawing, w io.Writer) error {
	return d.atlas.EncodePNG(d.ctx, w, d.ink(), d.background, d.rasterOptions())
}

func encodeSVGSprites(d *drawing, w io.Writer) error {
	o := d.svgOptions()
	o.Size = 0 // the atlas counts in the sheet's own pixels
	return svg.EncodeSheet(w, d.atlas.Size(), d.atlas.Sprites(), o)
}

func (d *drawing) encodeAtlas(w io.Writer) error { return d.atlas.EncodeJSON(w, filepath.Base(d.Out)) }
