package sheet

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"sync"

	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
)

var (
	regularFont = sync.OnceValue(func() *sfnt.Font { return builtIn(goregular.TTF) })
	mediumFont  = sync.OnceValue(func() *sfnt.Font { return builtIn(gomedium.TTF) })
)

func builtIn(data []byte) *sfnt.Font {
	f, err := sfnt.Parse(data)
	if err != nil {
		panic(err)
	}
	return f
}

func parseFont(data []byte, index int) (*sfnt.Font, error) {
	const unreadable = "cannot read the font (want a TTF, OTF or TTC file): %w"
	c, err := sfnt.ParseCollection(data)
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	if index < 0 || index >= c.NumFonts() {
		return nil, fmt.Errorf("the font file has no font %d (it has %d, numbered from 0)", index, c.NumFonts())
	}
	f, err := c.Font(index)
	if err != nil {
		if aligned := alignTables(data, index); aligned != nil {
			f, err = sfnt.Parse(aligned)
		}
	}
	if err != nil {
		return nil, fmt.Errorf(unreadable, err)
	}
	return f, nil
}

// alignTables returns one font of a file as a file of its own, with every table
// on a four-byte boundary, or nil if it is damaged. sfnt insists on that, and
// WenQuanYi Micro Hei, a common Chinese font, is packed without it.
func alignTables(data []byte, index int) []byte {
	const headerSize, recordSize = 12, 16
	// What lies past the end reads as empty, and its number as zero.
	slice := func(offset, length int64) []byte {
		if offset+length > int64(len(data)) {
			return nil
		}
		return data[offset : offset+length]
	}
	number := func(offset, length int64) (n int64) {
		for _, b := range slice(offset, length) {
			n = n<<8 | int64(b)
		}
		return n
	}
	var start int64
	if bytes.HasPrefix(data, []byte("ttcf")) {
		start = number(headerSize+4*int64(index), 4)
	}
	end := headerSize + recordSize*number(start+4, 2)
	font := bytes.Clone(slice(start, end))
	for record := int64(headerSize); record < end; record += recordSize {
		table := slice(number(start+record+8, 4), number(start+record+12, 4))
		if font == nil || table == nil || len(font) > 2*len(data) { // tables that overlap
			return nil
		}
		font = append(font, make([]byte, -len(font)&3)...)
		binary.BigEndian.PutUint32(font[record+8:], uint32(len(font)))
		font = append(font, table...)
	}
	return font
}
