package live

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/motion"
)

// avatar draws a session's phase in its project's ink.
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
	query.Del("v") // as on the picture routes, where it names the renderer
	spec, err := picture.Parse(query, l.server.Pictures.Characters()...)
	if err == nil && (spec.Act != nil || spec.Timeline != nil) {
		err = errors.New("the session decides what plays (leave out state, mood, expression and timeline)")
	}
	if err != nil {
		writeError(w, Refuse(http.StatusBadRequest, "%w", err))
		return
	}
	spec.Act, _ = motion.ParseState(string(row.Phase)) // the phases are the six states
	if spec.Animate == nil && spec.Time == nil {
		spec.Animate = new(true)
	}
	hasFill := spec.Character != nil && (spec.Character.Style.Fill.Original || spec.Character.Style.Fill.Colors != nil)
	if spec.Color == nil && spec.ProjectColor == nil && !hasFill {
		spec.ProjectColor, _ = l.palette.current().colors.Ink(row.Project)
	}
	l.server.Pictures.ServePicture(w, r, fmt.Sprint(spec.Act, spec.ProjectColor), spec, picture.SVG)
}
