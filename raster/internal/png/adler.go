package png

import (
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// An adler is zlib's checksum. Package adler32, which takes a byte at a time,
// would cost as much as all the rest.
type adler struct{ a, b uint64 }

func (s *adler) add(data []byte) {
	const modulus, lanes = 65521, 0x00ff_00ff_00ff_00ff
	for chunk := range slices.Chunk(data, 1<<20) { // which cannot overflow
		a, b := s.a, s.b
		for ; len(chunk) >= 8; chunk = chunk[8:] {
			// The top lane of each product is a weighted sum of the lanes.
			w := pixel.Word(chunk)
			even := w & lanes
			pairs := even + w>>8&lanes
			b += 8*a + (pairs*0x0007_0005_0003_0001+even*0x0001_0001_0001_0001)>>48
			a += pairs * 0x0001_0001_0001_0001 >> 48
		}
		for _, v := range chunk {
			a += uint64(v)
			b += a
		}
		s.a, s.b = a%modulus, b%modulus
	}
}
