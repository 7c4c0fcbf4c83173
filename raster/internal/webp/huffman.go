package webp

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/buddy-avatar/buddy/raster/internal/pixel"
)

// maxSymbols is a power of two that holds the largest alphabet.
const maxSymbols = 512

// A code is the prefix code of one alphabet.
type code struct {
	counts [maxSymbols]uint32 // all zero once it has been written
	words  [maxSymbols]codeword
}

// A codeBuilder makes Huffman codes and writes them, reusing its memory. Every
// frame needs ten, which for a small one is most of the work.
type codeBuilder struct {
	used    []uint16 // the symbols with a count, in order
	sorted  []uint16 // by count
	weights [2 * maxSymbols]uint32
	parents [2 * maxSymbols]uint16

	runs    []run
	lengths code
}

// A run is a symbol of the alphabet that describes a code's lengths.
type run struct {
	symbol uint32
	extra  codeword
}

// write makes the words of c, an alphabet of the given size, and writes its description.
func (b *codeBuilder) write(w *bitWriter, c *code, size int) {
	counts := c.counts[:size]
	defer clear(counts)
	b.findUsed(counts)
	if n := len(b.used); n == 0 || n <= 2 && b.used[n-1] < 0x100 {
		b.writeSimple(w, c)
		return
	}
	if smooth(counts[:min(size, 0x100)]) {
		b.findUsed(counts)
	}
	const maxBits = 15
	b.build(c, maxBits)
	b.describe(c, size)
	if len(b.used) == 1 { // a lone symbol is said to have one bit, and takes none
		c.words[b.used[0]] = codeword{}
	}
	b.writeRuns(w)
}

func (b *codeBuilder) findUsed(counts []uint32) {
	used, n := slices.Grow(b.used[:0], len(counts))[:len(counts)], uint32(0)
	for symbol, count := range counts {
		used[n] = uint16(symbol)
		n += pixel.Bit(count != 0)
	}
	b.used = used[:n]
}

// writeSimple writes a code of at most two literals.
func (b *codeBuilder) writeSimple(w *bitWriter, c *code) {
	if len(b.used) == 0 {
		b.used = append(b.used, 0)
	}
	more, first := uint32(len(b.used)-1), uint32(b.used[0])
	wide := pixel.Bit(first > 1)
	w.put(1|more<<1|wide<<2|first<<3, 4+7*wide)
	c.words[first] = codeword{0, more}
	if more == 1 {
		w.put(uint32(b.used[1]), 8)
		c.words[b.used[1]] = codeword{1, 1}
	}
}

// smooth evens out the counts of rare neighbouring symbols. Their differences are
// chance, and would take more bits to describe than they save.
func smooth(counts []uint32) (changed bool) {
	const span = 16
	for ; len(counts) >= span; counts = counts[span:] {
		var sum, most, used uint32
		for _, n := range counts[:span] {
			sum, most, used = sum+n, max(most, n), used+pixel.Bit(n != 0)
		}
		if mean := (sum + span/2) / span; used >= span/2 && most <= 2*mean+2 {
			for i := range span {
				counts[i] = max(mean, 1)
			}
			changed = true
		}
	}
	return changed
}

// build gives the used symbols of c their words, none longer than maxBits.
func (b *codeBuilder) build(c *code, maxBits uint32) {
	b.sort(c)
	// Raising the smallest counts flattens a tree that is too deep.
	for floor := uint32(1); b.growTree(c, floor) > maxBits; {
		floor *= 2
	}
	var perLength, next [16]uint32
	for i, symbol := range b.sorted {
		length := max(b.weights[i], 1)
		c.words[symbol].length = length
		perLength[length]++
	}
	for length := 1; length < len(next); length++ {
		next[length] = (next[length-1] + perLength[length-1]) << 1
	}
	for _, symbol := range b.used {
		word := &c.words[symbol]
		word.bits = uint32(bits.Reverse16(uint16(next[word.length]))) >> (16 - word.length)
		next[word.length]++
	}
}

// sort orders the used symbols by count. Most counts are small, so those are
// sorted by counting.
func (b *codeBuilder) sort(c *code) {
	const large = 127
	var starts [large + 2]uint16
	for _, symbol := range b.used {
		starts[min(c.counts[symbol], large)+1]++
	}
	for i := range large {
		starts[i+1] += starts[i]
	}
	b.sorted = slices.Grow(b.sorted[:0], len(b.used))[:len(b.used)]
	common := b.sorted[starts[large]:]
	for _, symbol := range b.used {
		start := &starts[min(c.counts[symbol], large)]
		b.sorted[*start] = symbol
		*start++
	}
	slices.SortStableFunc(common, func(x, y uint16) int { return cmp.Compare(c.counts[x], c.counts[y]) })
}

// growTree joins the two lightest nodes until one is left, and then replaces each
// weight by its node's depth. It returns the greatest. The leaves and the joined
// nodes are each in order of weight, so the lightest is at the front of either.
func (b *codeBuilder) growTree(c *code, floor uint32) uint32 {
	n, weights := len(b.sorted), &b.weights
	for i, symbol := range b.sorted {
		weights[i] = max(c.counts[symbol], floor)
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

// describe turns the lengths of c's words into runs.
func (b *codeBuilder) describe(c *code, size int) {
	const repeatLast, fewZeros, manyZeros = 16, 17, 18
	b.runs = b.runs[:0]
	add := func(symbol uint32, extra int, extraBits uint32) {
		b.runs = append(b.runs, run{symbol, codeword{uint32(extra), extraBits}})
		b.lengths.counts[symbol]++
	}
	zeros := func(n int) {
		for ; n >= 11; n -= min(n, 138) {
			add(manyZeros, min(n, 138)-11, 7)
		}
		if n >= 3 {
			add(fewZeros, n-3, 3)
			return
		}
		for range n {
			add(0, 0, 0)
		}
	}
	next, last := 0, uint32(8) // the format starts with a length of 8 to repeat
	for used := b.used; len(used) > 0; {
		first, length, n := int(used[0]), c.words[used[0]].length, 1
		for n < len(used) && int(used[n]) == first+n && c.words[used[n]].length == length {
			n++
		}
		zeros(first - next)
		used, next = used[n:], first+n
		for n > 0 {
			if length == last && n >= 3 {
				add(repeatLast, min(n, 6)-3, 2)
				n -= min(n, 6)
			} else {
				add(length, 0, 0)
				n, last = n-1, length
			}
		}
	}
	zeros(size - next)
}

// writeRuns writes the runs, after a code of their own.
func (b *codeBuilder) writeRuns(w *bitWriter) {
	const maxBits = 7
	order := []uint8{17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	c, symbols := &b.lengths, len(order)
	clear(c.words[:symbols])
	b.findUsed(c.counts[:symbols])
	b.build(c, maxBits)
	for len(order) > 4 && c.counts[order[len(order)-1]] == 0 {
		order = order[:len(order)-1]
	}
	clear(c.counts[:symbols])

	w.put(uint32(len(order)-4)<<1, 5)
	for _, symbol := range order {
		w.put(c.words[symbol].length, 3)
	}
	if len(b.used) == 1 {
		c.words[b.used[0]] = codeword{}
	}
	w.put(0, 1) // the runs cover the whole alphabet
	for _, r := range b.runs {
		w.write(c.words[r.symbol].then(r.extra))
	}
}
