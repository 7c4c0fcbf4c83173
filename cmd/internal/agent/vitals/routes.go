package vitals

import (
	"cmp"
	_ "embed" // for the view
	"encoding/json"
	"net/http"
	"strconv"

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
	guarded("GET /vitals.json", http.HandlerFunc(m.serveReport))
	s.Handle("GET /vitals/ring.svg", http.HandlerFunc(serveRing))
	s.HandleFile("/vitals/card.js", viewScript)
	s.HandleFile("/vitals/card.css", viewStyle)
}

// An answer is a report with its text and its card in each language, or an error.
type answer struct {
	OK    bool   `json:"ok"`
	Error string `json:"error,omitempty"`
	*Report
	Text  string           `json:"text,omitempty"`
	Cards map[string]*card `json:"cards,omitempty"`
}

func (m *Monitor) serveReport(w http.ResponseWriter, r *http.Request) {
	var a answer
	w.Header().Set("Content-Type", "application/json")
	if scope, err := ParseScope(cmp.Or(r.FormValue("scope"), string(scopeAll))); err != nil {
		a.Error = err.Error()
		w.WriteHeader(http.StatusBadRequest)
	} else {
		report := m.Read(scope)
		a = answer{true, "", report, report.Text(), map[string]*card{"en": report.card(english()), "zh": report.card(chinese())}}
	}
	_ = json.NewEncoder(w).Encode(a) // it fails only if the client has left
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
