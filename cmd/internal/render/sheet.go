package render

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/raster/sheet"
)

// decidedBy lists the options that a board sets for itself.
func decidedBy(b sheet.Board) (names []string) {
	if !b.Plays() {
		names = []string{"state", "mood", "expression", "timeline"}
	}
	switch b {
	case sheet.Sizes:
		names = append(names, "size")
	case sheet.Colors:
		names = append(names, "color", "project")
	case sheet.Shapes:
		names = append(names, "shape")
	case sheet.Seeds:
		names = append(names, "color", "project", "shape", "seed")
	case sheet.Filmstrip:
		names = append(names, "fps", "animate")
	}
	return names
}

func (p *Picture) canBeSheet() error {
	if p.format.Vector {
		return fmt.Errorf("it is made of pixels and cannot be %s (write a .png or .gif)", p.format)
	}
	return nil
}

func (p *Picture) isSheet() error {
	if !p.has("sheet") {
		return errors.New("only a sheet has text (add sheet, such as states)")
	}
	return nil
}

func (p *Picture) layOut() (*raster.Film, error) {
	o := sheet.Options{
		Avatar: p.character(), Ink: p.ink(), Background: p.background, Theme: p.theme,
		Timeline: p.timeline, Duration: p.duration, Labels: p.labels, FontIndex: p.fontIndex,
	}
	// Boards have defaults of their own.
	if !p.has("size") {
		o.Avatar.Size = 0
	}
	if p.has("state") || p.has("mood") || p.has("expression") {
		o.Act = p.act
	}
	if p.has("time") {
		o.Time = &p.time
	}
	if p.moves() {
		o.FPS = p.fps
	}
	var err error
	if p.has("font") {
		if o.Font, err = readFont(p.font); err != nil {
			return nil, p.setting("font").blame(fmt.Errorf("font: %w", err))
		}
	}
	return p.board.Film(o)
}

func readFont(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	case !info.Mode().IsRegular() || info.Size() > maxFontBytes:
		return nil, fmt.Errorf("%s is not a file of at most %d MiB", path, maxFontBytes>>20)
	}
	return os.ReadFile(path)
}

// parseLabels reads pairs such as "idle=Resting,done=Done\, at last".
func parseLabels(text string) (map[string]string, error) {
	labels := map[string]string{}
	for _, item := range splitList(text) {
		key, label, ok := strings.Cut(item, "=")
		if !ok {
			return nil, badValue(item, `pairs such as idle=Resting,done=Finished, and \, for a comma in a text`)
		}
		if _, twice := labels[key]; twice {
			return nil, fmt.Errorf("label %q is given twice", key)
		}
		labels[key] = label
	}
	return labels, nil
}
