package decode

import (
	"bytes"
	"encoding/binary"
)

// unfilter undoes a PNG row filter in place, for pixels of n bytes. It reports
// whether the filter is known.
func unfilter(filter byte, row, above []byte, n int) bool {
	const none, sub, up, average, paeth = 0, 1, 2, 3, 4
	above = above[:len(row)]
	switch filter {
	case none:
	case sub:
		unfilterSub(row, n)
	case up:
		i := 0
		for ; i+8 <= len(row); i += 8 {
			binary.LittleEndian.PutUint64(row[i:], addBytes(binary.LittleEndian.Uint64(row[i:]), binary.LittleEndian.Uint64(above[i:])))
		}
		for ; i < len(row); i++ {
			row[i] += above[i]
		}
	case average:
		for i := range n {
			row[i] += above[i] / 2
		}
		for i := n; i < len(row); i++ {
			row[i] += byte((int(row[i-n]) + int(above[i])) / 2)
		}
	case paeth:
		unfilterPaeth(row, above, n)
	default:
		return false
	}
	return true
}

// addBytes adds eight pairs of bytes, with no carry from one to the next.
func addBytes(a, b uint64) uint64 {
	const high = 0x8080808080808080
	return (a&^high + b&^high) ^ (a^b)&high
}

func unfilterSub(row []byte, n int) {
	if n == 4 {
		var left uint64
		for ; len(row) >= 4; row = row[4:] {
			left = addBytes(left, uint64(binary.LittleEndian.Uint32(row)))
			binary.LittleEndian.PutUint32(row, uint32(left))
		}
		return
	}
	for i := n; i < len(row); i++ {
		row[i] += row[i-n]
	}
}

func unfilterPaeth(row, above []byte, n int) {
	for i := range n {
		row[i] += above[i]
	}
	for i := n; i < len(row); {
		// Where a pixel repeats the one above, zeros go on repeating that row.
		// Drawings and screenshots are mostly such stretches.
		if i+8 <= len(row) && binary.LittleEndian.Uint64(row[i:]) == 0 && bytes.Equal(row[i-n:i], above[i-n:i]) {
			end := i + 8
			for end+8 <= len(row) && binary.LittleEndian.Uint64(row[end:]) == 0 {
				end += 8
			}
			i += copy(row[i:end], above[i:])
			continue
		}
		for end := min(i+16, len(row)); i < end; i++ {
			left, top, corner := int(row[i-n]), int(above[i]), int(above[i-n])
			nearest, distance := left, abs(top-corner)
			if d := abs(left - corner); d < distance {
				nearest, distance = top, d
			}
			if abs(left+top-2*corner) < distance {
				nearest = corner
			}
			row[i] += byte(nearest)
		}
	}
}
