package render

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
	"github.com/buddy-avatar/buddy/raster/sheet"
)

// An Option is one word of the vocabulary.
type Option struct {
	Name    string
	Default string // empty if there is none, or if it depends on other options
	Help    string // one line; a word in backquotes names the value
	Kind    Kind
	// Choices, if not nil, lists the named values.
	Choices func() []string

	local bool // no URL may give it
	parse func(o *options, text string) error
	// fits, if not nil, says why the option makes no sense for a picture.
	fits func(p *Picture) error
}

// Kind is the form of an option's value.
type Kind int

// The kinds.
const (
	Value  Kind = iota
	Switch      // on or off; naming it turns it on
	List        // items between commas, or a list in a manifest
	Pairs       // key=value items between commas, or a mapping in a manifest
	File        // a path, which no URL may give
)

// options holds the parsed values.
type options struct {
	act      motion.Act
	timeline []motion.Step
	avatar   motion.Options
	seed     string
	outline  string
	sizes    []int

	color      color.NRGBA
	project    string
	theme      ink.Theme
	background color.NRGBA

	time     time.Duration
	animate  bool
	still    bool // animate was turned off, which a preset or a timeline would turn on
	fps      float64
	duration time.Duration

	format   *Format
	preset   *preset
	sprites  bool
	quality  raster.Quality
	maxBytes int64
	label    string
	idPrefix string

	board     sheet.Board
	labels    map[string]string
	font      string
	fontIndex int
}

// Options returns the vocabulary, in the order that help shows it.
func Options() []Option { return slices.Clone(vocabulary()) }

var vocabulary = sync.OnceValue(func() []Option {
	return []Option{
		{
			Name: "state", Default: "idle", Help: "the agent's `state`: idle, working, waiting, blocked, thinking or done",
			Choices: namesOf(motion.States),
			parse:   func(o *options, s string) (err error) { o.act, err = motion.ParseState(s); return err },
		}, {
			Name: "mood", Help: "a `mood` such as happy, instead of a state",
			Choices: namesOf(motion.Moods),
			parse:   func(o *options, s string) (err error) { o.act, err = motion.ParseMood(s); return err },
		}, {
			Name: "expression", Help: "one pair of eyes, by `name` or number, instead of a state",
			Choices: namesOf(motion.Expressions),
			parse:   func(o *options, s string) (err error) { o.act, err = motion.ParseExpression(s); return err },
		}, {
			Name: "timeline", Kind: List, Help: "states or moods in turn, as `steps` such as idle:2s,working:4.6s,done",
			parse: func(o *options, s string) (err error) { o.timeline, err = motion.ParseTimeline(s); return err },
		}, {
			Name: "size", Default: "64", Help: "side of the canvas in logical `pixels`, 8 to 2048",
			parse: func(o *options, s string) (err error) {
				o.avatar.Size, err = parseWhole(s, motion.MinSize, motion.MaxSize)
				return err
			},
			fits: (*Picture).canBeSized,
		}, {
			Name: "sizes", Kind: List, Default: "16,32,48", Help: "the `sides` of an ICO's images, 8 to 256",
			parse: func(o *options, s string) (err error) { o.sizes, err = parseSizes(s); return err },
			fits:  (*Picture).isIcon,
		}, {
			Name: "scale", Default: "1", Help: "device pixel `ratio`, 0.5 to 4",
			parse: func(o *options, s string) (err error) {
				o.avatar.Scale, err = parseNumber(s, motion.MinScale, motion.MaxScale)
				return err
			},
			fits: (*Picture).canBeScaled,
		}, {
			Name: "color", Default: "blue", Help: "an `ink` by name or in hex, drawn exactly",
			Choices: inkNames,
			parse:   func(o *options, s string) (err error) { o.color, err = ink.Parse(s); return err },
		}, {
			Name: "project", Help: "take the ink of the project with this `id`, adjusted for contrast",
			parse: func(o *options, s string) error { o.project = s; return nil },
		}, {
			Name: "seed", Help: "any `text`, which picks an ink, shape and choreography for good",
			parse: func(o *options, s string) error { o.seed = s; return nil },
		}, {
			Name: "shape", Default: "blob", Help: "the `body`'s silhouette",
			Choices: geometry.BodyNames,
			parse:   func(o *options, s string) (err error) { o.avatar.Body, err = geometry.ParseBody(s); return err },
		}, {
			Name: "outline", Kind: File, Help: "an SVG `file` whose silhouette is the body, instead of a shape",
			parse: func(o *options, s string) error { o.outline = s; return nil },
		}, {
			Name: "keep-body", Kind: Switch, Help: "thinking and blocked keep the silhouette, with the symbol on it",
			parse: func(o *options, s string) (err error) { o.avatar.KeepBody, err = parseSwitch(s); return err },
		}, {
			Name: "dots", Default: "bold", Help: "`weight` of thinking's dots: bold, or slim for large sizes",
			Choices: words("bold", "slim"),
			parse: func(o *options, s string) (err error) {
				o.avatar.SlimDots, err = parseEither(s, "bold", "slim")
				return err
			},
		}, {
			Name: "theme", Default: "light", Help: "the `page` assumed for contrast and mattes: light or dark",
			Choices: words("light", "dark"),
			parse:   func(o *options, s string) (err error) { o.theme, err = ink.ParseTheme(s); return err },
		}, {
			Name: "background", Help: "a `colour` or transparent (default the theme's for GIF, video and sheets, else transparent)",
			Choices: func() []string { return append([]string{"transparent", "white", "black"}, inkNames()...) },
			parse:   func(o *options, s string) (err error) { o.background, err = ParseBackground(s); return err },
			fits:    (*Picture).canShowBackground,
		}, {
			Name: "time", Help: "draw the one frame at this `time`, such as 900ms (default the still pose)",
			parse: func(o *options, s string) (err error) { o.time, err = motion.ParseDuration(s); return err },
			fits:  (*Picture).canFreeze,
		}, {
			Name: "animate", Kind: Switch, Help: "make an SVG, PNG or WebP play the loop",
			parse: func(o *options, s string) (err error) {
				o.animate, err = parseSwitch(s)
				o.still = !o.animate
				return err
			},
			fits: (*Picture).canMove,
		}, {
			Name: "fps", Default: "50", Help: "frame `rate`, 1 to 120; at most 50 in a GIF; 30 by default for sprites",
			parse: func(o *options, s string) (err error) { o.fps, err = parseNumber(s, minFPS, maxFPS); return err },
			fits:  (*Picture).canMove,
		}, {
			Name: "loop", Default: "short", Help: "`length` of the idle and waiting loops: short or full",
			Choices: words("short", "full"),
			parse: func(o *options, s string) (err error) {
				o.avatar.FullLoops, err = parseEither(s, "short", "full")
				return err
			},
		}, {
			Name: "duration", Help: "fit the loop, still seamless, to this `time` (default its own length)",
			parse: func(o *options, s string) (err error) { o.duration, err = parseLength(s); return err },
			fits:  (*Picture).canStretch,
		}, {
			Name: "format", Help: "the `format`, where the file's extension does not tell",
			Choices: func() []string { return textsOf(formats) },
			parse:   func(o *options, s string) (err error) { o.format, err = parseName(s, formats); return err },
		}, {
			Name: "preset", Help: "fit the limits of a `destination` such as slack, or fail",
			Choices: func() []string { return textsOf(presets) },
			local:   true, // the server bounds a picture's cost by its size and scale
			parse:   func(o *options, s string) (err error) { o.preset, err = parseName(s, presets); return err },
			fits:    (*Picture).suitsPreset,
		}, {
			Name: "atlas", Kind: Switch, Help: "write a PNG or SVG sprite sheet, and its atlas as FILE.json",
			local: true,
			parse: func(o *options, s string) (err error) { o.sprites, err = parseSwitch(s); return err },
			fits:  (*Picture).canBeAtlas,
		}, {
			Name: "quality", Default: "normal", Help: "`level`: fast for speed, normal for size, best for smooth ribbons",
			Choices: words("fast", "normal", "best"),
			parse:   func(o *options, s string) (err error) { o.quality, err = raster.ParseQuality(s); return err },
		}, {
			Name: "max-bytes", Help: "fail rather than write a file over this `size`, such as 500000 or 500kB",
			parse: func(o *options, s string) (err error) { o.maxBytes, err = parseBytes(s); return err },
		}, {
			Name: "label", Help: "an SVG's accessible `name` (default the state's)",
			parse: func(o *options, s string) (err error) { o.label, err = parseLabel(s); return err },
		}, {
			Name: "id-prefix", Help: "`text` that starts an SVG's ids, to tell inlined copies apart",
			parse: func(o *options, s string) (err error) { o.idPrefix, err = parseIDPrefix(s); return err },
		}, {
			Name: "sheet", Help: "draw a labelled `board` of avatars, such as states or sidebar",
			Choices: sheet.Names,
			local:   true, // merely laying one out can take much memory
			parse:   func(o *options, s string) (err error) { o.board, err = sheet.Parse(s); return err },
			fits:    (*Picture).canBeSheet,
		}, {
			Name: "labels", Kind: Pairs, Help: "replace a sheet's text, as `pairs` such as title=Status,idle=Resting",
			parse: func(o *options, s string) (err error) { o.labels, err = parseLabels(s); return err },
			fits:  (*Picture).isSheet,
		}, {
			Name: "font", Kind: File, Help: "a TTF, OTF or TTC `file` for a sheet's text",
			parse: func(o *options, s string) error { o.font = s; return nil },
			fits:  (*Picture).isSheet,
		}, {
			Name: "font-index", Help: "the font's `number` in a TTC collection (default 0, the first)",
			parse: func(o *options, s string) (err error) { o.fontIndex, err = parseWhole(s, 0, maxFontIndex); return err },
			fits:  (*Picture).isSheet,
		},
	}
})

// rivals lists the sets of options of which a picture may have only one.
var rivals = [][]string{
	{"state", "mood", "expression", "timeline"},
	{"color", "project"},
	{"shape", "outline"},
	{"size", "sizes"},
	{"sheet", "atlas", "preset"},
	{"time", "animate", "atlas"},
	{"time", "fps"},
}

var defaultOptions = sync.OnceValue(func() (o options) {
	for _, option := range vocabulary() {
		if option.Default == "" {
			continue
		}
		if err := option.parse(&o, option.Default); err != nil {
			panic(err)
		}
	}
	return o
})

// lookUp finds an option in any letter case. If there is none, the error lists
// those there are, after the other names that the caller would have taken.
func lookUp(name string, others ...string) (*Option, error) {
	table := vocabulary()
	for i := range table {
		if strings.EqualFold(table[i].Name, name) {
			return &table[i], nil
		}
	}
	for _, option := range table {
		others = append(others, option.Name)
	}
	return nil, fmt.Errorf("unknown option %q (want %s)", name, oneOf(others))
}

func namesOf[T fmt.Stringer](all func() []T) func() []string {
	return func() []string { return textsOf(all()) }
}

func textsOf[T any](values []T) (texts []string) {
	for _, v := range values {
		texts = append(texts, fmt.Sprint(v))
	}
	return texts
}

func words(all ...string) func() []string {
	return func() []string { return slices.Clone(all) }
}

func inkNames() (names []string) {
	for _, i := range ink.All() {
		names = append(names, i.Name)
	}
	return names
}

// oneOf joins names as "a, b or c".
func oneOf(names []string) string {
	last := len(names) - 1
	if last == 0 {
		return names[0]
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
