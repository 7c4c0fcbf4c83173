package web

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

	"github.com/buddy-avatar/buddy/cmd/internal/response"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion"
	"github.com/buddy-avatar/buddy/raster"
)

// servedFormats leaves out those that take another program to encode, whose
// time and memory the server could not bound.
var servedFormats = []*picture.Format{picture.SVG, picture.PNG, picture.GIF, picture.APNG, picture.WebP, picture.Lottie, picture.DotLottie, picture.TGS}

func fileName(f *picture.Format) string { return "avatar" + f.Extension() }

// readQuery returns a query's spec. Its answer is immutable if the v parameter
// pins it to this renderer.
func readQuery(text string, cast sprite.Cast) (spec picture.Spec, sharing response.Sharing, err error) {
	query, err := url.ParseQuery(text)
	if err != nil {
		return spec, sharing, badRequest(fmt.Errorf("bad query: %w", err))
	}
	if query.Get("v") == sprite.Version() {
		sharing = response.Immutable
	}
	query.Del("v")
	if spec, err = picture.Parse(query, cast.Characters()...); err != nil {
		return spec, sharing, badRequest(err)
	}
	if spec.Character != nil {
		sharing = response.Changing
	}
	return spec, sharing, nil
}

func (h *Handler) planAvatar(r *http.Request) (job, error) {
	return h.avatarJob(r.PathValue("name"), r.URL.RawQuery)
}

func (h *Handler) avatarJob(name, query string) (job, error) {
	i := slices.IndexFunc(servedFormats, func(f *picture.Format) bool { return fileName(f) == name })
	if i < 0 {
		var names []string
		for _, f := range servedFormats {
			names = append(names, fileName(f))
		}
		return job{}, refusal{fmt.Errorf("no such picture (want %s)", strings.Join(names, ", ")), http.StatusNotFound}
	}
	spec, sharing, err := readQuery(query, *h.cast.Load())
	if err != nil {
		return job{}, err
	}
	return pictureJob(spec, servedFormats[i], sharing)
}

func pictureJob(spec picture.Spec, f *picture.Format, sharing response.Sharing) (job, error) {
	if len(spec.Timeline) > maxSteps {
		return job{}, badRequest(fmt.Errorf("timeline: too many steps for the server (at most %d)", maxSteps))
	}
	p, err := spec.Resolve(f)
	if err != nil {
		return job{}, badRequest(err)
	}
	j := job{contentType: p.Format.ContentType, sharing: sharing, cost: cost{
		side: p.Avatar.Side(), frames: p.Frames, vector: f.Vector, points: framePoints(p.Avatar, actsOf(spec)...), holdsPoints: f.Vector,
		slow: spec.Quality == raster.Best && (f == picture.PNG || f == picture.APNG),
	}}
	j.write = func(ctx context.Context, w io.Writer) error {
		if err := p.Encode(ctx, w); err != nil { // if it is not w's, the options are at fault, as max-bytes can be
			return badRequest(err)
		}
		return nil
	}
	return j, nil
}

// actsOf returns all that a spec may play.
func actsOf(spec picture.Spec) (acts []motion.Act) {
	for _, step := range spec.Timeline {
		acts = append(acts, step.Act)
	}
	if spec.Act == nil && acts == nil { // a Lottie then has all six
		for _, state := range motion.States() {
			acts = append(acts, state)
		}
	}
	return append(acts, spec.Act)
}

func (h *Handler) planManifest(r *http.Request) (job, error) {
	cast := *h.cast.Load()
	spec, sharing, err := readQuery(r.URL.RawQuery, cast)
	if err != nil {
		return job{}, err
	}
	return job{contentType: "application/json", sharing: sharing, write: func(_ context.Context, w io.Writer) error {
		m, err := sprite.ManifestFor(spec, cast)
		if err != nil {
			return badRequest(err)
		}
		return json.NewEncoder(w).Encode(m)
	}}, nil
}

func (h *Handler) planSprite(r *http.Request) (job, error) {
	f, ok := sprite.ParsePath(strings.TrimPrefix(r.URL.Path, "/v1/"), *h.cast.Load())
	if !ok {
		return job{}, refusal{errors.New("no such sprite (sprites.json lists those of this version)"), http.StatusNotFound}
	}
	j := job{contentType: picture.PNG.ContentType, sharing: response.Immutable, write: f.Encode}
	avatar, acts, frames := f.Content()
	j.cost = cost{side: avatar.Side(), frames: frames, points: framePoints(avatar, acts...)}
	if f.IsVector() {
		j.contentType, j.cost.vector = picture.SVG.ContentType, true
	}
	return j, nil
}
