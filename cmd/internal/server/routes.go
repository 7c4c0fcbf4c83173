package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/render"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
)

// servedFormats leaves out those that take another program to encode, whose
// time and memory the server could not bound.
var servedFormats = []string{"svg", "png", "gif", "apng"}

// readQuery returns a request's options, and whether its v parameter pins it to
// this renderer.
func readQuery(r *http.Request) (settings []render.Setting, pinned bool, err error) {
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, false, fmt.Errorf("bad query: %w", err)
	}
	pinned = query.Get("v") == sprite.Version()
	query.Del("v")
	settings, err = render.FromQuery(query)
	return settings, pinned, err
}

func planAvatar(r *http.Request) (job, error) {
	name := r.PathValue("name")
	if format, ok := strings.CutPrefix(name, "avatar."); !ok || !slices.Contains(servedFormats, format) {
		return job{}, refusal{fmt.Errorf("no such picture (want avatar.%s)", strings.Join(servedFormats, ", avatar.")), http.StatusNotFound}
	}
	settings, pinned, err := readQuery(r)
	if err != nil {
		return job{}, badRequest(err)
	}
	// Steps are counted unread, since reading them poses every change.
	if slices.ContainsFunc(settings, func(s render.Setting) bool { return s.Name == "timeline" && strings.Count(s.Value, ",") >= maxSteps }) {
		return job{}, badRequest(fmt.Errorf("timeline: too many steps for the server (at most %d)", maxSteps))
	}
	// A seed changes neither what is valid nor what it costs, and performing its
	// score is work that must wait its turn.
	p, err := render.New(name, slices.DeleteFunc(slices.Clone(settings), func(s render.Setting) bool { return s.Name == "seed" }))
	if err != nil {
		return job{}, badRequest(err)
	}
	j := job{contentType: p.Format().ContentType, immutable: pinned, cost: cost{p.Side(), p.Frames(), p.Format().Vector}}
	j.write = func(ctx context.Context, w io.Writer) error {
		p, err := render.New(name, settings)
		if err == nil {
			err = p.Draw(ctx, render.Into(w), nil)
		}
		if err != nil { // if it is not w's, the options are at fault, as max-bytes can be
			return badRequest(err)
		}
		return nil
	}
	return j, nil
}

func planManifest(r *http.Request) (job, error) {
	settings, pinned, err := readQuery(r)
	if err != nil {
		return job{}, badRequest(err)
	}
	return job{contentType: "application/json", immutable: pinned, write: func(_ context.Context, w io.Writer) error {
		m, err := sprite.ManifestFor(settings)
		if err != nil {
			return badRequest(err)
		}
		return json.NewEncoder(w).Encode(m)
	}}, nil
}

func planSprite(r *http.Request) (job, error) {
	f, ok := sprite.ParsePath(strings.TrimPrefix(r.URL.Path, "/v1/"))
	if !ok {
		return job{}, refusal{errors.New("no such sprite (sprites.json lists those of this version)"), http.StatusNotFound}
	}
	j := job{contentType: "image/png", immutable: true}
	j.cost.side, j.cost.frames = f.Extent()
	if f.IsVector() {
		j.contentType, j.cost.vector = svgType, true
	}
	j.write = func(_ context.Context, w io.Writer) error { return f.Encode(w) }
	return j, nil
}
