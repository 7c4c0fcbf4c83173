package raster

import "encoding/binary"

// An indexer maps colours to a palette, remembering the answer for each bucket.
type indexer struct {
	palette *palette
	known   [buckets]uint8 // unpainted where not yet worked out
	crowded []uint32       // buckets with several pinned colours, never remembered
}

// use starts afresh with a palette that has the pinned colours.
func (x *indexer) use(p *palette, pinned []pixel) {
	if x.palette != nil {
		clear(x.known[:])
	}
	x.palette, x.crowded = p, x.crowded[:0]
	for _, c := range pinned {
		if x.known[c.bucket()] != unpainted {
			x.crowded = append(x.crowded, c.bucket())
		}
		x.known[c.bucket()] = p.nearest(c.rgb())
	}
	for _, bucket := range x.crowded {
		x.known[bucket] = unpainted
	}
}

// search returns the index for a colour whose bucket is not known.
func (x *indexer) search(c pixel) uint8 {
	for _, bucket := range x.crowded {
		if bucket == c.bucket() {
			return x.palette.nearest(c.rgb())
		}
	}
	// Asking for the centre makes the answer independent of who asked first.
	index := x.palette.nearest(c.bucketCentre().rgb())
	x.known[c.bucket()] = index
	return index
}

// indexRow writes an index to dst for each pixel of row.
func (x *indexer) indexRow(dst, row []byte) {
	for i := 0; i < len(dst); {
		c, index := load(row[i*pixelBytes:]), uint8(unpainted)
		if c.visible() {
			if index = x.known[c.bucket()]; index == unpainted {
				index = x.search(c)
			}
		}
		dst[i] = index
		i++
		// Most of a frame is flat, so take it eight pixels at a time.
		pair, indices := uint64(c)*(1<<32+1), uint64(index)*everyByte
		for ; i+8 <= len(dst); i += 8 {
			block := row[i*pixelBytes:][:8*pixelBytes]
			if word(block[24:]) != pair || (word(block)^pair)|(word(block[8:])^pair)|(word(block[16:])^pair) != 0 {
				break
			}
			binary.LittleEndian.PutUint64(dst[i:], indices)
		}
	}
}

const everyByte = 0x01010101_01010101

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
