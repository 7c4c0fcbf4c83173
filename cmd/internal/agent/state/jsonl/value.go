package jsonl

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/tidwall/gjson"
)

// maxExact is the largest integer that JavaScript, where most of these lines
// are written, holds exactly. Sums of a few stay far from overflow.
const maxExact = 1<<53 - 1

// Object checks that line is one JSON object, nested at most 10,000 deep, and
// returns it for reading field by field. Errors quote at most one character of
// the line, which may be private.
//
// A line can be many megabytes, so the result shares its memory: clone any
// string that is kept after the line is overwritten.
func Object(line []byte) (gjson.Result, error) {
	// gjson's own check recurses without a limit.
	if !json.Valid(line) {
		syntax, _ := errors.AsType[*json.SyntaxError](json.Unmarshal(line, new(struct{})))
		return gjson.Result{}, fmt.Errorf("invalid JSON at byte %d: %w", syntax.Offset, syntax)
	}
	object := gjson.Parse(unsafe.String(unsafe.SliceData(line), len(line)))
	if !object.IsObject() {
		return gjson.Result{}, errors.New("not a JSON object")
	}
	return object, nil
}

// Count returns v if it is a whole number from 0, else nil.
func Count(v gjson.Result) *int64 {
	if v.Num < 0 || v.Num != math.Trunc(v.Num) {
		return nil
	}
	return Millis(v)
}

// Millis returns v rounded down if it is a number, else nil.
func Millis(v gjson.Result) *int64 {
	if v.Type != gjson.Number || math.Abs(v.Num) > maxExact {
		return nil
	}
	return new(int64(math.Floor(v.Num)))
}
