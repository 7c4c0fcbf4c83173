package pixel

import (
	"encoding/binary"
	"math/bits"
)

// FlatRun is the fewest equal pixels in a row that are taken for a flat area
// rather than an edge or a gradient.
const FlatRun = 4

// IsFlat guesses from two pixels whether a flat area starts at pixel i of row, which is c.
func IsFlat(row []byte, i int, c Pixel) bool {
	last := uint(i+FlatRun-1) * Size
	return last+Size <= uint(len(row)) && Load(row[last:last+Size:last+Size]) == c
}

// EveryByte times a byte is a word of eight of them.
const EveryByte = 0x01010101_01010101

// Word returns the first eight bytes of b.
func Word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// RunLength returns how many pixels at the start of row, which has at least one,
// are the same.
func RunLength(row []byte) int { return 1 + CommonPrefix(row, row[Size:])/Size }

// CommonPrefix returns how many bytes at the start of a and b are equal.
func CommonPrefix(a, b []byte) int {
	n, i := min(len(a), len(b)), 0
	a, b = a[:n:n], b[:n:n]
	for ; i+16 <= n; i += 16 {
		x, y := (*[16]byte)(a[i:]), (*[16]byte)(b[i:])
		low, high := Word(x[:])^Word(y[:]), Word(x[8:])^Word(y[8:])
		if low|high != 0 {
			return i + equalBytes(low, high)
		}
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

// CommonSuffix returns how many bytes at the end of a and b, which are as long
// as each other, are equal.
func CommonSuffix(a, b []byte) int {
	end := len(a)
	for end >= 8 && Word(a[end-8:]) == Word(b[end-8:]) {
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

// ZeroBytes returns how many bytes of a word are zero before the first that is not.
func ZeroBytes(w uint64) int { return bits.TrailingZeros64(w) >> 3 }

// Bit returns 1 for true. Arithmetic on it stands in for a branch that the
// processor could not predict.
func Bit(b bool) (n uint32) {
	if b {
		n = 1
	}
	return n
}

// FillRun writes index to dst for the run that starts at pixel i of row, eight
// pixels at a time, and returns where it ends. It may write up to eight more.
func FillRun(dst, row []byte, i int, index uint8) (end int) {
	colour := At(row, i)
	last := len(dst) - 8
	if last < i {
		for ; i < len(dst) && At(row, i) == colour; i++ {
			dst[i] = index
		}
		return i
	}
	pair, indices := uint64(colour)*(1<<32+1), uint64(index)*EveryByte
	for {
		binary.LittleEndian.PutUint64(dst[i:i+8:i+8], indices)
		block := row[i*Size : i*Size+32 : i*Size+32]
		a, b, c, d := Word(block)^pair, Word(block[8:])^pair, Word(block[16:])^pair, Word(block[24:])^pair
		if a|b|c|d != 0 { // find the first difference by halving
			if a|b == 0 {
				a, b, i = c, d, i+4
			}
			if a == 0 {
				a, i = b, i+2
			}
			return i + int(Bit(uint32(a) == 0))
		}
		if i == last {
			return len(dst)
		}
		i = min(i+8, last)
	}
}
