//go:build !svgonly

package picture

import (
	"golang.org/x/text/unicode/norm"

	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/raster/sheet"
)

// A Board is a kind of sheet, such as [sheet.States].
type Board = sheet.Board

func boardNames() []string { return sheet.Names() }

func parseBoard(name string) (Board, error) { return sheet.Parse(name) }

// decidedBy returns the traits of the options that a board sets for itself.
func decidedBy(b Board) (traits trait) {
	switch b {
	case sheet.Sizes:
		traits = picksSide
	case sheet.Colors:
		traits = picksInk
	case sheet.Shapes:
		traits = picksBody
	case sheet.Seeds:
		traits = picksInk | picksBody | picksIdentity
	case sheet.Filmstrip:
		traits = movesFrames
	}
	if !b.Plays() {
		traits |= picksAct
	}
	return traits
}

func (p *Picture) layOutSheet() (*raster.Film, error) {
	s := &p.spec
	o := sheet.Options{
		Avatar: p.Avatar, Ink: p.Ink, Background: p.Background, Theme: s.Theme,
		Act: s.Act, Timeline: s.Timeline, Cells: s.Cells, Once: s.Loop == PlayOnce, Duration: s.Duration, Time: s.Time,
		Labels: map[string]string{}, Font: s.Font, FontIndex: s.FontIndex,
	}
	o.Avatar.Size = s.Size // boards have defaults of their own, as for the act
	if p.moves() {
		o.FPS = p.FPS
	}
	for key, label := range s.Labels {
		o.Labels[key] = norm.NFC.String(label) // a font has é, but seldom the accent alone
	}
	return s.Sheet.Film(o)
}
