package bundle

import (
	"encoding/json"
	"fmt"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// A stand-in is scaled to any size. It is smooth up to 256 px, with vertices at halves of those.
const standInSize, standInScale, standInUnits = 64, 4, 2

// builtinModule returns the module that ../src/builtin.d.ts describes.
func builtinModule() (module []byte, err error) {
	manifest, err := sprite.NewManifest(sprite.Set{Shape: "blob", Size: standInSize, Cell: standInSize, FPS: sprite.DefaultFPS}, 0, motion.Moods()...)
	if err != nil {
		return nil, err
	}
	labels := map[string]map[string]string{}
	for name, act := range manifest.Acts {
		if act.Labels != nil {
			labels[name] = act.Labels
		}
	}
	avatar, err := motion.NewAvatar(motion.Options{Size: standInSize, Scale: standInScale})
	if err != nil {
		return nil, err
	}
	stills := map[string][]map[string]string{}
	for _, state := range motion.States() {
		stills[state.String()] = paths(avatar.Play(state).Still().Scene(0))
	}
	constants := []struct {
		name  string
		value any
	}{
		{"INKS", manifest.Inks}, {"LABELS", labels}, {"STILLS", stills}, {"STILL_SIDE", standInSize * standInScale * standInUnits},
		{"GREY", map[string]string{"light": ink.Hex(ink.Light.Grey()), "dark": ink.Hex(ink.Dark.Grey())}},
	}
	for _, c := range constants {
		text, err := json.Marshal(c.value)
		if err != nil {
			return nil, err
		}
		module = fmt.Appendf(module, "const %s = %s;\n", c.name, text)
	}
	return module, nil
}

// paths returns the attributes of a path for each shape. A gradient becomes its middle colour.
func paths(s *geometry.Scene) (all []map[string]string) {
	const unit = geometry.Subpixels / standInUnits
	for _, shape := range s.Shapes {
		var d []byte
		for _, ring := range shape.Polygon {
			var last geometry.Vertex
			d = append(d, 'M')
			for i, v := range ring {
				v = geometry.Vertex{X: (v.X + unit/2) / unit, Y: (v.Y + unit/2) / unit}
				d = fmt.Appendf(d, "%d %d ", v.X-last.X, v.Y-last.Y)
				if last = v; i == 0 {
					d = append(d, 'l')
				}
			}
		}
		path := map[string]string{"d": string(d)}
		if stops := shape.Paint.Stops; len(stops) > 0 {
			path["fill"] = ink.Hex(stops[len(stops)/2].Color)
		}
		if shape.Alpha < 0xff {
			path["opacity"] = fmt.Sprintf("%.2f", float64(shape.Alpha)/0xff)
		}
		all = append(all, path)
	}
	return all
}
