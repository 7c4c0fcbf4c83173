package sprite

import (
	"cmp"
	"image/color"
	"slices"
	"sync"

	"github.com/buddy-avatar/buddy/cmd/picture"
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

	files  []File
	strips bool
}

// An Ink is a colour as it is, and as it is drawn on each theme.
type Ink struct {
	Name  string `json:"name,omitempty"`
	Exact string `json:"exact"`
	Light string `json:"light"`
	Dark  string `json:"dark"`
}

// An Act is the sprites of a state or mood.
type Act struct {
	// Labels name a mood in each language. The widget knows the states' names.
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

// NewManifest lists a set's sprites for the six states and for the given moods.
func NewManifest(set Set, score uint64, moods ...motion.Mood) (*Manifest, error) {
	return newManifest(set, score, moods, true)
}

// largestStrip is the size above which the widget plays SVG, unless it is told otherwise.
const largestStrip = 72

// NewStaticManifest is [NewManifest] for files that are all written out, where
// strips that the widget does not ask for would only take room.
func NewStaticManifest(set Set, moods []motion.Mood) (*Manifest, error) {
	return newManifest(set, 0, moods, set.Size <= largestStrip)
}

// Moods returns those that m lists.
func (m *Manifest) Moods() []motion.Mood {
	return slices.DeleteFunc(motion.Moods(), func(mood motion.Mood) bool { _, listed := m.Acts[actName(mood)]; return !listed })
}

func newManifest(set Set, score uint64, moods []motion.Mood, strips bool) (*Manifest, error) {
	a, err := set.avatar(0) // a score changes no length, and is slow to perform
	if err != nil {
		return nil, err
	}
	m := &Manifest{
		Version: Version(), Shape: set.Shape, Size: set.Size, Cell: set.Cell, FPS: set.FPS, Once: set.Once,
		Inks: namedInks(), Dissolve: fastDissolve.Milliseconds(), Acts: map[string]Act{}, strips: strips,
	}
	plain := ink.Hex(ink.Default())
	m.Ink = Ink{Exact: plain, Light: plain, Dark: plain}
	acts := states()
	for _, mood := range moods {
		acts = append(acts, mood)
	}
	stills := m.add(File{set: set, score: score, part: "still"})
	for i, act := range acts {
		f := File{set: set, act: act, part: "loop"}
		if isScored(act) {
			f.score = score
		}
		entry := Act{Still: Still{stills, i}, Loop: m.sprite(a, f), From: map[string]Change{}}
		sources := acts
		if mood, isMood := act.(motion.Mood); isMood {
			entry.Labels = map[string]string{"en": englishMood(mood), "zh": chineseMood(mood)}
			entry.Still = Still{SVG: m.add(File{set: set, act: act, part: "still"})}
			sources = states() // from one face to another, a dissolve will do
		}
		for _, from := range sources {
			if from != act {
				f.part, f.from = "from", from
				entry.From[actName(from)] = m.change(a, f)
			}
		}
		// A list that entered a moving loop together would stay in unison.
		if entry.Loop.Frames == 1 && a.Play(act).Enter().Length() > 0 {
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
	m.files = append(m.files, f)
	return f.Path()
}

func (m *Manifest) sprite(a *motion.Avatar, f File) Sprite {
	s := Sprite{Frames: f.clip(a).Frames, SVG: m.add(f)}
	if m.strips && f.set.hasStrips(s.Frames) {
		f.layer = raster.InkLayer
		s.Ink = m.add(f)
		if isScored(f.act) || hasColouredProps(f.act) || hasColouredProps(f.from) {
			f.layer = raster.RibbonLayer
			s.Ribbons = m.add(f)
		}
	}
	return s
}

func (m *Manifest) change(a *motion.Avatar, f File) Change {
	c := Change{Sprite: m.sprite(a, f)}
	switch _, isMood := f.from.(motion.Mood); {
	case isScored(f.from), isMood:
		c.Dissolve = fastDissolve.Milliseconds()
	case f.from != nil && a.Play(f.from).Length() > 0:
		c.Dissolve = calmDissolve.Milliseconds()
	}
	if isCalm(f.act) {
		c.Linger = linger.Milliseconds()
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
