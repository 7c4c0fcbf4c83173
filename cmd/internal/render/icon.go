package render

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

const maxIconSide = 256

func parseSizes(text string) (sizes []int, err error) {
	for _, item := range splitList(text) {
		size, err := parseWhole(item, motion.MinSize, maxIconSide)
		if err != nil {
			return nil, err
		}
		sizes = append(sizes, size)
	}
	if sizes == nil {
		return nil, badValue(text, "sizes such as 16,32,48")
	}
	slices.Sort(sizes)
	return slices.Compact(sizes), nil
}

func (p *Picture) isIcon() error {
	if !p.format.icon {
		return errors.New("only an .ico holds several (set size)")
	}
	return nil
}

func (p *Picture) canBeSized() error {
	switch {
	case !p.format.icon:
		return nil
	case p.setting("size").inherited:
		return errors.New("as a default it leaves icons their sizes")
	case p.avatar.Size > maxIconSide:
		return fmt.Errorf("an ico is at most %d pixels wide", maxIconSide)
	}
	return nil
}

func (p *Picture) canBeScaled() error {
	if p.format.icon {
		return errors.New("an ico has sizes instead, such as 16,32,48")
	}
	return nil
}

// sides returns the side in device pixels of each of the picture's images.
func (p *Picture) sides() []int {
	if p.format.icon && !p.Has("size") {
		return p.sizes
	}
	return []int{geometry.Round(float64(p.avatar.Size) * p.avatar.Scale)}
}

// encodeICO draws each size afresh, so that the small ones get their bolder details.
func encodeICO(d *drawing, w io.Writer, _ int) error {
	var images []*image.NRGBA
	for _, side := range d.sides() {
		film, err := d.filmAt(side)
		if err != nil {
			return err
		}
		images = append(images, film.Image(0))
	}
	return raster.EncodeICO(d.ctx, w, images, d.rasterOptions())
}
