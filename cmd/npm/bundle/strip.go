package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

// Where things are in a function's entry in the runtime's symbol table. See _func
// in runtime/runtime2.go, and internal/abi/symtab.go.
const (
	nameField, stackField, fileField, lineField = 4, 16, 20, 24
	tableCountField, unitField, startLineField  = 28, 32, 36
	dataCountField, fixedFields                 = 43, 44

	unsafePointTable, inliningTable, liveArgumentsTable = 0, 2, 3
	inliningData, argumentsData, liveArgumentsData      = 3, 5, 6
	noData                                              = 1<<32 - 1
)

// stripTables clears from a Go program's memory what only a stack trace reads:
// the names of functions and files, line numbers and inlining. They are a sixth
// of the engine's download, and no linker flag drops them. A panic keeps its
// message. What the collector and the scheduler read stays.
func stripTables(memory []byte) error {
	t, err := findTables(memory)
	if err != nil {
		return err
	}
	names, values := bytes.Clone(t.names), bytes.Clone(t.values)
	clear(t.names)
	clear(t.files)
	clear(t.values)
	// The runtime tells its own goroutines by this prefix.
	const runtimeName, runtimeNameAt = "runtime.?", 1
	copy(t.names[runtimeNameAt:], runtimeName)
	keep := func(offset uint32) { copy(t.values[offset:], valueTable(values[offset:])) }

	needed := map[uint32]bool{} // for each offset in t.data
	for _, f := range t.functions {
		get := func(field int) uint32 { return binary.LittleEndian.Uint32(f[field:]) }
		set := func(field int, value uint32) { binary.LittleEndian.PutUint32(f[field:], value) }
		isRuntime := bytes.HasPrefix(names[get(nameField):], []byte("runtime."))
		for _, field := range []int{nameField, fileField, lineField, unitField, startLineField} {
			set(field, 0)
		}
		if isRuntime {
			set(nameField, runtimeNameAt)
		}
		keep(get(stackField))
		tables := int(get(tableCountField))
		for i := range tables {
			// WebAssembly has no signals to stop a goroutine at an unsafe point.
			if i == unsafePointTable || i == inliningTable || i == liveArgumentsTable {
				set(fixedFields+4*i, 0)
			}
			keep(get(fixedFields + 4*i))
		}
		for i := range int(f[dataCountField]) {
			field, forTraces := fixedFields+4*(tables+i), i == inliningData || i == argumentsData || i == liveArgumentsData
			needed[get(field)] = needed[get(field)] || !forTraces
			if forTraces {
				set(field, noData)
			}
		}
	}
	delete(needed, noData)
	offsets := slices.Sorted(maps.Keys(needed))
	for i, next := range offsets[1:] {
		if !needed[offsets[i]] {
			clear(t.data[offsets[i]:next])
		}
	}
	return nil
}

// valueTable returns the table at the start of data: pairs of numbers, until a
// later pair would start with 0.
func valueTable(data []byte) []byte {
	r := reader{data}
	for first := true; r.number() != 0 || first; first = false {
		r.number()
	}
	return data[:len(data)-len(r.rest)]
}

// tables are the parts of the runtime's symbol table, in place in memory.
type tables struct {
	names, files, values, data []byte
	functions                  [][]byte
}

var errUnknownLayout = errors.New("this release of Go lays out its symbol table in a new way")

// findTables reads pcHeader and moduledata, of runtime/symtab.go.
func findTables(memory []byte) (t tables, err error) {
	word := func(at int) int { return int(binary.LittleEndian.Uint64(memory[at:])) }
	header := bytes.Index(memory, []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}) // the format of Go 1.20 and later
	if header < 0 {
		return t, errUnknownLayout
	}
	part := func(i int) int { return header + word(header+8*i) }
	names, units, values, index := part(4), part(5), part(7), part(8)
	t.names, t.files, t.values = memory[names:units], memory[units:values], memory[values:index]
	for i := range word(header + 8) {
		t.functions = append(t.functions, memory[index+int(binary.LittleEndian.Uint32(memory[index+8*i+4:])):])
	}

	module := bytes.Index(memory, binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(header)), uint64(names)))
	if module < 0 {
		return t, errUnknownLayout
	}
	// The field gofunc moves from release to release. It alone points between these two.
	const indexLengthField, findFuncField, fields = 14, 19, 48
	from, to := index+word(module+8*indexLengthField), word(module+8*findFuncField)
	for field := findFuncField + 1; field < fields; field++ {
		if at := word(module + 8*field); from <= at && at < to {
			t.data = memory[at:to]
			return t, nil
		}
	}
	return t, errUnknownLayout
}
