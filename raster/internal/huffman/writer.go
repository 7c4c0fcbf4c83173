package huffman

import (
	"encoding/binary"
	"math/bits"
)

// A Word is up to 32 bits, the first of them lowest.
type Word struct{ Bits, Length uint32 }

// Low returns the lowest bits of a number.
func Low(n, length uint32) Word { return Word{n & (1<<(length&31) - 1), length} }

// Then returns a followed by b.
func (a Word) Then(b Word) Word { return Word{a.Bits | b.Bits<<(a.Length&31), a.Length + b.Length} }

// A Writer appends bits to a slice, lowest first.
type Writer struct {
	Out     []byte
	pending uint64
	filled  uint32 // bits of pending, under 32
}

// Write appends a word.
func (w *Writer) Write(word Word) {
	w.pending |= uint64(word.Bits) << (w.filled & 31)
	if w.filled += word.Length; w.filled >= 32 {
		w.Out = binary.LittleEndian.AppendUint32(w.Out, uint32(w.pending))
		w.pending, w.filled = w.pending>>32, w.filled-32
	}
}

// Put appends a number of the given length.
func (w *Writer) Put(bits, length uint32) { w.Write(Word{bits, length}) }

// Flush pads the last byte and returns them all.
func (w *Writer) Flush() []byte {
	return binary.LittleEndian.AppendUint32(w.Out, uint32(w.pending))[:len(w.Out)+int(w.filled+7)/8]
}

// Split divides a number into a symbol and extra bits, as both formats do with
// distances. Each power of two has two symbols.
func Split(n uint32) (symbol uint32, extra Word) {
	length := uint32(bits.Len32(n|2)) - 2
	return 2*length + n>>(length&31), Low(n, length)
}
