package vitals

import (
	"cmp"
	_ "embed" // for the view
	"net/http"
	"strconv"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/live"
	"github.com/buddy-avatar/buddy/cmd/internal/server"
	"github.com/buddy-avatar/buddy/geometry"
	"github.com/buddy-avatar/buddy/svg"
)

// Tool describes buddy_vitals to a model, as JSON in the form of MCP.
//
//go:embed tool.json
var Tool string

var (
	//go:embed view/card.js
	viewScript string
	//go:embed view/card.css
	viewStyle string
)

// Mount adds the report through guarded, which must ask for the token. The
// view's files and rings hold no secret, and an image could send no key.
func (m *Monitor) Mount(s *server.Server, guarded func(pattern string, h http.Handler)) {
	guarded("GET /vitals.json", live.JSON(m.serveReport))
	s.Handle("GET /vitals/ring.svg", http.HandlerFunc(serveRing))
	s.HandleFile("/vitals/card.js", viewScript)
	s.HandleFile("/vitals/card.css", viewStyle)
}

// serveReport adds to a report its text, and its card in each language.
func (m *Monitor) serveReport(r *http.Request) (any, error) {
	scope, err := ParseScope(cmp.Or(r.FormValue("scope"), string(scopeAll)))
	if err != nil {
		return nil, live.Refuse(http.StatusBadRequest, "%w", err)
	}
	report := m.Read(scope)
	return struct {
		OK bool `json:"ok"`
		*Report
		Text  string           `json:"text"`
		Cards map[string]*card `json:"cards"`
	}{true, report, report.Text(), map[string]*card{"en": report.card(english()), "zh": report.card(chinese())}}, nil
}

func serveRing(w http.ResponseWriter, r *http.Request) {
	percent, err := strconv.Atoi(r.FormValue("percent"))
	asked := ring{symbol(r.FormValue("symbol")), percent}
	if err != nil || percent < 0 || percent > 100 || asked.Symbol.figure(percent) == nil {
		http.Error(w, "no such ring (want the symbol and percent of a dial in /vitals.json)", http.StatusBadRequest)
		return
	}
	scene := geometry.Scene{Side: ringSide}
	asked.draw(&scene, placed(pt(ringSide/2, ringSide/2), 1))
	w.Header().Set("Content-Type", "image/svg+xml")
	w.Header().Set("Cache-Control", "private, max-age=3600")
	_ = svg.Encode(w, &scene, nil) // it fails only if the client has left
}
