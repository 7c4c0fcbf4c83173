package webp

import (
	"image"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/huffman"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
	"github.com/buddy-avatar/buddy/raster/internal/quant"
)

// The green alphabet has the literals, and then the lengths of copies.
const (
	firstLength = 256
	greens      = firstLength + 24
	maxLength   = 4096
)

// A token is a literal or a copy.
type token struct {
	symbol    uint16 // of the green alphabet
	neighbour uint16 // which a copy starts at
	value     uint32 // a literal's pixel, or a copy's length less one
}

// neighbours are the first of the format's short codes for distances: how far
// to the left a copy starts, and how far up.
var neighbours = [...]image.Point{{0, 1}, {1, 0}, {1, 1}, {-1, 1}, {0, 2}, {2, 0}, {1, 2}, {-1, 2}, {2, 1}, {-2, 1}}

const above, before = 0, 1

// distancesIn returns how far back each neighbour is in an image.
func distancesIn(width int) (distances [len(neighbours)]int) {
	for i, n := range neighbours {
		distances[i] = max(n.X+n.Y*width, 1)
	}
	return distances
}

func copyToken(neighbour, length int) token {
	symbol, _ := huffman.Split(uint32(length - 1))
	return token{uint16(firstLength + symbol), uint16(neighbour), uint32(length - 1)}
}

// parseIndices makes tokens of an image with one byte to a pixel, taking the
// longest copy from any neighbour. If the indices are those of a reduced image,
// it swaps them where that starts a copy or lengthens one.
func (c *coder) parseIndices(indices []byte, width int, reduced *quant.Image) {
	tokens, d := c.tokens[:0], distancesIn(width)
	reach := slices.Max(d[:])
	for i := 0; i < len(indices); {
		var best match
		var slack int32
		if reduced != nil {
			slack = reduced.Slack()
		}
		if i >= reach && i+8 <= len(indices) {
			here := pixel.Word(indices[i:])
			differs := func(n int) uint64 { return here ^ pixel.Word(indices[i-d[n]:i-d[n]+8:i-d[n]+8]) }
			x0, x1, x2, x3 := differs(0), here^uint64(indices[i-1])*pixel.EveryByte, differs(2), differs(3)
			x6, x7, x8, x9 := differs(6), differs(7), differs(8), differs(9)
			best = max(matchOf(0, x0), matchOf(1, x1), matchOf(2, x2), matchOf(3, x3), matchOf(6, x6), matchOf(7, x7), matchOf(8, x8), matchOf(9, x9))
			if best.length() < 2 && reduced != nil {
				const rest = ^uint64(0xff)
				near := max(matchOf(0, x0&rest), matchOf(1, x1&rest), matchOf(2, x2&rest), matchOf(3, x3&rest), matchOf(6, x6&rest), matchOf(7, x7&rest), matchOf(8, x8&rest), matchOf(9, x9&rest))
				if near.length() >= 2 && reduced.Swap(i, indices[i-d[near.neighbour()]], &slack) {
					best = near
				}
			}
		}
		ahead := indices[i:min(i+maxLength, len(indices))]
		if best == 0 || best.length() == 8 {
			for n, distance := range d[:4] {
				// A neighbour can do better only if it has the pixel where the best one ends.
				if end := best.length(); distance <= i && end < len(ahead) && ahead[end] == indices[i+end-distance] {
					best = max(best, newMatch(n, pixel.CommonPrefix(ahead, indices[i-distance:])))
				}
			}
		}
		length := best.length()
		if reduced != nil && length > 0 {
			for from := indices[i-d[best.neighbour()]:]; length < len(ahead) && (ahead[length] == from[length] || reduced.Swap(i+length, from[length], &slack)); {
				length += pixel.CommonPrefix(ahead[length:], from[length:])
			}
		}
		if length > 1 {
			tokens = append(tokens, copyToken(best.neighbour(), length))
			i += length
		} else {
			tokens = append(tokens, token{symbol: uint16(indices[i])})
			i++
		}
	}
	c.tokens, c.greenOnly = tokens, true
}

// A match is a possible copy. The greater of two is the longer, or else that from
// the earlier neighbour.
type match int

func newMatch(neighbour, length int) match { return match(length<<4 | (15 - neighbour)) }

// matchOf returns the match within eight pixels, given how they differ from a neighbour's.
func matchOf(neighbour int, differences uint64) match {
	return newMatch(neighbour, pixel.ZeroBytes(differences))
}

func (m match) length() int    { return int(m >> 4) }
func (m match) neighbour() int { return 15 - int(m&15) }

// parsePixels makes tokens of an image with four bytes to a pixel. More
// neighbours and a colour cache were measured to save under 1% together.
func (c *coder) parsePixels(pix []byte, width int) {
	tokens := c.tokens[:0]
	for i, n := 0, len(pix)/pixel.Size; i < n; {
		p, neighbour, length := pixel.At(pix, i), before, 0
		ahead := pix[i*pixel.Size : min(i+maxLength, n)*pixel.Size]
		if i > 0 && i+1 < n {
			pair := pixel.Word(ahead)
			if pair == pixel.Word(pix[(i-1)*pixel.Size:]) {
				length = pixel.RunLength(ahead)
			}
			if from := i - width; from >= 0 && pair == pixel.Word(pix[from*pixel.Size:]) &&
				length*pixel.Size < len(ahead) && pixel.At(pix, from+length) == pixel.At(ahead, length) {
				if l := pixel.CommonPrefix(ahead, pix[from*pixel.Size:]) / pixel.Size; l > length {
					neighbour, length = above, l
				}
			}
		}
		if length > 0 {
			tokens = append(tokens, copyToken(neighbour, length))
			i += length
		} else {
			tokens = append(tokens, token{symbol: uint16(p >> 8 & 0xff), value: uint32(p)})
			i++
		}
	}
	c.tokens, c.greenOnly = tokens, false
}
