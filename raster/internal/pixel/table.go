package pixel

// A Table numbers up to 256 pixels in the order in which it meets them. The
// zero value is empty.
type Table struct {
	pixels [256]Pixel
	count  int
	slots  [1 << slotBits]uint16 // a hash table of indices plus one
}

const slotBits = 10

// Index returns p's number. It fails if p is new and the table is full.
func (t *Table) Index(p Pixel) (index uint8, ok bool) {
	i := uint32(p) * 0x9e3779b1 >> (32 - slotBits)
	for ; t.slots[i] != 0; i = (i + 1) % (1 << slotBits) {
		if index = uint8(t.slots[i] - 1); t.pixels[index] == p {
			return index, true
		}
	}
	if t.count == len(t.pixels) {
		return 0, false
	}
	t.pixels[t.count] = p
	t.count++
	t.slots[i] = uint16(t.count)
	return uint8(t.count - 1), true
}

// IndexRow writes to dst the number of each pixel of row, and reports whether
// there was room for all.
func (t *Table) IndexRow(dst, row []byte) bool {
	for i := 0; i < len(dst); {
		p := At(row, i)
		index, ok := t.Index(p)
		switch {
		case !ok:
			return false
		case IsFlat(row, i, p):
			i = FillRun(dst, row, i, index)
		default:
			dst[i] = index
			i++
		}
	}
	return true
}

// Pixels returns the pixels so far, by number.
func (t *Table) Pixels() []Pixel { return t.pixels[:t.count] }
