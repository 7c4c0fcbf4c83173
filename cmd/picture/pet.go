//go:build !svgonly

package picture

import (
	"cmp"
	"encoding/json"
	"image"
	"io"
	"path/filepath"
	"time"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

// A pet's sheet, in version 1 of the Codex format, has a row for each of petRows.
const petColumns, petCellHeight = 8, 208

// PetMark ends the description in the pet.json of every pet that buddy draws, and
// so tells it from a pet that must not be overwritten.
const PetMark = "Drawn by buddy."

// layOutPet returns the sheet. A row's frames are unevenly timed, so each shows its
// motion at the time when Codex will show it.
func (p *Picture) layOutPet(avatar *motion.Avatar) (*raster.Film, error) {
	side, rows := p.Avatar.Side(), petRows()
	film := &raster.Film{Width: petColumns * side, Height: len(rows) * petCellHeight, Frames: 1}
	for y, row := range rows {
		m, at := avatar.Play(&row.Animation), time.Duration(0)
		for x, delay := range row.delays {
			corner := image.Pt(x*side, y*petCellHeight+(petCellHeight-side)/2)
			film.Cells, at = append(film.Cells, raster.Cell{At: corner, Clip: m.At(at), Ink: p.Ink}), at+delay
		}
	}
	return film, nil
}

func encodePetJSON(e *encoder, w io.Writer) error {
	folder, err := filepath.Abs(e.name) // "." has a name too
	if err != nil {
		return err
	}
	id := filepath.Base(folder)
	name := id
	if c := e.spec.Character; c != nil {
		name = cmp.Or(c.Name, name)
	}
	if label := e.spec.Label; label != nil {
		name = cmp.Or(*label, name)
	}
	text := json.NewEncoder(w)
	text.SetIndent("", "  ")
	return text.Encode(struct {
		ID          string `json:"id"`
		DisplayName string `json:"displayName"`
		Description string `json:"description"`
		Sheet       string `json:"spritesheetPath"`
	}{id, name, "Its motion shows what your agent is doing. " + PetMark, filepath.Base(e.Path(petSheetFile))})
}
