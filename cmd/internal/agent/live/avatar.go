package live

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// avatar hands a session's phase and ink to the picture route, and so shares
// its options, limits, cache and ETags.
func (l *Routes) avatar(w http.ResponseWriter, r *http.Request) {
	id, isSVG := strings.CutSuffix(r.PathValue("file"), ".svg")
	row, known := l.store.Row(id)
	if !isSVG || !known {
		writeError(w, Refuse(http.StatusNotFound, "no such session (want /live/SESSION.svg, with an id from /state.json)"))
		return
	}
	query, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		writeError(w, Refuse(http.StatusBadRequest, "bad query: %w", err))
		return
	}
	picture := r.Clone(r.Context())
	picture.URL = &url.URL{Path: "/v1/avatar.svg", RawQuery: l.pictureOptions(row, query).Encode()}
	private := &privateWriter{ResponseWriter: w, origin: w.Header()["Access-Control-Allow-Origin"]}
	l.server.ServeHTTP(private, picture)
	private.restrict() // nothing is written in answer to HEAD
}

// pictureOptions leaves bad values for the picture route to refuse.
func (l *Routes) pictureOptions(row state.Row, query url.Values) url.Values {
	options := url.Values{}
	for name, values := range query {
		name = strings.ToLower(name)
		options[name] = append(options[name], values...)
	}
	options.Add("state", string(row.Phase))
	if !options.Has("animate") && !options.Has("time") {
		options.Set("animate", "true")
	}
	if !options.Has("color") && !options.Has("project") {
		behind, err := ink.Parse(options.Get("background"))
		if err != nil {
			theme, _ := ink.ParseTheme(options.Get("theme"))
			behind = theme.Background()
		}
		chosen, _ := l.palette.current().colors.Ink(row.Project)
		options.Set("color", ink.Hex(ink.Legible(chosen, behind)))
	}
	return options
}

// A privateWriter takes back the picture route's leave to cache and share an answer.
type privateWriter struct {
	http.ResponseWriter
	origin  []string // as the gate allowed
	started bool
}

func (w *privateWriter) restrict() {
	if header := w.Header(); !w.started {
		w.started = true
		header["Access-Control-Allow-Origin"] = w.origin
		header.Set("Cache-Control", "no-cache, private")
		header.Set("Vary", "Origin, Accept-Encoding")
	}
}

func (w *privateWriter) WriteHeader(status int) {
	w.restrict()
	w.ResponseWriter.WriteHeader(status)
}

func (w *privateWriter) Write(p []byte) (int, error) {
	w.restrict()
	return w.ResponseWriter.Write(p)
}
