package sprite

import (
	"cmp"
	"image/color"
	"slices"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/sprite/pace"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// A Manifest is all that the widget knows about motion. Its URLs are relative
// to its own, and its times are in milliseconds.
type Manifest struct {
	Version string `json:"version"`
	Shape   string `json:"shape"`
	Size    int    `json:"size"`
	Cell    int    `json:"cell"`
	FPS     int    `json:"fps"`
	// Radius is [geometry.Body.HalfSide], by which the widget fits the body to a padding.
	Radius float64 `json:"radius"`
	// Once says that every loop plays one time, and stays on its last frame.
	Once bool `json:"once,omitempty"`
	// Phase is the seed's place in every loop, from 0 to 1.
	Phase *float64 `json:"phase,omitempty"`
	// Ink is the one that the options chose, and Inks are all that have names.
	Ink  Ink   `json:"ink"`
	Inks []Ink `json:"inks"`
	// Dissolve is for a change that interrupts another or has no clip.
	Dissolve int64          `json:"dissolve"`
	Acts     map[string]Act `json:"acts"`

	listing listing
	files   []File
}

// An Ink is a colour as it is, and as it is drawn on each theme.
type Ink struct {
	Name  string `json:"name,omitempty"`
	Exact string `json:"exact"`
	Light string `json:"light"`
	Dark  string `json:"dark"`
}

// An Act is the sprites of a state, a mood or a character's own motion.
type Act struct {
	// Labels name a built-in mood in each language. The widget knows the states' names.
	Labels map[string]string `json:"labels,omitempty"`
	Still  Still             `json:"still"`
	Loop   Sprite            `json:"loop"`
	// From has the change from each other act, and from "none" an entrance.
	From map[string]Change `json:"from"`
}

// A Still is one frame of an SVG file. The six states share a file, so a widget
// that has shown one can show them all without its server.
type Still struct {
	SVG   string `json:"svg"`
	Frame int    `json:"frame"`
}

// A Sprite is frames, played at the manifest's rate.
type Sprite struct {
	Frames  int    `json:"frames"`
	SVG     string `json:"svg"`
	Ink     string `json:"ink,omitempty"`     // absent if the strip would be too large
	Ribbons string `json:"ribbons,omitempty"` // all that is not in the ink; absent if there is none, too
}

// A Change stands in for as many frames at the start of a loop as it has.
type Change struct {
	Sprite
	Dissolve int64 `json:"dissolve"`
	// Linger, times its phase, is how long an avatar halts before going on.
	Linger int64 `json:"linger,omitempty"`
}

// A change is drawn from one pose and played from any. Dissolving into it hides
// the difference, which is greatest after the fast acts.
const (
	fastDissolve = 130 * time.Millisecond
	calmDissolve = 100 * time.Millisecond
)

// NewManifest lists a set's sprites for the six states and for the given moods,
// with the changes between them all.
func NewManifest(set Set, score uint64, moods ...motion.Mood) (*Manifest, error) {
	return listing{set: set, score: score, moods: asActs(moods), origins: asActs(moods), strips: true}.manifest()
}

const (
	// largestStrip is the size above which the widget plays SVG, unless it is told otherwise.
	largestStrip = 72
	// maxLinkedMoods bounds the changes between moods, which grow as the square of
	// their number. Past it they would outweigh the loops, and moods only dissolve.
	maxLinkedMoods = 12
)

// NewStaticManifest is [NewManifest] for files that are all written out, where
// those that the widget seldom asks for would only take room. It includes the
// character's own motions. SVG suits any pixel ratio, so it is that of the sharpest
// set among others that differ only in theirs.
func NewStaticManifest(set Set, moods []motion.Mood, others []Set) (*Manifest, error) {
	sharpest := set
	for _, other := range others {
		sharper := sharpest
		if sharper.Cell = max(sharper.Cell, other.Cell); sharper == other {
			sharpest = other
		}
	}
	l := listing{set: set, svgCell: sharpest.Cell, moods: slices.Concat(asActs(moods), set.ownMotions()), strips: set.Size <= largestStrip}
	if len(l.moods) <= maxLinkedMoods {
		l.origins = l.moods
	}
	return l.manifest()
}

// Moods returns those that m lists.
func (m *Manifest) Moods() []motion.Mood {
	return slices.DeleteFunc(motion.Moods(), func(mood motion.Mood) bool { _, listed := m.Acts[actName(mood)]; return !listed })
}

// A listing says what a manifest is to have beside the six states.
type listing struct {
	set     Set
	score   uint64
	moods   []motion.Act
	origins []motion.Act // the moods from which there is a change into each of those
	strips  bool
	svgCell int // if it is not the set's
}

func (l listing) manifest() (*Manifest, error) {
	set := l.set
	p, err := set.resolve()
	if err != nil {
		return nil, err
	}
	a, err := motion.NewAvatar(p.Avatar) // a score changes no length, and is slow to perform
	if err != nil {
		return nil, err
	}
	m := &Manifest{
		Version: Version(), Shape: set.Shape, Size: set.Size, Cell: set.Cell, FPS: set.FPS, Once: set.Once, Radius: cmp.Or(p.Avatar.Body, geometry.Blob()).HalfSide(),
		Ink: inkOf(p), Inks: namedInks(), Dissolve: fastDissolve.Milliseconds(), Acts: map[string]Act{}, listing: l,
	}
	stills, acts := m.add(File{set: set, score: l.score, part: "still"}), slices.Concat(states(), l.moods)
	for i, act := range acts {
		f := File{set: set, act: act, part: "loop"}
		if set.isScored(act) {
			f.score = l.score
		}
		entry := Act{Still: Still{stills, i}, Loop: m.sprite(f, f.clip(a).Frames), From: map[string]Change{}}
		origins := acts
		if !isState(act) {
			entry.Still = Still{SVG: m.add(File{set: set, act: act, part: "still"})}
			origins = slices.Concat(states(), l.origins)
		}
		if mood, isMood := act.(motion.Mood); isMood {
			entry.Labels = map[string]string{"en": englishMood(mood), "zh": chineseMood(mood)}
		}
		for _, from := range origins {
			if from != act {
				f.part, f.from = "from", from
				entry.From[actName(from)] = m.change(a, f)
			}
		}
		if pace.Enters(a.Play(act)) {
			f.part, f.from = "enter", nil
			entry.From["none"] = m.change(a, f)
		}
		m.Acts[actName(act)] = entry
	}
	return m, nil
}

// Files returns every file that m names.
func (m *Manifest) Files() []File { return m.files }

func (m *Manifest) add(f File) (path string) {
	if f.IsVector() {
		f.set.Cell = cmp.Or(m.listing.svgCell, f.set.Cell)
	}
	m.files = append(m.files, f)
	return f.Path()
}

func (m *Manifest) sprite(f File, frames int) Sprite {
	s := Sprite{Frames: frames, SVG: m.add(f)}
	if m.listing.strips && f.set.hasStrips(frames) {
		f.layer = raster.InkLayer
		s.Ink = m.add(f)
		if f.hasColours() {
			f.layer = raster.RibbonLayer
			s.Ribbons = m.add(f)
		}
	}
	return s
}

func (m *Manifest) change(a *motion.Avatar, f File) Change {
	_, paced := f.set.change(a, f.from, f.act)
	c := Change{Sprite: m.sprite(f, paced.Frames), Linger: paced.Linger.Milliseconds()}
	switch from := f.set.standIn(f.from); {
	case from == nil || a.Play(f.from).Length() == 0:
	case isState(from) && !pace.IsScored(from):
		c.Dissolve = calmDissolve.Milliseconds()
	default:
		c.Dissolve = fastDissolve.Milliseconds()
	}
	return c
}

var namedInks = sync.OnceValue(func() (inks []Ink) {
	for _, named := range ink.All() {
		inks = append(inks, LegibleInk(named.Name, named.Color, nil))
	}
	return inks
})

func inkOf(p *picture.Picture) Ink {
	return Ink{Exact: ink.Hex(p.BaseInk), Light: ink.Hex(p.InkOn(ink.Light.Background())), Dark: ink.Hex(p.InkOn(ink.Dark.Background()))}
}

// LegibleInk returns c adjusted for contrast in each theme, on that theme's entry
// in backgrounds or else on its own.
func LegibleInk(name string, c color.NRGBA, backgrounds map[ink.Theme]color.NRGBA) Ink {
	on := func(t ink.Theme) string { return ink.Hex(ink.Legible(c, cmp.Or(backgrounds[t], t.Background()))) }
	return Ink{Name: name, Exact: ink.Hex(c), Light: on(ink.Light), Dark: on(ink.Dark)}
}
