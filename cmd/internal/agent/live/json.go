package live

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
)

// JSON is a handler that returns its answer as a value. An error is sent as
// {"ok": false, "error": text}, with status 500 unless it comes from [Refuse].
type JSON func(*http.Request) (any, error)

func (h JSON) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if answer, err := h(r); err != nil {
		writeError(w, err)
	} else {
		writeJSON(w, http.StatusOK, answer)
	}
}

type refusal struct {
	error
	status int
}

// Refuse returns an error that is answered with the given status.
func Refuse(status int, format string, args ...any) error {
	return refusal{fmt.Errorf(format, args...), status}
}

func statusOf(err error) int {
	switch refused, ok := errors.AsType[refusal](err); {
	case ok:
		return refused.status
	case errors.Is(err, prefs.ErrInvalid):
		return http.StatusBadRequest
	case errors.Is(err, prefs.ErrRefused):
		return http.StatusConflict
	}
	return http.StatusInternalServerError
}

func writeError(w http.ResponseWriter, err error) {
	writeJSON(w, statusOf(err), map[string]any{"ok": false, "error": err.Error()})
}

func writeJSON(w http.ResponseWriter, status int, answer any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(answer) // it fails only if the client has left
}

// ReadObject decodes a body that must be one JSON object of at most limit
// bytes. Its errors are refusals.
func ReadObject(r *http.Request, limit int64, into any) error {
	text, err := io.ReadAll(jsonl.Text(http.MaxBytesReader(nil, r.Body, limit)))
	if err != nil {
		return unreadable(err)
	}
	if _, err := jsonl.Object(text); err != nil {
		return Refuse(http.StatusBadRequest, "bad body: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](decoder.Decode(into)); ok {
		return Refuse(http.StatusBadRequest, "bad body: %q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return nil
}

func unreadable(err error) error {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return Refuse(http.StatusRequestEntityTooLarge, "the body is longer than %d bytes", large.Limit)
	}
	return Refuse(http.StatusBadRequest, "the body was cut off: %w", err)
}
