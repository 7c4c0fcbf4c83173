package gif

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

const (
	codeBits = 12
	maxCodes = 1 << codeBits
	hashBits = 14
	eraShift = codeBits + 8
)

// An lzwCoder writes GIF image data.
//
// It differs from compress/lzw in two ways. It jumps along runs, where that walks
// them pixel by pixel. And it chooses its pixels: one that is already on screen
// is left unpainted, unless it goes on with a run of its colour.
type lzwCoder struct {
	// table holds era<<20 | index<<12 | code. Of two strings that hash alike the
	// older is forgotten, which costs under 1% in size and saves a loop whose
	// length the processor could not predict.
	table   [1 << hashBits]uint32
	era     uint32           // counts dictionaries, so that the table is seldom cleared
	skipped [maxCodes]uint16 // the code for a code followed by unpainted, or 0
	runs    [0x100][]uint16  // runs[i][n-1] is the code for index i repeated n times
	codes   [maxCodes]uint16 // found, and still to be written

	out     []byte
	pending uint32
	filled  uint // bits of pending
}

// encode appends the image data for now. Where before has the same index, the
// pixel may be left unpainted; where now is unpainted, before must be too.
func (c *lzwCoder) encode(dst, now, before []byte) []byte {
	indexBits := indexSize(now)
	clearCode := uint16(1) << indexBits
	endCode := clearCode + 1
	c.out, c.pending, c.filled = c.out[:0], 0, 0
	c.write([]uint16{clearCode}, indexBits)
	for len(now) > 0 {
		c.reset(indexBits)
		n, taken := c.parse(now, before, uint(endCode)+1)
		now, before = now[taken:], before[taken:]
		if c.codes[n] = clearCode; len(now) == 0 {
			c.codes[n] = endCode
		}
		c.write(c.codes[:n+1], indexBits)
	}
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
	for ; len(indices) >= 32 && all&(0x80*pixel.EveryByte) == 0; indices = indices[32:] {
		all |= pixel.Word(indices) | pixel.Word(indices[8:]) | pixel.Word(indices[16:]) | pixel.Word(indices[24:])
	}
	for _, index := range indices[:min(len(indices), 32)] {
		all |= uint64(index)
	}
	all |= all >> 32
	all |= all >> 16
	return max(bits.Len8(uint8(all|all>>8)), 2)
}

// parse finds codes until the pixels or the dictionary run out. It returns how
// many, and how many pixels they stand for. New codes are numbered from free.
func (c *lzwCoder) parse(now, before []byte, free uint) (codes, taken int) {
	before = before[:len(now)]
	at, code := uint(0), uint(0)
	for next := free - 1; ; next++ {
		first := now[at]
		if first == before[at] {
			first = unpainted
		}
		if at > 0 {
			c.define(code, first, next)
		}
		// A match starts with a run, and most are over within a word.
		runs, run := c.runs[first], 8
		if end := at + 8; end <= uint(len(now)) {
			want := uint64(first) * pixel.EveryByte
			if first == unpainted {
				want = pixel.Word(before[at:end:end])
			}
			run = pixel.ZeroBytes(pixel.Word(now[at:end:end]) ^ want)
		}
		if run == 8 {
			run = longRun(now[at:], before[at:], len(runs))
		}
		run = min(run, len(runs))
		code = uint(runs[run-1])

		for at += uint(run); at < uint(len(now)); at++ {
			longer := c.longer(code, now[at], before[at])
			if longer == 0 {
				break
			}
			code = longer
		}
		c.codes[(next+1-free)%maxCodes] = uint16(code)
		if at == uint(len(now)) || next == maxCodes-1 {
			return int(next + 2 - free), int(at)
		}
	}
}

// longRun returns how far the screen is right already, or else how far the first
// index repeats. It stops looking soon after limit.
func longRun(now, before []byte, limit int) int {
	ahead := now[:min((limit/16+1)*16, len(now))]
	if now[0] == before[0] {
		return pixel.CommonPrefix(ahead, before)
	}
	return 1 + pixel.CommonPrefix(ahead, now[1:])
}

func (c *lzwCoder) reset(indexBits int) {
	if c.era += 1 << eraShift; c.era == 0 {
		clear(c.table[:])
	}
	clear(c.skipped[:1<<indexBits])
	for i := range 1 << indexBits {
		c.runs[i] = append(c.runs[i][:0], uint16(i))
	}
}

// entry returns the table's place for prefix followed by index. The hash of the
// index does not wait for the prefix, which has just been looked up itself.
func (c *lzwCoder) entry(prefix uint, index uint8) *uint32 {
	return &c.table[prefix%maxCodes^uint(uint32(index)*0x9e3779b1>>(32-hashBits))]
}

// longer returns the code for prefix followed by one more pixel, or else 0.
func (c *lzwCoder) longer(prefix uint, index, shown uint8) uint {
	if index == shown {
		return uint(c.skipped[prefix%maxCodes])
	}
	painted := *c.entry(prefix, index) ^ c.era ^ uint32(index)<<codeBits
	return uint(painted & -pixel.Bit(painted < maxCodes))
}

// define gives a code to prefix followed by index.
func (c *lzwCoder) define(prefix uint, index uint8, code uint) {
	c.skipped[code%maxCodes] = 0
	if index == unpainted {
		c.skipped[prefix%maxCodes] = uint16(code)
	} else {
		*c.entry(prefix, index) = c.era | uint32(index)<<codeBits | uint32(code)
	}
	if run := c.runs[index]; uint(run[len(run)-1]) == prefix {
		c.runs[index] = append(run, uint16(code))
	}
}

// write appends one dictionary's codes, which widen as the decoder defines more.
// It always stores a whole word, and keeps the bytes of it that are complete.
func (c *lzwCoder) write(codes []uint16, indexBits int) {
	const wholeBytes = 0b11000 // of a count of bits, which is under 32
	end := uint(len(c.out))
	out := slices.Grow(c.out, 2*len(codes)+4)
	pending, filled := c.pending, c.filled
	width, room := uint(indexBits)+1, 1<<indexBits-1 // how many codes have that width
	for ; len(codes) > 0; width, room = min(width+1, codeBits), 1<<width {
		room = min(room, len(codes))
		for _, code := range codes[:room] {
			pending |= uint32(code) << (filled % 8)
			filled = filled%8 + width
			binary.LittleEndian.PutUint32(out[end:end+4:end+4], pending)
			end, pending = end+filled/8, pending>>(filled&wholeBytes)
		}
		codes = codes[room:]
	}
	c.out, c.pending, c.filled = out[:end], pending, filled%8
}
