package sprite

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/buddy-avatar/buddy/cmd/picture"
)

// A Character is one that paths can name.
type Character struct {
	*picture.Character
	// ID changes with every edit, so that its sprites can be kept for good.
	ID string
}

// NewCharacter returns c with its ID.
func NewCharacter(c *picture.Character) *Character {
	packed, err := c.MarshalBinary()
	if err != nil {
		packed = []byte(rand.Text()) // caches lose, but are never wrong
	}
	sum := sha256.Sum256(packed)
	return &Character{c, hex.EncodeToString(sum[:6])}
}

// hasFill reports whether c has colours of its own, which a given ink replaces.
func (c *Character) hasFill() bool { return c.Style.Fill.Original || len(c.Style.Fill.Colors) > 0 }

// A Cast is the characters of a server or of an exported folder.
type Cast []*Character

// NewCast returns the cast of some characters.
func NewCast(all picture.Characters) (cast Cast) {
	for _, c := range all {
		cast = append(cast, NewCharacter(c))
	}
	return cast
}

// Characters is the inverse of [NewCast].
func (cast Cast) Characters() (all picture.Characters) {
	for _, c := range cast {
		all = append(all, c.Character)
	}
	return all
}

func (cast Cast) find(matches func(*Character) bool) *Character {
	if i := slices.IndexFunc(cast, matches); i >= 0 {
		return cast[i]
	}
	return nil
}
