package motion

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
)

// clone returns a copy of n that shares no memory with it.
func (n *Animation) clone() *Animation {
	var p packer
	p.animation(n)
	clone := new(Animation)
	p.reading = true
	p.animation(clone)
	return clone
}

// A packer writes values or reads them. One walk does both, so they cannot disagree.
type packer struct {
	data    []byte // written so far, or still to be read
	reading bool
	damaged bool
}

func packInt[T ~int | ~int32 | ~int64 | ~uint8](p *packer, v *T) {
	if !p.reading {
		p.data = binary.AppendVarint(p.data, int64(*v))
	} else if read, n := binary.Varint(p.data); n > 0 {
		*v, p.data = T(read), p.data[n:]
	} else {
		p.damaged, p.data = true, nil
	}
}

func (p *packer) numbers(values ...*float64) {
	for _, v := range values {
		bits := int64(math.Float64bits(*v))
		if packInt(p, &bits); p.reading {
			*v = math.Float64frombits(uint64(bits))
		}
	}
}

// packList refuses a length above the limit before it allocates for it.
func packList[S ~[]E, E any](p *packer, list *S, limit int, item func(*E)) {
	n := len(*list)
	if packInt(p, &n); p.reading && n != 0 {
		if n < 0 || n > min(limit, len(p.data)) {
			p.damaged, p.data = true, nil
			return
		}
		*list = make(S, n)
	}
	for i := 0; i < n && !p.damaged; i++ {
		item(&(*list)[i])
	}
}

func packWord[T ~string](p *packer, word *T) {
	text := []byte(*word)
	if packList(p, &text, len(p.data), func(b *byte) { packInt(p, b) }); p.reading {
		*word = T(text)
	}
}

func packKeys[T any](p *packer, keys *[]Key[T], value func(*T)) {
	packList(p, keys, MaxTerms, func(k *Key[T]) {
		packInt(p, &k.At)
		value(&k.To)
		packWord(p, &k.Ease)
	})
}

func (p *packer) library(l *Library) {
	packList(p, &l.Motions, MaxMotions, func(n **Animation) {
		if p.reading {
			*n = new(Animation)
		}
		p.animation(*n)
	})
	for _, state := range States() {
		name := l.States[state]
		if packWord(p, &name); p.reading && name != "" {
			if l.States == nil {
				l.States = map[State]string{}
			}
			l.States[state] = name
		}
	}
}

func (p *packer) animation(n *Animation) {
	packWord(p, &n.Name)
	for _, d := range [...]*time.Duration{&n.Length, &n.Still, &n.Rest} {
		packInt(p, d)
	}
	e := &n.Eyes
	p.fields(slices.Concat(n.Body.fields(), e.fields(), e.Left.fields(), e.Right.fields()))
	packKeys(p, &n.Body.Shape, func(name *string) { packWord(p, name) })
	for _, keys := range [...]*[]Key[Expression]{&e.Expression, &e.Left.Expression, &e.Right.Expression} {
		packKeys(p, keys, func(e *Expression) { packInt(p, e) })
	}
	packList(p, &e.Blinks, MaxTerms, func(at *time.Duration) { packInt(p, at) })
	packList(p, &n.Props, MaxProps, p.prop)
}

func (p *packer) prop(prop *Prop) {
	packWord(p, &prop.Kind)
	packWord(p, &prop.Layer)
	packWord(p, &prop.Anchor)
	packList(p, &prop.Path, MaxPathPoints, func(line *[]geometry.Point) {
		packList(p, line, MaxPathPoints, p.point)
	})
	p.flags(&prop.Filled)
	packList(p, &prop.Color, MaxProps, p.color)
	packInt(p, &prop.Repeat)
	packInt(p, &prop.Count)
	packInt(p, &prop.Stagger)
	p.fields(prop.fields())
}

func (p *packer) fields(fields []field) {
	for _, f := range fields {
		p.track(f.track, 0)
	}
}

// trackTypes has one track of each type, at the index that stands for it when packed.
var trackTypes = [...]Track{nil, Const(0), Keys{}, Wave{}, Level{}, Progress{}, Each{}, Repeat{}, Sum{}, Product{}}

func trackType(track Track) int {
	switch track.(type) {
	case Const:
		return 1
	case Keys:
		return 2
	case Wave:
		return 3
	case Level:
		return 4
	case Progress:
		return 5
	case Each:
		return 6
	case Repeat:
		return 7
	case Sum:
		return 8
	case Product:
		return 9
	}
	return 0
}

func (p *packer) track(dst *Track, depth int) {
	track, index := *dst, trackType(*dst)
	if packInt(p, &index); index < 0 || index >= len(trackTypes) || depth > MaxNesting+1 {
		p.damaged, p.data = true, nil
		return
	}
	if p.reading {
		track = trackTypes[index]
	}
	inner := func(t *Track) { p.track(t, depth+1) }
	follower := func(l *Level) { p.numbers(&l.From, &l.To); inner(&l.Otherwise) }
	switch t := track.(type) {
	case Const:
		p.numbers((*float64)(&t))
		track = t
	case Keys:
		packKeys(p, (*[]Key[float64])(&t), func(v *float64) { p.numbers(v) })
		track = t
	case Wave:
		p.numbers(&t.From, &t.To, &t.Phase)
		packInt(p, &t.Cycles)
		track = t
	case Level:
		follower(&t)
		track = t
	case Progress:
		follower((*Level)(&t))
		track = t
	case Each:
		packList(p, &t, MaxTerms, func(v *float64) { p.numbers(v) })
		track = t
	case Repeat:
		packInt(p, &t.Times)
		inner(&t.Track)
		track = t
	case Sum:
		packList(p, &t, MaxTerms, inner)
		track = t
	case Product:
		packList(p, &t, MaxTerms, inner)
		track = t
	}
	if p.reading {
		*dst = track
	}
}
