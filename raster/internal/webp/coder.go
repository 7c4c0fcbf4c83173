package webp

import (
	"github.com/buddy-avatar/buddy/raster/internal/huffman"
	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// A coder writes an image as tokens, in prefix codes made for them.
type coder struct {
	huffman.Writer
	tokens    []token
	greenOnly bool // the literals are indices

	green, red, blue, alpha, distance huffman.Code
	builder                           huffman.Builder
}

// writeImage writes the tokens. If they are indices, stored may renumber them.
func (c *coder) writeImage(main bool, stored *[0x100]uint8) {
	c.Put(0, 1) // no colour cache
	if main {
		c.Put(0, 1) // one set of codes serves the whole image
	}
	c.count(stored)
	const distances = 40
	c.writeCode(&c.green, greens)
	c.writeCode(&c.red, 0x100)
	c.writeCode(&c.blue, 0x100)
	c.writeCode(&c.alpha, 0x100)
	c.writeCode(&c.distance, distances)
	c.writeTokens()
}

func (c *coder) count(stored *[0x100]uint8) {
	for i := range c.tokens {
		switch t := &c.tokens[i]; {
		case t.symbol >= firstLength:
			symbol, _ := huffman.Split(uint32(t.neighbour))
			c.distance.Counts[symbol]++
		case stored != nil:
			t.symbol = uint16(stored[t.symbol])
		case !c.greenOnly:
			c.red.Counts[uint8(t.value)]++
			c.blue.Counts[uint8(t.value>>16)]++
			c.alpha.Counts[t.value>>24]++
		}
		c.green.Counts[c.tokens[i].symbol]++
	}
}

func (c *coder) writeTokens() {
	var copies [len(neighbours)]huffman.Word
	for n := range copies {
		symbol, extra := huffman.Split(uint32(n))
		copies[n] = c.distance.Words[symbol].Then(extra)
	}
	w := c.Writer
	for _, t := range c.tokens {
		word := c.green.Words[t.symbol]
		switch {
		case t.symbol >= firstLength:
			_, extra := huffman.Split(t.value)
			w.Write(word.Then(extra))
			word = copies[t.neighbour]
		case !c.greenOnly:
			w.Write(word.Then(c.red.Words[uint8(t.value)]))
			word = c.blue.Words[uint8(t.value>>16)].Then(c.alpha.Words[t.value>>24])
		}
		w.Write(word)
	}
	c.Writer = w
}

// writeCode makes and writes the code of an alphabet of the given size.
func (c *coder) writeCode(code *huffman.Code, size int) {
	used := c.builder.Used(code.Counts[:size])
	if n := len(used); n == 0 || n <= 2 && used[n-1] < 0x100 {
		c.writeSimpleCode(code, used)
		return
	}
	smooth(code.Counts[:min(size, 0x100)])
	c.builder.Build(code, size)
	c.Put(0, 1)
	c.builder.WriteLengthCode(&c.Writer, []uint8{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15})
	c.Put(0, 1) // the description covers the whole alphabet
	c.builder.WriteDescription(&c.Writer)
}

// writeSimpleCode writes a code of at most two literals.
func (c *coder) writeSimpleCode(code *huffman.Code, used []uint16) {
	if len(used) == 0 {
		used = append(used, 0)
	}
	more, first := uint32(len(used)-1), uint32(used[0])
	wide := pixel.Bit(first > 1)
	c.Put(1|more<<1|wide<<2|first<<3, 4+7*wide)
	if more == 1 {
		c.Put(uint32(used[1]), 8)
	}
	for i, symbol := range used {
		code.Words[symbol], code.Counts[symbol] = huffman.Low(uint32(i), more), 0
	}
}

// smooth evens out the counts of rare neighbouring symbols. Their differences are
// chance, and would take more bits to describe than they save.
func smooth(counts []uint32) {
	const span = 16
	for ; len(counts) >= span; counts = counts[span:] {
		var sum, most, used uint32
		for _, n := range counts[:span] {
			sum, most, used = sum+n, max(most, n), used+pixel.Bit(n != 0)
		}
		if mean := (sum + span/2) / span; used >= span/2 && most <= 2*mean+2 {
			for i := range span {
				counts[i] = max(mean, 1)
			}
		}
	}
}
