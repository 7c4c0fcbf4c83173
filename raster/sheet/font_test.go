package sheet

import (
	"bytes"
	"encoding/binary"
	"os"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

func TestChineseLabelsAreSetInTheFontGiven(t *testing.T) {
	for debianPackage, file := range map[string]string{
		"fonts-noto-cjk":     "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
		"fonts-wqy-microhei": "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
	} {
		t.Run(debianPackage, func(t *testing.T) {
			font, err := os.ReadFile(file)
			if err != nil {
				testenv.Missing(t, err)
			}
			with := func(text string) Options { return Options{Font: font, Labels: map[string]string{"idle": text}} }
			if samePixels(mustFilm(t, States, with("空闲")), mustFilm(t, States, with("等待"))) {
				t.Error("different characters look the same, as boxes would")
			}
			mustFilm(t, States, with("空闲 \uf800")) // the gopher, which only the Go fonts have
			wantError(t, States, with("空闲🦊"), "U+1F98A")
		})
	}
}

func TestTablesNeedNotBeAligned(t *testing.T) {
	end := 12 + 16*int(binary.BigEndian.Uint16(gomono.TTF[4:]))
	shifted := slices.Insert(bytes.Clone(gomono.TTF), end, 0)
	for offset := 12 + 8; offset < end; offset += 16 {
		binary.BigEndian.PutUint32(shifted[offset:], binary.BigEndian.Uint32(shifted[offset:])+1)
	}
	want := mustFilm(t, States, Options{Font: gomono.TTF})
	if samePixels(want, mustFilm(t, States, Options{})) {
		t.Error("the font is ignored")
	}
	if !samePixels(mustFilm(t, States, Options{Font: shifted}), want) {
		t.Error("moving the tables by a byte changes the text")
	}
}

func TestBadFontsAreRefused(t *testing.T) {
	for _, font := range [][]byte{{}, []byte("not a font at all"), []byte("wOF2 and so on"), goregular.TTF[:100], goregular.TTF[:50_000]} {
		wantError(t, States, Options{Font: font}, "cannot read the font (want a TTF, OTF or TTC file)")
	}
	wantError(t, States, Options{Font: goregular.TTF, FontIndex: 1}, "no font 1")
}

func FuzzAlignTables(f *testing.F) {
	f.Add(goregular.TTF[:400], uint8(0))
	f.Add([]byte("ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x10OTTO\x00\x01......cmap....\x00\x00\x00\x01\x00\x00\x00\x03"), uint8(0))
	f.Fuzz(func(t *testing.T, data []byte, index uint8) {
		aligned := alignTables(data, int(index))
		if len(aligned) > 3*len(data)+3 {
			t.Errorf("%d bytes became %d", len(data), len(aligned))
		}
		if _, err := sfnt.Parse(aligned); err != nil && err.Error() == "sfnt: invalid table offset" {
			t.Error("a table is still out of line")
		}
	})
}
