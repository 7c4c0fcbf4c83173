// Package huffman makes and writes the prefix codes that deflate and WebP have
// in common.
package huffman

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// MaxSymbols is a power of two that holds the largest alphabet.
const MaxSymbols = 512

// A Code is the prefix code of one alphabet.
type Code struct {
	Counts [MaxSymbols]uint32 // all zero once it has been built
	Words  [MaxSymbols]Word
}

// A Builder makes codes and describes them, reusing its memory. A frame needs up
// to ten, which for a small one is most of the work.
type Builder struct {
	used    []uint16 // the symbols with a count, in order
	sorted  []uint16 // by count
	weights [2 * MaxSymbols]uint32
	parents [2 * MaxSymbols]uint16

	runs    []run // the description so far
	lengths Code  // of the runs
}

// Used returns the symbols that have a count, in order, until the next call of b.
func (b *Builder) Used(counts []uint32) []uint16 {
	used, n := slices.Grow(b.used[:0], len(counts))[:len(counts)], uint32(0)
	for symbol, count := range counts {
		used[n] = uint16(symbol)
		n += pixel.Bit(count != 0)
	}
	b.used = used[:n]
	return b.used
}

// Build makes the words of c, an alphabet of the given size with at least one
// symbol in use, and adds their lengths to the description. A lone symbol gets one bit.
func (b *Builder) Build(c *Code, size int) {
	const maxBits = 15
	b.build(c, size, maxBits)
	b.describe(c, size)
	clear(c.Counts[:size])
}

// build gives the used symbols of c their words, none longer than maxBits.
func (b *Builder) build(c *Code, size int, maxBits uint32) {
	b.Used(c.Counts[:size])
	b.sort(c)
	// Raising the smallest counts flattens a tree that is too deep.
	for floor := uint32(1); b.growTree(c, floor) > maxBits; {
		floor *= 2
	}
	var perLength, next [16]uint32
	for i, symbol := range b.sorted {
		length := max(b.weights[i], 1)
		c.Words[symbol].Length = length
		perLength[length]++
	}
	for length := 1; length < len(next); length++ {
		next[length] = (next[length-1] + perLength[length-1]) << 1
	}
	for _, symbol := range b.used {
		word := &c.Words[symbol]
		word.Bits = uint32(bits.Reverse16(uint16(next[word.Length]))) >> (16 - word.Length)
		next[word.Length]++
	}
}

// sort orders the used symbols by count. Most counts are small, so those are
// sorted by counting.
func (b *Builder) sort(c *Code) {
	const large = 127
	var starts [large + 2]uint16
	for _, symbol := range b.used {
		starts[min(c.Counts[symbol], large)+1]++
	}
	for i := range large {
		starts[i+1] += starts[i]
	}
	b.sorted = slices.Grow(b.sorted[:0], len(b.used))[:len(b.used)]
	common := b.sorted[starts[large]:]
	for _, symbol := range b.used {
		start := &starts[min(c.Counts[symbol], large)]
		b.sorted[*start] = symbol
		*start++
	}
	slices.SortStableFunc(common, func(x, y uint16) int { return cmp.Compare(c.Counts[x], c.Counts[y]) })
}

// growTree joins the two lightest nodes until one is left, and then replaces each
// weight by its node's depth. It returns the greatest. The leaves and the joined
// nodes are each in order of weight, so the lightest is at the front of either.
func (b *Builder) growTree(c *Code, floor uint32) uint32 {
	n, weights := len(b.sorted), &b.weights
	for i, symbol := range b.sorted {
		weights[i] = max(c.Counts[symbol], floor)
	}
	if n == 1 {
		weights[0] = 0
		return 0
	}
	weights[n] = math.MaxUint32 // ends the leaves
	leaf, joined, root := 0, n+1, 2*n-1
	for node := joined; node <= root; node++ {
		weights[node] = math.MaxUint32
		sum := uint32(0)
		for range 2 {
			child, isLeaf := joined, int(pixel.Bit(weights[leaf] <= weights[joined]))
			if isLeaf == 1 {
				child = leaf
			}
			leaf, joined = leaf+isLeaf, joined+1-isLeaf
			sum, b.parents[child] = sum+weights[child], uint16(node)
		}
		weights[node] = sum
	}
	weights[root], b.parents[n] = 0, uint16(root)
	for node := root - 1; node >= 0; node-- {
		weights[node] = weights[b.parents[node]] + 1
	}
	return weights[0]
}
