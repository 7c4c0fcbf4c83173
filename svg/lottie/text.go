package lottie

import (
	"encoding/json"
	"fmt"
	"image/color"
	"io"

	"github.com/buddy-avatar/buddy/svg/internal/track"
)

// A text is a composition's JSON in the making. It is not marshalled, because
// nearly all of it is numbers, for which reflection takes longer than drawing
// and fitting them did. Players need "ty" to be the first key of a shape.
type text struct {
	*composition
	bytes  []byte
	layers int
}

func (t *text) put(s string) { t.bytes = append(t.bytes, s...) }

func (t *text) printf(format string, args ...any) { t.bytes = fmt.Appendf(t.bytes, format, args...) }

func (t *text) number(v float64, digits int) { t.bytes = track.AppendDecimal(t.bytes, v, digits) }

// separate writes a comma, unless a list has just opened.
func (t *text) separate() {
	if t.bytes[len(t.bytes)-1] != '[' {
		t.put(",")
	}
}

func (t *text) flush(w io.Writer) error {
	_, err := w.Write(t.bytes)
	t.bytes = t.bytes[:0]
	return err
}

func quote(s string) []byte {
	quoted, _ := json.Marshal(s) // a string always can be
	return quoted
}

func (t *text) header() {
	t.put(`{`)
	if t.sticker {
		t.put(`"tgs":1,`)
	}
	t.put(`"v":"5.7.0","fr":`)
	t.number(t.rate, 4)
	t.printf(`,"ip":0,"op":%d,"w":%d,"h":%[2]d,"nm":%s,"ddd":0,"assets":[],`, t.frames(), t.Size, quote(t.Label))
	if !t.sticker {
		t.printf(`"slots":{"%s":{"p":{"a":0,"k":%s}}},"markers":[`, inkSlot, rgba(t.Ink))
		for _, s := range t.segments {
			t.separate()
			t.printf(`{"cm":%s,"tm":%d,"dr":%d}`, quote(s.Name), s.start, s.frames)
		}
		t.put(`],`)
	}
	t.put(`"layers":[`)
}

func (t *text) footer() {
	if t.Background.A > 0 {
		t.openLayer("background", 0, float64(t.frames()+1), 1)
		t.printf(`{"ty":"rc","p":{"a":0,"k":[%g,%[1]g]},"s":{"a":0,"k":[%d,%[2]d]},"r":{"a":0,"k":0}},`, float64(t.detail.Grid)/2, t.detail.Grid)
		t.printf(`{"ty":"fl","nm":"background","c":{"a":0,"k":%s},"o":{"a":0,"k":%.4g},"r":1},`, rgba(t.Background), float64(t.Background.A)*100/0xff)
		t.closeLayer()
	}
	t.put("]}\n")
}

// openLayer starts a layer whose lengths are in so many of the tracks' units, and a group in it.
func (t *text) openLayer(name string, from, to float64, unit int) {
	if t.layers++; t.layers > 1 {
		t.put(",")
	}
	scale := track.AppendDecimal(nil, 100*float64(t.Size*unit)/float64(t.detail.Grid), 5)
	t.printf(`{"ty":4,"ind":%d,"ip":%g,"op":%g,"nm":%s,"st":0,"sr":1,"ddd":0,`, t.layers, from, to, quote(name))
	t.printf(`"ks":{"a":{"a":0,"k":[0,0,0]},"p":{"a":0,"k":[0,0,0]},"s":{"a":0,"k":[%s,%[1]s,100]},"r":{"a":0,"k":0},"o":{"a":0,"k":100}},`, scale)
	t.put(`"shapes":[` + openGroup)
}

func (t *text) closeLayer() {
	t.closeGroup(transform{})
	t.put(`]}`)
}

// rgba returns a colour as Lottie has it. A level is a little above its true share,
// since some players round down.
func rgba(c color.NRGBA) string {
	share := func(level uint8) float64 { return min((float64(level)+0.1)/0xff, 1) }
	return fmt.Sprintf(`[%.4f,%.4f,%.4f,1]`, share(c.R), share(c.G), share(c.B))
}
