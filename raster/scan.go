package raster

import (
	"encoding/binary"
	"math/bits"
)

// flatRun is the fewest equal pixels in a row that are taken for a flat area
// rather than an edge or a gradient.
const flatRun = 4

// isFlat guesses from two pixels whether a flat area starts at pixel i of row, which is c.
func isFlat(row []byte, i int, c pixel) bool {
	last := uint(i+flatRun-1) * pixelBytes
	return last+pixelBytes <= uint(len(row)) && load(row[last:last+pixelBytes:last+pixelBytes]) == c
}

const everyByte = 0x01010101_01010101

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// runLength returns how many pixels at the start of row, which has at least one,
// are the same.
func runLength(row []byte) int { return 1 + commonPrefix(row, row[pixelBytes:])/pixelBytes }

// commonPrefix returns how many bytes at the start of a and b are equal.
func commonPrefix(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	a, b = a[:n:n], b[:n:n]
	for ; i+16 <= n; i += 16 {
		x, y := (*[16]byte)(a[i:]), (*[16]byte)(b[i:])
		low, high := word(x[:])^word(y[:]), word(x[8:])^word(y[8:])
		if low|high != 0 {
			return i + equalBytes(low, high)
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

// commonSuffix returns how many bytes at the end of a and b, which are as long
// as each other, are equal.
func commonSuffix(a, b []byte) int {
	end := len(a)
	for end >= 8 && word(a[end-8:]) == word(b[end-8:]) {
		end -= 8
	}
	for end > 0 && a[end-1] == b[end-1] {
		end--
	}
	return len(a) - end
}

// equalBytes returns how many of sixteen bytes are zero before the first that
// is not. It has no branch, for a run's length cannot be predicted.
func equalBytes(low, high uint64) int {
	zeros := bits.TrailingZeros64(low)
	return (zeros + zeros>>6*bits.TrailingZeros64(high)) >> 3
}

// zeroBytes returns how many bytes of a word are zero before the first that is not.
func zeroBytes(w uint64) int { return bits.TrailingZeros64(w) >> 3 }

// bit returns 1 for true. Arithmetic on it stands in for a branch that the
// processor could not predict.
func bit(b bool) (n uint32) {
	if b {
		n = 1
	}
	return n
}
