package motion

import (
	"encoding/binary"
	"image/color"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/motion/internal/digest"
)

// An Identity is the character that a seed gives an avatar.
type Identity struct {
	Ink   color.NRGBA // pass it through [ink.Legible] for the background at hand
	Body  *geometry.Body
	Score uint64
	Phase float64
}

// A seed chooses among the first so many inks and bodies. Any that are added
// later stay out of it, so that no upgrade changes a face.
const seededInks, seededBodies = 16, 18

// Identify returns the identity for any text. It hashes the UTF-8 bytes as they
// are, so letter case and spaces matter. The choice is the same in every release.
func Identify(seed string) Identity {
	sum := digest.SHA256([]byte(seed))
	word := func(i int) uint64 { return binary.BigEndian.Uint64(sum[8*i:]) }
	body, _ := geometry.ParseBody(geometry.BodyNames()[word(1)%seededBodies]) // a listed name parses
	return Identity{
		Ink:   ink.All()[word(0)%seededInks].Color,
		Body:  body,
		Score: word(2) | 1, // zero is the original score
		Phase: float64(word(3)>>48) / (1 << 16),
	}
}
