package motion

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/buddy-avatar/buddy/geometry"
)

// A Character makes the avatar someone's own: it is what a character file says.
// Write one in Go, or give [Character.UnmarshalBinary] the file that "buddy
// character pack" has made. It must not change once it is in use.
type Character struct {
	// Name is what URLs and the widget call it.
	Name string
	// Body is a named shape, or a drawing that package outline has read. Unless it
	// is nil, it wins over a seed's.
	Body    *geometry.Body
	Style   Style
	Library Library
}

// Limits of a character.
const (
	MaxCharacterName = 100 // bytes
	MaxPackedBytes   = 8 << 20
)

// Check returns an error if c cannot be drawn.
func (c *Character) Check() error {
	if len(c.Name) > MaxCharacterName || !utf8.ValidString(c.Name) || strings.ContainsFunc(c.Name, unicode.IsControl) {
		return fmt.Errorf("bad name %.50q (want one line of at most %d bytes)", c.Name, MaxCharacterName)
	}
	_, err := NewAvatar(Options{Size: MinSize, Body: c.Body, Style: &c.Style, Library: &c.Library})
	return err
}

// A packed character is the signature, the version, and what packer.character walks.
// It needs no parser and no reflection, and so suits the engine in the browser.
const (
	packSignature = "\x89buddy\r\n" // as in PNG, a transfer as text would damage it
	packVersion   = 1
)

// IsPacked reports whether data starts as a packed character does.
func IsPacked(data []byte) bool { return bytes.HasPrefix(data, []byte(packSignature)) }

// MarshalBinary returns c in its packed form, which needs no other file and draws the same pixels.
func (c *Character) MarshalBinary() ([]byte, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	p := packer{data: append([]byte(packSignature), packVersion)}
	if err := p.character(c); err != nil {
		return nil, err
	}
	return p.data, checkPackedSize(p.data)
}

// UnmarshalBinary replaces c with a packed character, and checks it.
func (c *Character) UnmarshalBinary(data []byte) error {
	rest, packed := bytes.CutPrefix(data, []byte(packSignature))
	switch {
	case !packed || len(rest) == 0:
		return errors.New("this is not a packed character (buddy character pack writes one)")
	case rest[0] != packVersion:
		return fmt.Errorf("the character is packed in version %d, and this buddy reads version %d", rest[0], packVersion)
	}
	if err := checkPackedSize(data); err != nil {
		return err
	}
	var read Character
	p := packer{data: rest[1:], reading: true}
	if err := p.character(&read); p.damaged || len(p.data) > 0 {
		return errors.New("the packed character is damaged")
	} else if err != nil {
		return fmt.Errorf("the packed character is damaged: %w", err)
	}
	if err := read.Check(); err != nil {
		return err
	}
	*c = read
	return nil
}

func checkPackedSize(data []byte) error {
	if len(data) > MaxPackedBytes {
		return fmt.Errorf("a packed character is at most %d MiB", MaxPackedBytes>>20)
	}
	return nil
}

func (p *packer) character(c *Character) (err error) {
	packWord(p, &c.Name)
	p.style(&c.Style)
	p.library(&c.Library)

	var shape string
	var drawing *geometry.Drawing
	if c.Body != nil {
		names := geometry.BodyNames()
		if i := slices.IndexFunc(names, func(name string) bool { b, _ := geometry.ParseBody(name); return b == c.Body }); i >= 0 {
			shape = names[i]
		} else if drawing = new(c.Body.Drawing()); !c.Style.Fill.Original {
			drawing.Original = nil
		}
	}
	packWord(p, &shape)
	packOptional(p, &drawing, func(d *geometry.Drawing) {
		p.drawing(d)
		packOptional(p, &d.Original, p.drawing)
	})
	switch {
	case !p.reading || p.damaged:
	case drawing != nil:
		c.Body, err = drawing.Body()
	case shape != "":
		c.Body, err = geometry.ParseBody(shape)
	}
	return err
}

func (p *packer) style(s *Style) {
	p.flags(&s.Fill.Original, &s.Face.Hidden, &s.Ribbons.Hidden, &s.Ribbons.Ink)
	packList(p, &s.Fill.Colors, MaxStyleColors, p.color)
	packList(p, &s.Ribbons.Colors, MaxStyleColors, p.color)
	packOptional(p, &s.Face.At, p.point)
	p.numbers(&s.Face.Size, &s.Face.Spread)
	p.color(&s.Face.Color)
}

// drawing leaves out the original.
func (p *packer) drawing(d *geometry.Drawing) {
	const anyLength = MaxPackedBytes / 16 // no more items than there could be points
	rings := func(rings *[][]geometry.Point) {
		packList(p, rings, anyLength, func(ring *[]geometry.Point) { packList(p, ring, anyLength, p.point) })
	}
	rings(&d.Outline)
	p.point(&d.Face.Centre)
	p.point(&d.Face.Spread)
	p.numbers(&d.Face.EyeSize, &d.Face.Radius)
	p.flags(&d.Face.Flat)
	packInt(p, &d.Face.Kind)
	packList(p, &d.Palette, anyLength, p.color)
	packList(p, &d.Layers, geometry.MaxLayers, func(l *geometry.Layer) {
		rings(&l.Rings)
		packInt(p, &l.Alpha)
		packInt(p, &l.Fill.Kind)
		p.color(&l.Fill.Color)
		p.point(&l.Fill.Space.X)
		p.point(&l.Fill.Space.Y)
		p.point(&l.Fill.Space.Origin)
		packList(p, &l.Fill.Stops, anyLength, func(s *geometry.Stop) {
			packInt(p, &s.Offset)
			p.color(&s.Color)
		})
	})
}

func (p *packer) point(point *geometry.Point) { p.numbers(&point.X, &point.Y) }

func (p *packer) color(c *color.NRGBA) {
	for _, channel := range [...]*uint8{&c.R, &c.G, &c.B, &c.A} {
		packInt(p, channel)
	}
}

func (p *packer) flags(flags ...*bool) {
	for _, flag := range flags {
		bit := 0
		if *flag {
			bit = 1
		}
		if packInt(p, &bit); p.reading {
			*flag = bit != 0
		}
	}
}

func packOptional[T any](p *packer, v **T, value func(*T)) {
	present := *v != nil
	if p.flags(&present); present && p.reading {
		*v = new(T)
	}
	if present {
		value(*v)
	}
}
