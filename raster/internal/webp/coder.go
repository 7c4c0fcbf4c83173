package webp

import "encoding/binary"

// A coder writes an image as tokens, in prefix codes made for them.
type coder struct {
	bitWriter
	tokens    []token
	greenOnly bool // the literals are indices

	green, red, blue, alpha, distance code
	builder                           codeBuilder
}

// writeImage writes the tokens. If they are indices, stored may renumber them.
func (c *coder) writeImage(main bool, stored *[0x100]uint8) {
	c.put(0, 1) // no colour cache
	if main {
		c.put(0, 1) // one set of codes serves the whole image
	}
	c.count(stored)
	const distances = 40
	c.builder.write(&c.bitWriter, &c.green, greens)
	c.builder.write(&c.bitWriter, &c.red, 0x100)
	c.builder.write(&c.bitWriter, &c.blue, 0x100)
	c.builder.write(&c.bitWriter, &c.alpha, 0x100)
	c.builder.write(&c.bitWriter, &c.distance, distances)
	c.writeTokens()
}

func (c *coder) count(stored *[0x100]uint8) {
	for i := range c.tokens {
		switch t := &c.tokens[i]; {
		case t.symbol >= firstLength:
			symbol, _ := split(uint32(t.neighbour))
			c.distance.counts[symbol]++
		case stored != nil:
			t.symbol = uint16(stored[t.symbol])
		case !c.greenOnly:
			c.red.counts[uint8(t.value)]++
			c.blue.counts[uint8(t.value>>16)]++
			c.alpha.counts[t.value>>24]++
		}
		c.green.counts[c.tokens[i].symbol]++
	}
}

func (c *coder) writeTokens() {
	var copies [len(neighbours)]codeword
	for n := range copies {
		symbol, extraBits := split(uint32(n))
		copies[n] = c.distance.words[symbol].then(codeword{uint32(n) & (1<<extraBits - 1), extraBits})
	}
	w := c.bitWriter
	for _, t := range c.tokens {
		word := c.green.words[t.symbol]
		switch {
		case t.symbol >= firstLength:
			_, extraBits := split(t.value)
			w.write(word.then(codeword{t.value & (1<<extraBits - 1), extraBits}))
			word = copies[t.neighbour]
		case !c.greenOnly:
			w.write(word.then(c.red.words[uint8(t.value)]))
			word = c.blue.words[uint8(t.value>>16)].then(c.alpha.words[t.value>>24])
		}
		w.write(word)
	}
	c.bitWriter = w
}

// A codeword is up to 32 bits, the first of them lowest.
type codeword struct{ bits, length uint32 }

func (a codeword) then(b codeword) codeword {
	return codeword{a.bits | b.bits<<(a.length&31), a.length + b.length}
}

// A bitWriter appends bits, lowest first.
type bitWriter struct {
	out     []byte
	pending uint64
	filled  uint32 // bits of pending, under 32
}

func (w *bitWriter) write(c codeword) {
	w.pending |= uint64(c.bits) << (w.filled & 31)
	if w.filled += c.length; w.filled >= 32 {
		w.out = binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))
		w.pending, w.filled = w.pending>>32, w.filled-32
	}
}

func (w *bitWriter) put(bits, length uint32) { w.write(codeword{bits, length}) }

// flush pads the last byte and returns them all.
func (w *bitWriter) flush() []byte {
	return binary.LittleEndian.AppendUint32(w.out, uint32(w.pending))[:len(w.out)+int(w.filled+7)/8]
}
