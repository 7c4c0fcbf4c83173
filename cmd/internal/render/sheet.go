package render

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/unicode/norm"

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
		names = append(names, "shape", "outline")
	case sheet.Seeds:
		names = append(names, "color", "project", "shape", "outline", "seed")
	case sheet.Filmstrip:
		names = append(names, "fps", "animate")
	}
	return names
}

func (p *Picture) canBeSheet() error {
	if p.format.Vector {
		return fmt.Errorf("it is made of pixels and cannot be %s (write a .png or .gif)", p.format)
	}
	if p.format.icon {
		return errors.New("it is too large for an ico (write a .png or .gif)")
	}
	return nil
}

func (p *Picture) isSheet() error {
	if !p.Has("sheet") {
		return errors.New("only a sheet has text (add sheet, such as states)")
	}
	return nil
}

func (p *Picture) layOut() (*raster.Film, error) {
	o := sheet.Options{
		Avatar: p.Character(), Ink: p.ink(), Background: p.background, Theme: p.theme,
		Timeline: p.timeline, Duration: p.duration, Labels: p.labels, FontIndex: p.fontIndex,
	}
	// Boards have defaults of their own.
	if !p.Has("size") {
		o.Avatar.Size = 0
	}
	if p.hasAct() {
		o.Act = p.act
	}
	if p.Has("time") {
		o.Time = &p.time
	}
	if p.moves() {
		o.FPS = p.fps
	}
	var err error
	if p.Has("font") {
		if o.Font, err = readFont(p.font); err != nil {
			return nil, p.setting("font").blame(fmt.Errorf("font: %w", err))
		}
	}
	return p.board.Film(o)
}

func readFont(path string) ([]byte, error) {
	if err := checkFile(path, maxFontBytes); err != nil {
		return nil, err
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
		labels[key] = norm.NFC.String(label) // a font has é, but seldom the accent alone
	}
	return labels, nil
}
