package raster

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	maxCodes  = 1 << 12
	tableBits = 15
)

// An lzwCoder writes GIF image data.
//
// It differs from compress/lzw in two ways. It chooses its pixels: one that is
// already on screen is written as itself or as unpainted, whichever makes the
// longer match. And it jumps along runs, where that walks them pixel by pixel.
type lzwCoder struct {
	// table holds prefix<<20 | index<<12 | code. Of two strings that hash alike
	// the older is forgotten, which costs under 1% in size and saves a loop whose
	// length the processor could not predict.
	table [1 << tableBits]uint32
	runs  [0x100][]uint16 // runs[i][n-1] is the code for index i repeated n times
	next  uint32          // the first free code
	width uint            // of a code, in bits

	out     []byte
	pending uint64
	filled  uint // bits of pending
}

// encode appends the image data for now. Where before has the same index, the
// pixel may be left unpainted.
func (c *lzwCoder) encode(dst, now, before []byte) []byte {
	indexBits := indexSize(now)
	clearCode := uint32(1) << indexBits
	c.out, c.pending, c.filled, c.width = c.out[:0], 0, 0, uint(indexBits)+1
	c.write(clearCode)
	c.reset(indexBits)

	before = before[:len(now)]
	var code uint32
	for at := 0; at < len(now); {
		first, run := c.chooseRun(now[at:], before[at:])
		if at > 0 {
			c.write(code)
			if c.next < maxCodes {
				c.define(code, first)
			} else {
				c.write(clearCode)
				c.reset(indexBits)
			}
		}
		run = min(run, len(c.runs[first]))
		code = uint32(c.runs[first][run-1])
		for at += run; at < len(now); at++ {
			index, other := now[at], now[at]
			if index == before[at] {
				other = unpainted
			}
			// Of two matches the newer code is the likelier to go on.
			longer := max(c.find(code, index), c.find(code, other))
			if longer == 0 {
				break
			}
			code = longer
		}
	}
	c.write(code)
	if c.next == 1<<c.width && c.next < maxCodes {
		c.width++ // as the decoder does, having defined a code for the last one
	}
	c.write(clearCode + 1)
	if c.filled > 0 {
		c.out = append(c.out, byte(c.pending))
	}

	dst = append(dst, byte(indexBits))
	for block := range slices.Chunk(c.out, 0xff) {
		dst = append(append(dst, byte(len(block))), block...)
	}
	return append(dst, 0)
}

// indexSize returns how many bits the largest index needs. GIF's least is 2.
func indexSize(indices []byte) int {
	var all uint64
	for ; len(indices) >= 8 && all&(0x80*everyByte) == 0; indices = indices[8:] {
		all |= word(indices)
	}
	var largest uint8
	for _, index := range binary.LittleEndian.AppendUint64(make([]byte, 0, 8), all) {
		largest |= index
	}
	for _, index := range indices[:min(len(indices), 8)] {
		largest |= index
	}
	return max(bits.Len8(largest), 2)
}

// chooseRun returns the index to start a match with, and how far it repeats, up
// to one more than the longest run of it that has a code.
func (c *lzwCoder) chooseRun(now, before []byte) (index uint8, run int) {
	index = now[0]
	limit, keptLimit := len(c.runs[index])+1, len(c.runs[unpainted])+1
	run, kept := 16, 16
	if len(now) >= 16 && len(before) >= 16 {
		low, high, repeated := word(now), word(now[8:]), uint64(index)*everyByte
		run, kept = equalBytes(low^repeated, high^repeated), equalBytes(low^word(before), high^word(before[8:]))
	}
	if run|kept >= 16 {
		run = 1 + commonPrefix(now, now[1:min(len(now), limit)])
		kept = commonPrefix(now, before[:min(len(before), keptLimit)])
	}
	run, kept = min(run, limit), min(kept, keptLimit)
	if kept >= run {
		index, run = unpainted, kept
	}
	return index, run
}

func (c *lzwCoder) reset(indexBits int) {
	clear(c.table[:])
	for i := range 1 << indexBits {
		c.runs[i] = append(c.runs[i][:0], uint16(i))
	}
	c.next, c.width = 1<<indexBits+2, uint(indexBits)+1
}

func slot(key uint32) uint32 { return key * 0x9e3779b1 >> (32 - tableBits) }

// find returns the code for prefix followed by index, or else 0.
func (c *lzwCoder) find(prefix uint32, index uint8) uint32 {
	key := prefix<<8 | uint32(index)
	code := c.table[slot(key)] ^ key<<12
	if code >= maxCodes {
		code = 0
	}
	return code
}

// define gives the next code to prefix followed by index.
func (c *lzwCoder) define(prefix uint32, index uint8) {
	key := prefix<<8 | uint32(index)
	c.table[slot(key)] = key<<12 | c.next
	if run := c.runs[index]; uint32(run[len(run)-1]) == prefix {
		c.runs[index] = append(run, uint16(c.next))
	}
	if c.next == 1<<c.width {
		c.width++
	}
	c.next++
}

// write always stores a whole word, and keeps the bytes of it that are complete.
func (c *lzwCoder) write(code uint32) {
	c.pending |= uint64(code) << (c.filled % 8)
	c.filled += c.width
	c.out = binary.LittleEndian.AppendUint32(c.out, uint32(c.pending))[:len(c.out)+int(c.filled/8)]
	c.pending >>= c.filled & 24
	c.filled %= 8
}
