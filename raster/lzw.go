package raster

import (
	"encoding/binary"
	"slices"
)

const (
	maxCodes  = 1 << 12
	tableBits = 14
)

// An lzwCoder writes GIF image data.
//
// It differs from compress/lzw in two ways. It chooses its pixels: one that is
// already on screen is written as itself or as unpainted, whichever makes the
// longer match. And it jumps along runs, where that walks them pixel by pixel.
type lzwCoder struct {
	table [1 << tableBits]uint32 // prefix<<20 | index<<12 | code, or 0; open addressing
	runs  [0x100][]uint16        // runs[i][n-1] is the code for index i repeated n times
	next  uint32                 // the first free code
	width uint                   // of a code, in bits

	out     []byte
	pending uint64
	filled  uint // bits of pending
}

// encode appends the image data for now, whose indices have the given size.
// Where before has the same index, the pixel may be left unpainted.
func (c *lzwCoder) encode(dst, now, before []byte, indexBits int) []byte {
	clearCode := uint32(1) << indexBits
	c.out, c.pending, c.filled, c.width = c.out[:0], 0, 0, uint(indexBits)+1
	c.write(clearCode)
	c.reset(indexBits)

	var code, slot uint32
	for at := 0; at < len(now); {
		first, run := c.chooseRun(now[at:], before[at:])
		if at > 0 {
			c.write(code)
			if c.next == maxCodes {
				c.write(clearCode)
				c.reset(indexBits)
			} else {
				slot, _ = c.find(code, first)
				c.define(slot, code, first)
			}
		}
		run = min(run, len(c.runs[first]))
		code = uint32(c.runs[first][run-1])
		for at += run; at < len(now); at++ {
			_, longer := c.find(code, now[at])
			if longer == 0 && now[at] == before[at] {
				_, longer = c.find(code, unpainted)
			}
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
	c.out = binary.LittleEndian.AppendUint32(c.out, uint32(c.pending))[:len(c.out)+int(c.filled+7)/8]

	dst = append(dst, byte(indexBits))
	for block := range slices.Chunk(c.out, 0xff) {
		dst = append(append(dst, byte(len(block))), block...)
	}
	return append(dst, 0)
}

// chooseRun returns the index to start a match with, and how far it repeats, up
// to one more than the longest run of it that has a code.
func (c *lzwCoder) chooseRun(now, before []byte) (index uint8, run int) {
	index = now[0]
	run = 1 + commonPrefix(now, now[1:min(len(now), len(c.runs[index])+1)])
	if index == before[0] {
		if kept := commonPrefix(now, before[:min(len(before), len(c.runs[unpainted])+1)]); kept >= run {
			return unpainted, kept
		}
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

// find returns the code for prefix followed by index, or else 0 and the slot for it.
func (c *lzwCoder) find(prefix uint32, index uint8) (slot, code uint32) {
	key := prefix<<8 | uint32(index)
	for slot = key * 0x9e3779b1 >> (32 - tableBits); ; slot++ {
		slot %= 1 << tableBits
		if e := c.table[slot]; e == 0 || e>>12 == key {
			return slot, e % maxCodes
		}
	}
}

// define gives the next code to prefix followed by index.
func (c *lzwCoder) define(slot, prefix uint32, index uint8) {
	c.table[slot] = prefix<<20 | uint32(index)<<12 | c.next
	if run := c.runs[index]; uint32(run[len(run)-1]) == prefix {
		c.runs[index] = append(run, uint16(c.next))
	}
	if c.next == 1<<c.width {
		c.width++
	}
	c.next++
}

func (c *lzwCoder) write(code uint32) {
	c.pending |= uint64(code) << (c.filled % 64)
	if c.filled += c.width; c.filled >= 32 {
		c.out = binary.LittleEndian.AppendUint32(c.out, uint32(c.pending))
		c.pending >>= 32
		c.filled -= 32
	}
}
