// Package check decides whether a file on disk still shows what buddy draws, and
// whether a browser draws buddy's SVG as buddy draws its pixels.
package check

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/ffmpeg"
	"github.com/buddy-avatar/buddy/golden"
)

// File compares the file at path with what was drawn for it, which is the
// expected picture. It is the one definition of "unchanged": what fails here is
// reported by buddy check and replaced by buddy docs. A file of more than limit
// bytes fails, whatever it shows.
func File(ctx context.Context, path string, drawn []byte, limit int64) golden.Result {
	r := golden.Result{Name: path, Status: golden.Same}
	info, err := os.Stat(path)
	var stored []byte
	switch {
	case err != nil || !info.Mode().IsRegular(): // golden explains these
		return comparePictures(ctx, path, drawn)
	case info.Size() > limit:
		r.Status, r.Reason = golden.Different, fmt.Sprintf("%d bytes are over the limit of %d", info.Size(), limit)
		return r
	case info.Size() == int64(len(drawn)) || isJSON(path) || ffmpeg.IsVideo(path):
		if stored, err = os.ReadFile(path); err != nil {
			r.Status, r.Reason = golden.Unreadable, err.Error()
			return r
		}
	}
	switch {
	case stored != nil && bytes.Equal(stored, drawn):
	case isJSON(path) && !bytes.Contains(drawn, []byte(`"layers":[`)): // a Lottie is a picture
		r.Status, r.Reason = compareJSON(drawn, stored)
	case ffmpeg.IsVideo(path):
		r = compareVideo(ctx, path, drawn, stored)
	default:
		r = comparePictures(ctx, path, drawn)
	}
	r.Name = path
	return r
}

// drawnNow tells the report's reader which side is not the file.
const drawnNow = "drawn now from the manifest"

func comparePictures(ctx context.Context, path string, drawn []byte) golden.Result {
	return golden.CompareContext(ctx, golden.Bytes(drawn).Captioned(drawnNow), golden.File(path), golden.Options{})
}

func isJSON(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

// compareJSON compares values, since formatters and Git rewrite the text.
func compareJSON(drawn, stored []byte) (golden.Status, string) {
	var want, got any
	if err := json.Unmarshal(drawn, &want); err != nil {
		return golden.Unreadable, "expected JSON: " + err.Error()
	}
	if err := json.Unmarshal(stored, &got); err != nil {
		return golden.Unreadable, "not JSON: " + err.Error()
	}
	if !reflect.DeepEqual(want, got) {
		return golden.Different, "the JSON has other values"
	}
	return golden.Same, ""
}
