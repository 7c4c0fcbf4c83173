package live

import "net/http"

// postSeen names turns rather than sessions, so that it cannot clear an outcome
// that came after the user last looked.
func (l *Routes) postSeen(r *http.Request) (any, error) {
	var body struct{ Turns []string }
	if err := ReadObject(r, maxBatchBytes, &body); err != nil {
		return nil, err
	}
	if body.Turns == nil {
		return nil, Refuse(http.StatusBadRequest, `bad body: want "turns", a list with the "turnKey" of each row`)
	}
	return map[string]any{"ok": true, "seen": l.store.MarkSeen(body.Turns...)}, nil
}
