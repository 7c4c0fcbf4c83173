package live

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// A browser has a key in place of the token. It is never a cookie, which would
// go to every port of the host: the dashboard keeps it in storage that belongs
// to one port, and adds it to each request.
const keyHeader = "Buddy-Key"

// The purposes of keys. The last two are followed by an origin or a path.
const (
	dashboardKey = "key"
	guestKey     = "guest "
	pictureKey   = "picture "
)

// key derives one from the token, for a purpose and the address that r was sent
// to. It outlives a restart, but not a change of token.
func (g *gate) key(purpose string, r *http.Request) string {
	mac := hmac.New(sha256.New, []byte(g.token))
	mac.Write([]byte(purpose + " for " + strings.ToLower(r.Host)))
	return hex.EncodeToString(mac.Sum(nil))
}

// equal takes a time that says nothing of the secret's content.
func equal(text, secret string) bool { return secret != "" && hmac.Equal([]byte(text), []byte(secret)) }

// isOwner reports whether r has the token or the dashboard's key.
func (g *gate) isOwner(r *http.Request) bool {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return equal(strings.TrimSpace(token), g.token)
	}
	return equal(r.Header.Get(keyHeader), g.key(dashboardKey, r))
}

// admits also lets in a page on an allowed origin, and an image, which can send no header.
func (g *gate) admits(r *http.Request, origin string) bool {
	if query := r.URL.Query(); query.Has("key") && strings.HasPrefix(r.URL.Path, "/live/") {
		offer := query.Get("key")
		query.Del("key") // it is no option of the picture's
		r.URL.RawQuery = query.Encode()
		return equal(offer, g.key(pictureKey+r.URL.Path, r))
	}
	return g.isOwner(r) || slices.Contains(g.origins, origin) && equal(r.Header.Get(keyHeader), g.key(guestKey+origin, r))
}

// Confidential makes h refuse the pages of other origins, even allowed ones.
func (l *Routes) Confidential(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if l.gate.isOwner(r) {
			h.ServeHTTP(w, r)
		} else {
			challenge(w, "this is for the dashboard, or a client with the token")
		}
	})
}

// signIn trades a ticket, or the token, for a key, and takes it out of the
// address bar. After a spent link the page finds out whether it has a key already.
func (g *gate) signIn(w http.ResponseWriter, r *http.Request) {
	query, fragment := r.URL.Query(), ""
	if offer := query.Get("token"); g.spendTicket(offer) || equal(offer, g.token) {
		fragment = "#key=" + g.key(dashboardKey, r)
	} else if !wantsPage(r) {
		challenge(w, `this link is wrong or has been used; "buddy status --link" prints another`)
		return
	}
	query.Del("token")
	w.Header().Set("Location", strings.TrimSuffix("./?"+query.Encode(), "?")+fragment) // relative, for a proxy's sake
	w.WriteHeader(http.StatusSeeOther)
}

// Link returns a path and query that sign one browser in, once. It holds a
// ticket in place of the token, since links end up in logs and in a browser's history.
func (l *Routes) Link() string {
	g, ticket := l.gate, rand.Text()
	g.mu.Lock()
	defer g.mu.Unlock()
	g.tickets = append(g.tickets[max(0, len(g.tickets)+1-maxTickets):], ticket)
	return "/?token=" + ticket
}

func (g *gate) spendTicket(offer string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	before := len(g.tickets)
	g.tickets = slices.DeleteFunc(g.tickets, func(ticket string) bool { return equal(offer, ticket) })
	return len(g.tickets) < before
}

func (l *Routes) postLink(r *http.Request) (any, error) {
	session := r.URL.Query().Get("session")
	if session == "" {
		return map[string]any{"ok": true, "link": l.Link()}, nil
	}
	key := l.gate.key(pictureKey+"/live/"+session+".svg", r)
	return map[string]any{"ok": true, "link": "/live/" + url.PathEscape(session) + ".svg?key=" + key}, nil
}

func (l *Routes) postGuestKey(r *http.Request) (any, error) {
	origin := r.URL.Query().Get("origin")
	if !slices.Contains(l.gate.origins, origin) {
		return nil, errForeignOrigin
	}
	return map[string]any{"ok": true, "key": l.gate.key(guestKey+origin, r)}, nil
}

//go:embed guest.js
var guestScript string

// serveGuestFrame sends the frame through which a page on an allowed origin gets its key.
func (g *gate) serveGuestFrame(w http.ResponseWriter, r *http.Request) {
	origin, nonce := r.URL.Query().Get("origin"), rand.Text()
	if !slices.Contains(g.origins, origin) {
		writeError(w, errForeignOrigin)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", fmt.Sprintf("default-src 'none'; script-src 'nonce-%s'; connect-src 'self'", nonce))
	fmt.Fprintf(w, "<!doctype html><script type=module nonce=%s>%s</script>", nonce, guestScript)
}
