// Package sheet lays avatars out on labelled boards, still or animated.
//
// A board is a [raster.Film]: its text and rules are drawn once, as the
// backdrop, and its avatars are cells, so every encoder of package raster can
// write it. Its pixels are the same on every processor.
package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

// A Board is a choice of avatars and their arrangement.
type Board int

// The boards. What a board varies, it does not take from [Options].
const (
	States    Board = iota // the six states side by side, or [Options.Cells]
	Sizes                  // the six states at 16, 20, 24 and 64 px
	Faces                  // the expressions
	Colors                 // the 16 inks
	Shapes                 // the named bodies
	Moods                  // the moods, and the motions of the avatar's library
	Seeds                  // the characters of agent-1 to agent-24
	Filmstrip              // 16 evenly spaced frames of one motion
	Sidebar                // a session list with status dots, and again with avatars
)

var boards = [...]struct {
	name    string
	arrange func(*layout)
	// Past this size of avatar, type and spacing grow with it.
	growFrom int
}{
	States:    {"states", (*layout).states, 128},
	Sizes:     {"sizes", (*layout).sizes, motion.MaxSize},
	Faces:     {"faces", (*layout).faces, 128},
	Colors:    {"colors", (*layout).colors, 128},
	Shapes:    {"shapes", (*layout).shapes, 128},
	Moods:     {"moods", (*layout).moods, 128},
	Seeds:     {"seeds", (*layout).seeds, 128},
	Filmstrip: {"filmstrip", (*layout).filmstrip, 128},
	Sidebar:   {"sidebar", (*layout).sidebar, 32},
}

// Names lists the names that [Parse] knows, in the order of the constants.
func Names() []string {
	names := make([]string, len(boards))
	for i, b := range boards {
		names[i] = b.name
	}
	return names
}

// Parse returns the board with the given name, in any letter case.
func Parse(name string) (Board, error) {
	i := slices.Index(Names(), strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return 0, fmt.Errorf("unknown sheet %q (want %s)", name, oneOf(Names()))
	}
	return Board(i), nil
}

// String returns the board's name.
func (b Board) String() string {
	if !b.valid() {
		return fmt.Sprintf("Board(%d)", int(b))
	}
	return boards[b].name
}

func (b Board) valid() bool { return b >= 0 && int(b) < len(boards) }

// Plays reports whether b's avatars play [Options.Act] or [Options.Timeline].
// The other boards choose what each avatar plays.
func (b Board) Plays() bool {
	return b == Colors || b == Shapes || b == Seeds || b == Filmstrip
}

// Film returns the board drawn as o says.
func (b Board) Film(o Options) (*raster.Film, error) {
	if !b.valid() {
		return nil, fmt.Errorf("unknown sheet %d (want %s)", int(b), oneOf(Names()))
	}
	l, err := newLayout(b, o)
	if err != nil {
		return nil, err
	}
	return l.film()
}

func oneOf(names []string) string {
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
