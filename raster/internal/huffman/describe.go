package huffman

// A run is a symbol of the alphabet that describes a code's lengths.
type run struct {
	symbol uint32
	extra  Word
}

// describe turns the lengths of c's words into runs.
func (b *Builder) describe(c *Code, size int) {
	const repeatLast, fewZeros, manyZeros = 16, 17, 18
	add := func(symbol uint32, extra int, extraBits uint32) {
		b.runs = append(b.runs, run{symbol, Word{uint32(extra), extraBits}})
		b.lengths.Counts[symbol]++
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
	next := 0
	for used := b.used; len(used) > 0; {
		first, length, n := int(used[0]), c.Words[used[0]].Length, 1
		for n < len(used) && int(used[n]) == first+n && c.Words[used[n]].Length == length {
			n++
		}
		zeros(first - next)
		used, next = used[n:], first+n
		add(length, 0, 0)
		for n--; n > 0; {
			if n >= 3 {
				add(repeatLast, min(n, 6)-3, 2)
				n -= min(n, 6)
			} else {
				add(length, 0, 0)
				n--
			}
		}
	}
	zeros(size - next)
}

// WriteLengthCode writes the code that the description is in: the length of each
// of its symbols, in the order that a format has for them.
func (b *Builder) WriteLengthCode(w *Writer, order []uint8) {
	const maxBits = 7
	c, symbols := &b.lengths, len(order)
	clear(c.Words[:symbols])
	b.build(c, symbols, maxBits) // zeros or repeats make a second symbol in any description
	for len(order) > 4 && c.Counts[order[len(order)-1]] == 0 {
		order = order[:len(order)-1]
	}
	clear(c.Counts[:symbols])

	w.Put(uint32(len(order)-4), 4)
	for _, symbol := range order {
		w.Put(c.Words[symbol].Length, 3)
	}
}

// WriteDescription writes the description in that code, and starts another.
func (b *Builder) WriteDescription(w *Writer) {
	for _, r := range b.runs {
		w.Write(b.lengths.Words[r.symbol].Then(r.extra))
	}
	b.runs = b.runs[:0]
}
