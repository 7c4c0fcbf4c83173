package live

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
)

func (l *Routes) getState(w http.ResponseWriter, _ *http.Request) {
	snapshot, rows, _ := l.store.SharedChanges(0)
	w.Header().Set("Content-Type", "application/json")
	_ = l.writeSnapshot(w, snapshot, rows, l.palette.reload().colors) // it fails only if the client has left
}

// writeSnapshot writes one line of JSON: s, its rows and their projects' inks.
// It encodes a row at a time, since the whole would cost each reader megabytes.
func (l *Routes) writeSnapshot(w io.Writer, s state.Snapshot, rows iter.Seq[state.Row], colors *prefs.Colors) error {
	out, inks := bufio.NewWriter(w), map[string]projectInk{}
	fmt.Fprint(out, `{"sessions":[`)
	var text bytes.Buffer
	var row state.Row // one for all, since encoding moves it to the heap
	encoder, separator := json.NewEncoder(&text), ""
	for row = range rows {
		if _, known := inks[row.Project]; !known {
			inks[row.Project] = l.palette.inkOf(colors, row.Project)
		}
		text.Reset()
		text.WriteString(separator)
		if err := encoder.Encode(&row); err != nil {
			return err
		}
		if _, err := out.Write(bytes.TrimSpace(text.Bytes())); err != nil {
			return err
		}
		separator = ","
	}

	rest, err := json.Marshal(struct {
		state.Snapshot
		Written any                   `json:"sessions,omitempty"` // hides the snapshot's own
		Inks    map[string]projectInk `json:"inks"`
	}{Snapshot: s, Inks: inks})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "],%s\n", rest[len("{"):])
	return out.Flush()
}
