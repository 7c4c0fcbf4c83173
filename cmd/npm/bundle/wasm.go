package bundle

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

// shrink returns a WebAssembly module from Go's linker in a form that compresses
// to two thirds. Measured under Go 1.26, gzipped: dropping the names saves 27 kB,
// snip 71, joinSegments 94 and stripTables 217.
func shrink(module []byte) ([]byte, error) {
	const header, customSection, codeSection, dataSection = 8, 0, 10, 11
	type section struct {
		id   byte
		data []byte
	}
	var sections []section
	var names []string
	for r := (reader{module[header:]}); len(r.rest) > 0; {
		if s := (section{r.bytes(1)[0], r.bytes(r.number())}); s.id == customSection {
			names = append(names, functionNames(s.data)...)
		} else {
			sections = append(sections, s)
		}
	}
	shrunk := bytes.Clone(module[:header])
	for _, s := range sections {
		switch s.id {
		case codeSection:
			s.data = snip(s.data, names)
		case dataSection:
			memory := joinSegments(s.data)
			if err := stripTables(memory); err != nil {
				return nil, fmt.Errorf("shrinking the engine: %w", err)
			}
			s.data = oneSegment(memory)
		}
		shrunk = appendSized(append(shrunk, s.id), s.data)
	}
	return shrunk, nil
}

// joinSegments returns the memory that a data section describes. The linker
// leaves out runs of zeros, at the price of 50,000 addresses that compress badly.
func joinSegments(section []byte) (memory []byte) {
	r := reader{section}
	for range r.number() {
		r.bytes(2) // active in memory 0, at i32.const
		address := r.number()
		r.bytes(1) // end
		data := r.bytes(r.number())
		memory = append(memory, make([]byte, max(address+len(data)-len(memory), 0))...)
		copy(memory[address:], data)
	}
	return memory
}

func oneSegment(memory []byte) []byte {
	const i32Const, end = 0x41, 0x0b
	return appendSized([]byte{1, 0, i32Const, 0, end}, memory)
}

func appendSized(dst, data []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(data))), data...)
}

type reader struct{ rest []byte }

func (r *reader) number() int {
	n, length := binary.Uvarint(r.rest)
	r.rest = r.rest[length:]
	return int(n)
}

func (r *reader) bytes(n int) (data []byte) {
	data, r.rest = r.rest[:n], r.rest[n:]
	return data
}
