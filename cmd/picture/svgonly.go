//go:build svgonly

package picture

// The build tag svgonly leaves out the formats made of pixels, and sheets with
// their fonts. It is for the engine in the browser, where every byte is downloaded.

import (
	"errors"
	"io"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

// Formats returns every format that can be written.
func Formats() []*Format { return []*Format{SVG} }

// A Board is a kind of sheet. This build has none.
type Board string

func (b Board) String() string { return string(b) }

var errNoSheets = errors.New("this build draws no sheets")

func boardNames() []string                                      { return nil }
func parseBoard(string) (Board, error)                          { return "", errNoSheets }
func decidedBy(Board) trait                                     { return 0 }
func (*Picture) layOutSheet() (*raster.Film, error)             { return nil, errNoSheets }
func (*Picture) layOutPet(*motion.Avatar) (*raster.Film, error) { return nil, errNoSheets }
func encodePetJSON(*encoder, io.Writer) error                   { return errNoSheets }
func encodeAtlasJSON(*encoder, io.Writer) error                 { return errNoSheets }
