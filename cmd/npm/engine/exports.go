//go:build wasip1

// Engine is the frame generator as a WebAssembly library, which ../src/engine.js
// calls. Package bundle builds it.
//
// A call that takes bytes finds them where reserve said. One that answers in text
// leaves it at answer, and returns its length, negated if it is an error.
package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion"
)

func main() {}

var input, output []byte

//go:wasmexport reserve
func reserve(length int32) unsafe.Pointer {
	input = slices.Grow(input[:0], int(length))[:length]
	return unsafe.Pointer(unsafe.SliceData(input))
}

//go:wasmexport answer
func answer() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(output)) }

func reply(text []byte, err error) int32 {
	if err != nil {
		output = []byte(err.Error())
		return -int32(len(output))
	}
	output = text
	return int32(len(output))
}

var characters picture.Characters

// addCharacter takes a packed character, and answers the name that it has here.
// Its own may be missing, or another's too.
//
//go:wasmexport addCharacter
func addCharacter() int32 {
	c := new(picture.Character)
	if err := c.UnmarshalBinary(bytes.Clone(input)); err != nil {
		return reply(nil, fmt.Errorf("character: %w", err))
	}
	c.Name = strconv.Itoa(len(characters))
	characters = append(characters, c)
	return reply([]byte(c.Name), nil)
}

//go:wasmexport removeLastCharacter
func removeLastCharacter() {
	characters = slices.Delete(characters, len(characters)-1, len(characters))
}

// withSpec answers a call whose input is options: names and values in turn, each
// followed by a byte that UTF-8 never uses.
func withSpec(call func(picture.Spec) ([]byte, error)) int32 {
	query, words := picture.Query{}, strings.Split(string(input), "\xff")
	for ; len(words) > 1; words = words[2:] {
		query[words[0]] = append(query[words[0]], words[1])
	}
	spec, err := picture.Parse(query, characters...)
	if err != nil {
		return reply(nil, err)
	}
	return reply(call(spec))
}

//go:wasmexport renderSVG
func renderSVG() int32 {
	return withSpec(func(spec picture.Spec) ([]byte, error) {
		var text bytes.Buffer
		err := spec.Encode(context.Background(), &text, picture.SVG)
		return text.Bytes(), err
	})
}

// parseInputs answers the numbers that setInputs takes, as JSON.
//
//go:wasmexport parseInputs
func parseInputs() int32 {
	return withSpec(func(spec picture.Spec) ([]byte, error) {
		gaze, level, progress := spec.Inputs.Gaze, spec.Inputs.Level, spec.Inputs.Progress
		return fmt.Appendf(nil, "[%v,%v,%v,%v,%v,%v,%v]",
			gaze.X, gaze.Y, gaze.Weight, level.Value, level.Weight, progress.Value, progress.Weight), nil
	})
}

// inputs are for the next call of change or draw.
var inputs motion.Inputs

//go:wasmexport setInputs
func setInputs(x, y, gazeWeight, level, levelWeight, progress, progressWeight float64) {
	inputs = motion.Inputs{
		Gaze:     motion.Gaze{X: x, Y: y, Weight: gazeWeight},
		Level:    motion.Input{Value: level, Weight: levelWeight},
		Progress: motion.Input{Value: progress, Weight: progressWeight},
	}
}

var (
	tracks     = map[int32]*track{}
	lastHandle int32
)

// entrance stands for the empty canvas as the track that another follows.
const entrance = -1

// open answers a new track, which is to follow the track from, if that is not 0.
//
//go:wasmexport open
func open(from int32) int32 {
	return withSpec(func(spec picture.Spec) ([]byte, error) {
		t, err := newTrack(spec)
		if err != nil {
			return nil, err
		}
		if old := tracks[from]; old != nil {
			t.follow(old, 0, motion.Inputs{}) // for its length; the page has yet to say from which frame
		} else if from == entrance {
			t.enter()
		}
		lastHandle++
		tracks[lastHandle] = t
		return t.describe(lastHandle), nil
	})
}

//go:wasmexport change
func change(handle, from int32, frame float64) {
	tracks[handle].follow(tracks[from], int64(frame), inputs)
}

//go:wasmexport close
func closeTrack(handle int32) { delete(tracks, handle) }

var drawn flatScene

// draw returns the length of the frame that it leaves at scene. A negative frame
// is the still pose.
//
//go:wasmexport draw
func draw(handle int32, frame float64) int32 {
	tracks[handle].draw(&drawn.scene, int64(frame), inputs)
	drawn.flatten()
	return int32(len(drawn.words))
}

//go:wasmexport scene
func scene() unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(drawn.words)) }
