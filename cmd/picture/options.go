package picture

import (
	"image/color"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/motion/ink"
	"github.com/buddy-avatar/buddy/raster"
)

// options returns the table of options. It is built on first use, to keep start-up short.
var options = sync.OnceValue(func() []*Option {
	return []*Option{
		{
			Name: "state", Default: "idle", Help: "the agent's `state`: idle, working, waiting, blocked, thinking or done; or any mood",
			Choices: namesOf(motion.States), traits: picksAct,
			field: actField((*Spec).parseState, isA[motion.State]),
		}, {
			Name: "mood", Help: "a `mood` such as happy, instead of a state",
			Choices: namesOf(motion.Moods), traits: picksAct,
			field: actField((*Spec).parseMood, isMood),
		}, {
			Name: "expression", Help: "one pair of eyes, by `name` or number, instead of a state",
			Choices: namesOf(motion.Expressions), traits: picksAct,
			field: actField(func(_ *Spec, name string) (motion.Act, error) { return motion.ParseExpression(name) }, isA[motion.Expression]),
		}, {
			Name: "timeline", Kind: List, Help: "states, moods or expressions in turn, as `steps` such as idle:2s,working:4.6s,done",
			traits: picksAct,
			field: field{
				parse: func(s *Spec, text string, _ Files) (err error) {
					s.Timeline, err = s.library().ParseTimeline(text)
					return err
				},
				isSet: func(s *Spec) bool { return s.Timeline != nil },
			},
		}, {
			Name: "size", Default: "64", Help: "side of the canvas in logical `pixels`, 8 to 2048",
			traits: picksSide | underPreset,
			field:  fieldOf(func(s *Spec) *int { return &s.Size }, whole(motion.MinSize, motion.MaxSize)),
			fits:   (*request).canBeSized,
			yields: func(r *request) bool { return r.format.icon }, // which keeps its several sizes
		}, {
			Name: "sizes", Kind: List, Default: "16,32,48", Help: "the `sides` of an ICO's images, 8 to 256",
			traits: picksSide | underPreset | needsFile,
			field: field{
				parse: func(s *Spec, text string, _ Files) (err error) { s.Sizes, err = parseSizes(text); return err },
				isSet: func(s *Spec) bool { return len(s.Sizes) > 0 },
			},
			fits: (*request).isIcon,
		}, {
			Name: "scale", Default: "1", Help: "device pixel `ratio`, 0.5 to 4",
			traits: underPreset,
			field:  fieldOf(func(s *Spec) *float64 { return &s.Scale }, number(motion.MinScale, motion.MaxScale)),
			fits:   (*request).canBeScaled,
		}, {
			Name: "padding", Help: "the margin round all that is drawn, as a `share` of the canvas, 0 to 0.4 (default room for every state)",
			field: fieldOf(func(s *Spec) **float64 { return &s.Padding }, optional(share(geometry.MaxPadding))),
		}, {
			Name: "color", Default: "blue", Help: "an `ink` by name or in hex, drawn exactly",
			Choices: inkNames, traits: picksInk | takesHex,
			field: fieldOf(func(s *Spec) *color.Color { return &s.Color }, func(text string) (color.Color, error) { return ink.Parse(text) }),
		}, {
			Name: "project", Help: "take the ink of the project with this `id`, adjusted for contrast",
			traits: picksInk,
			field:  fieldOf(func(s *Spec) *color.Color { return &s.ProjectColor }, func(id string) (color.Color, error) { return ink.ForProject(id), nil }),
		}, {
			Name: "seed", Help: "any `text`, which picks an ink, shape and choreography for good",
			traits: picksIdentity,
			field: field{
				parse: func(s *Spec, text string, _ Files) error { s.Seed, s.emptySeed = text, text == ""; return nil },
				isSet: (*Spec).seeded,
			},
		}, {
			Name: "character", Kind: File, Help: "a character `file`, with your own body, colours and motions",
			traits: namesMotions,
			field: field{
				parse: func(s *Spec, path string, files Files) (err error) {
					s.Character, err = files.Character(path)
					return err
				},
				isSet: func(s *Spec) bool { return s.Character != nil },
			},
		}, {
			Name: "shape", Default: "blob", Help: "the `body`'s silhouette",
			Choices: geometry.BodyNames, traits: picksBody,
			field: fieldOf(func(s *Spec) **geometry.Body { return &s.Body }, geometry.ParseBody),
		}, {
			Name: "outline", Kind: File, Help: "an SVG `file` whose silhouette is the body, instead of a shape",
			traits: picksBody,
			field: field{
				parse: func(s *Spec, path string, files Files) (err error) { s.Body, err = files.Outline(path); return err },
				isSet: func(*Spec) bool { return false }, // once read, it is a shape like any other
			},
		}, {
			Name: "keep-body", Kind: Switch, Help: "thinking and blocked keep the silhouette, with the symbol on it",
			field: fieldOf(func(s *Spec) *bool { return &s.KeepBody }, parseSwitch),
		}, {
			Name: "dots", Default: "bold", Help: "`weight` of thinking's dots: bold, or slim for large sizes",
			Choices: words("bold", "slim"),
			field:   fieldOf(func(s *Spec) *bool { return &s.SlimDots }, either("bold", "slim")),
		}, {
			Name: "cue", Kind: Switch, Help: "give each state a sign that is there in every frame",
			field: fieldOf(func(s *Spec) *bool { return &s.Cue }, parseSwitch),
		}, {
			Name: "gaze", Help: "look towards `x,y`, each from -1 to 1 (default its own gaze)", Kind: List,
			field: fieldOf(func(s *Spec) *motion.Gaze { return &s.Inputs.Gaze }, parseGaze),
		}, {
			Name: "level", Help: "a voice's `loudness`, 0 to 1, for moods such as speaking (default simulated)",
			field: fieldOf(func(s *Spec) *motion.Input { return &s.Inputs.Level }, parseInput),
		}, {
			Name: "progress", Help: "the `share` that is done, 0 to 1, for moods such as progress (default indeterminate)",
			field: fieldOf(func(s *Spec) *motion.Input { return &s.Inputs.Progress }, parseInput),
		}, {
			Name: "theme", Default: "light", Help: "the `page` assumed for contrast and mattes: light or dark",
			Choices: words("light", "dark"),
			field:   fieldOf(func(s *Spec) *ink.Theme { return &s.Theme }, ink.ParseTheme),
		}, {
			Name: "background", Help: "a `colour` or transparent (default the theme's for GIF, video and sheets, else transparent)",
			Choices: func() []string { return append([]string{"transparent", "white", "black"}, inkNames()...) },
			traits:  underPreset | takesHex,
			field:   fieldOf(func(s *Spec) *color.Color { return &s.Background }, func(text string) (color.Color, error) { return ink.ParseBackground(text) }),
			fits:    (*request).canShowBackground,
		}, {
			Name: "time", Help: "draw the one frame at this `time`, such as 900ms (default the still pose)",
			traits: picksPlayback | picksRate,
			field:  fieldOf(func(s *Spec) **time.Duration { return &s.Time }, optional(motion.ParseDuration)),
			fits:   (*request).canFreeze,
			yields: func(r *request) bool { return !r.format.canBeStill() },
		}, {
			Name: "animate", Kind: Switch, Help: "make an SVG, PNG or WebP play the loop",
			traits: picksPlayback | movesFrames | underPreset,
			field:  fieldOf(func(s *Spec) **bool { return &s.Animate }, optional(parseSwitch)).setIf((*Spec).asksToAnimate),
			fits:   (*request).canMove,
		}, {
			Name: "fps", Default: "50", Help: "frame `rate`, 1 to 120; at most 50 in a GIF; 30 by default for sprites",
			traits: picksRate | movesFrames | underPreset,
			field:  fieldOf(func(s *Spec) *float64 { return &s.FPS }, number(minFPS, maxFPS)),
			fits:   (*request).canMove,
		}, {
			Name: "loop", Default: "short", Help: "`how` it repeats: short, full for long idle and waiting loops, or once",
			Choices: words(loopNames...),
			field:   fieldOf(func(s *Spec) *Loop { return &s.Loop }, enum[Loop](loopNames)),
		}, {
			Name: "duration", Help: "fit the loop, still seamless, to this `time` (default its own length)",
			traits: underPreset,
			field:  fieldOf(func(s *Spec) *time.Duration { return &s.Duration }, parseLength),
			fits:   (*request).canStretch,
		}, {
			Name: "format", Help: "the `format`, where the file's extension does not tell",
			Choices: namesOf(Formats), traits: picksFormat | needsFile,
			field: fieldOf(func(s *Spec) **Format { return &s.Format }, named(Formats)),
			fits:  (*request).hasFormat,
		}, {
			Name: "preset", Help: "fit the limits of a `destination` such as slack, or fail",
			Choices: namesOf(Presets), traits: picksLayout | needsFile | notInURL,
			field: fieldOf(func(s *Spec) **Preset { return &s.Preset }, named(Presets)),
			fits:  (*request).suitsPreset,
		}, {
			Name: "atlas", Kind: Switch, Help: "write a PNG or SVG sprite sheet, and its atlas as FILE.json",
			traits: picksLayout | picksPlayback | needsFile | notInURL,
			field:  fieldOf(func(s *Spec) *bool { return &s.Atlas }, parseSwitch),
			fits:   (*request).canBeAtlas,
		}, {
			Name: "quality", Default: "normal", Help: "`level`: fast for speed, normal for size, best for smooth ribbons, small for a palette in WebP and APNG",
			Choices: words("fast", "normal", "best", "small"),
			field:   fieldOf(func(s *Spec) *raster.Quality { return &s.Quality }, raster.ParseQuality),
		}, {
			Name: "max-bytes", Help: "fail rather than write a file over this `size`, such as 500kB; an animated WebP or APNG first tries quality small",
			traits: needsFile,
			field:  fieldOf(func(s *Spec) *int64 { return &s.MaxBytes }, parseBytes),
		}, {
			Name: "label", Help: "an SVG's accessible `name` (default the state's)",
			field: fieldOf(func(s *Spec) **string { return &s.Label }, optional(parseText)),
		}, {
			Name: "id-prefix", Help: "`text` that starts an SVG's ids, to tell inlined copies apart",
			field: fieldOf(func(s *Spec) *string { return &s.IDPrefix }, parseIDPrefix),
		}, {
			Name: "sheet", Help: "draw a labelled `board` of avatars, such as states or sidebar",
			Choices: boardNames, traits: picksLayout | needsFile | notInURL,
			field: fieldOf(func(s *Spec) **Board { return &s.Sheet }, optional(parseBoard)),
			fits:  (*request).canBeSheet,
		}, {
			Name: "cells", Kind: List, Help: "the `motions` on the states sheet, such as idle,happy,smile (default the six states)",
			field: field{
				parse: func(s *Spec, text string, _ Files) (err error) { s.Cells, err = s.parseCells(text); return err },
				isSet: func(s *Spec) bool { return len(s.Cells) > 0 },
			},
			fits: (*request).hasCells,
		}, {
			Name: "labels", Kind: Pairs, Help: "replace a sheet's text, as `pairs` such as title=Status,idle=Resting",
			field: field{
				parse: func(s *Spec, text string, _ Files) (err error) { s.Labels, err = parseLabels(text); return err },
				isSet: func(s *Spec) bool { return s.Labels != nil },
			},
			fits: (*request).isSheet,
		}, {
			Name: "font", Kind: File, Help: "a TTF, OTF or TTC `file` for a sheet's text",
			field: field{
				parse: func(s *Spec, path string, files Files) (err error) { s.Font, err = files.Font(path); return err },
				isSet: func(s *Spec) bool { return s.Font != nil },
			},
			fits: (*request).isSheet,
		}, {
			Name: "font-index", Help: "the font's `number` in a TTC collection (default 0, the first)",
			field: fieldOf(func(s *Spec) *int { return &s.FontIndex }, whole(0, maxFontIndex)),
			fits:  (*request).isSheet,
		},
	}
})

// actField is the field of an option that gives one kind of act.
func actField(parse func(*Spec, string) (motion.Act, error), isOfKind func(motion.Act) bool) field {
	return field{
		parse: func(s *Spec, text string, _ Files) (err error) { s.Act, err = parse(s, text); return err },
		isSet: func(s *Spec) bool { return isOfKind(s.Act) },
	}
}

func isA[T motion.Act](act motion.Act) bool {
	_, ok := act.(T)
	return ok
}

// isMood counts a character's own motions as moods.
func isMood(act motion.Act) bool { return isA[motion.Mood](act) || isA[*motion.Animation](act) }

func inkNames() (names []string) {
	for _, i := range ink.All() {
		names = append(names, i.Name)
	}
	return names
}
