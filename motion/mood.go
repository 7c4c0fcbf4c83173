package motion

import (
	"image/color"
	"strconv"
	"time"
)

// A Mood is one of the built-in animations. It is not one of the six states,
// even where the name is the same.
type Mood int

// Moods returns the moods in order.
func Moods() []Mood { return upTo[Mood](len(moods)) }

// ParseMood returns the mood with the given name, in any letter case.
func ParseMood(name string) (Mood, error) { return parseName("mood", name, Moods()) }

// String returns the mood's name.
func (m Mood) String() string {
	if m.check() != nil {
		return "Mood(" + strconv.Itoa(int(m)) + ")"
	}
	return moods[m].Name
}

// Animation returns the mood as data, in a copy that is the caller's to change.
// It is nil if m is not among [Moods].
func (m Mood) Animation() *Animation {
	if m.check() != nil {
		return nil
	}
	return moods[m].clone()
}

func (m Mood) check() error { return checkEnum("mood", m, len(moods)) }

func (m Mood) loop(a *Avatar) Motion { return moods[m].loop(a) }

// The moods are plain literals, which the compiler lays out: they cost nothing at
// start-up. A mood's number is its place here, so a new one goes at the end.
var moods = [...]*Animation{
	&sleeping, &waking, &idling, &listening, &pondering, &searching, &labouring, &excited, &surprised, &suspicious,
	&angry, &drowsy, &happy, &curious, &confused, &bored, &proud, &shy, &sad, &laughing,
	&scared, &playful, &celebrate, &orbiting, &radar, &progressing, &spawning, &humming, &loading, &dictating,
	&writing, &sending, &receiving, &uploading, &notifying, &alerting, &dragging, &bouncing, &poweringDown,
	&speaking, &offline, &failure, &success, &wink,
}

// The moods keep to the ink, but for a few accents that show on light pages and on dark.
var (
	gold  = color.NRGBA{0xf7, 0xb5, 0x00, 0xff}
	pink  = color.NRGBA{0xff, 0x8f, 0xb3, 0xff}
	red   = color.NRGBA{0xf0, 0x44, 0x3a, 0xff}
	green = color.NRGBA{0x1f, 0xb8, 0x5f, 0xff}
	plum  = color.NRGBA{0xa2, 0x5c, 0xf5, 0xff}
)

type (
	looks  = []Key[Expression]
	times  = []time.Duration
	colors = []color.NRGBA
)
