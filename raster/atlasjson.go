//go:build !svgonly

package raster

import (
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/buddy-avatar/buddy/raster/internal/frames"
)

// The parts of TexturePacker's "JSON (Hash)" layout. Timing is our addition,
// with a frame's duration where Aseprite puts it.
type (
	atlasFile struct {
		Frames     map[string]atlasFrame `json:"frames"`
		Animations map[string][]string   `json:"animations"`
		Meta       atlasMeta             `json:"meta"`
	}
	atlasFrame struct {
		Frame            atlasRect `json:"frame"`
		Rotated          bool      `json:"rotated"`
		Trimmed          bool      `json:"trimmed"`
		SpriteSourceSize atlasRect `json:"spriteSourceSize"`
		SourceSize       atlasSize `json:"sourceSize"`
		Duration         int64     `json:"duration"`
	}
	atlasMeta struct {
		App    string                 `json:"app"`
		Image  string                 `json:"image"`
		Format string                 `json:"format"`
		Size   atlasSize              `json:"size"`
		Scale  string                 `json:"scale"`
		Timing map[string]atlasTiming `json:"timing"`
	}
	atlasTiming struct {
		FrameRate float64 `json:"frameRate"`
		Duration  int64   `json:"duration"`
	}
	atlasSize struct {
		W int `json:"w"`
		H int `json:"h"`
	}
	atlasRect struct {
		X int `json:"x"`
		Y int `json:"y"`
		atlasSize
	}
)

// EncodeJSON writes the atlas to w in the TexturePacker layout that Phaser and
// PixiJS load. image is the sheet's file name, relative to the atlas.
//
// Frames are named like done_0000 and listed in order under "animations". Each
// has a "duration" in milliseconds, and "meta.timing" has the "frameRate" and
// "duration" of each animation. Both are zero for a still.
func (a *Atlas) EncodeJSON(w io.Writer, image string) error {
	sheet, size := a.Size(), atlasSize{a.side, a.side}
	file := atlasFile{
		Frames: map[string]atlasFrame{}, Animations: map[string][]string{},
		Meta: atlasMeta{App: "buddy", Image: image, Format: "RGBA8888", Size: atlasSize{sheet.X, sheet.Y}, Scale: "1", Timing: map[string]atlasTiming{}},
	}
	for _, animation := range a.animations {
		clip := animation.Clip
		timing := atlasTiming{Duration: frames.TicksIn(clip.Length, time.Millisecond)}
		if clip.Length > 0 {
			timing.FrameRate = float64(clip.Frames) / clip.Length.Seconds()
		}
		file.Meta.Timing[animation.Name] = timing
		for frame := range clip.Frames {
			name, at := fmt.Sprintf("%s_%04d", animation.Name, frame), a.corner(len(file.Frames))
			file.Animations[animation.Name] = append(file.Animations[animation.Name], name)
			file.Frames[name] = atlasFrame{
				Frame: atlasRect{at.X, at.Y, size}, SpriteSourceSize: atlasRect{atlasSize: size}, SourceSize: size,
				Duration: frames.Delay(timing.Duration, frame, clip.Frames),
			}
		}
	}
	return json.NewEncoder(w).Encode(file)
}
