// Package digest hashes seeds. In WebAssembly it does without crypto/sha256, whose
// self-tests link AES, SHA-3 and more: 60 kB of a browser's download.
package digest

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

// compact is the SHA-256 of FIPS 180-4, written for size.
func compact(data []byte) (sum [32]byte) {
	var state [8]uint32
	var constants [64]uint32
	fraction := func(x float64) uint32 { return uint32((x - math.Floor(x)) * (1 << 32)) }
	var primes []int
	for n := 2; len(primes) < len(constants); n++ {
		if !slices.ContainsFunc(primes, func(p int) bool { return n%p == 0 }) {
			constants[len(primes)] = fraction(math.Cbrt(float64(n)))
			primes = append(primes, n)
		}
	}
	for i := range state {
		state[i] = fraction(math.Sqrt(float64(primes[i])))
	}

	padded := make([]byte, (len(data)+9+63)/64*64)
	padded[copy(padded, data)] = 0x80
	binary.BigEndian.PutUint64(padded[len(padded)-8:], 8*uint64(len(data)))
	right := func(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) }
	for block := range slices.Chunk(padded, 64) {
		var w [64]uint32
		v := state
		for i := range w {
			if i < 16 {
				w[i] = binary.BigEndian.Uint32(block[4*i:])
			} else {
				x, y := w[i-15], w[i-2]
				w[i] = w[i-16] + (right(x, 7) ^ right(x, 18) ^ x>>3) + w[i-7] + (right(y, 17) ^ right(y, 19) ^ y>>10)
			}
			t := v[7] + (right(v[4], 6) ^ right(v[4], 11) ^ right(v[4], 25)) + (v[4]&v[5] ^ ^v[4]&v[6]) + constants[i] + w[i]
			u := (right(v[0], 2) ^ right(v[0], 13) ^ right(v[0], 22)) + (v[0]&v[1] ^ v[0]&v[2] ^ v[1]&v[2])
			v = [8]uint32{t + u, v[0], v[1], v[2], v[3] + t, v[4], v[5], v[6]}
		}
		for i := range state {
			state[i] += v[i]
		}
	}
	for i, word := range state {
		binary.BigEndian.PutUint32(sum[4*i:], word)
	}
	return sum
}
