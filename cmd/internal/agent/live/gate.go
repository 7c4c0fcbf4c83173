package live

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// ParseOrigin returns an origin as browsers spell it.
func ParseOrigin(text string) (string, error) {
	u, err := url.Parse(strings.ToLower(strings.TrimSpace(text)))
	if err != nil || u.Scheme == "" || u.Hostname() == "" || strings.Contains(u.Host, "*") || u.User != nil ||
		strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return "", fmt.Errorf("bad origin %q (want SCHEME://HOST[:PORT], such as http://localhost:3000)", text)
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(u.Host, usualPort), nil
}

// A gate passes on the requests that have the token and come from no foreign page.
type gate struct {
	token     string
	origins   []string
	host      string
	next      http.Handler
	signedOut http.Handler // may be nil

	mu      sync.Mutex
	tickets []string // each good for one cookie
}

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Vary", "Origin")
	if !g.knowsHost(r) {
		writeError(w, Refuse(http.StatusForbidden, "foreign Host (use localhost, or name the public origin with --allow-origin)"))
		return
	}
	switch origin, foreign := originOf(r); {
	case slices.Contains(g.origins, origin):
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Allow-Credentials", "true")
	case foreign:
		writeError(w, Refuse(http.StatusForbidden, "foreign Origin (other origins need --allow-origin)"))
		return
	}

	switch {
	case r.Method == http.MethodOptions && header.Get("Access-Control-Allow-Origin") != "":
		header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
		header.Set("Access-Control-Max-Age", "600")
		w.WriteHeader(http.StatusNoContent)
	case r.Method == http.MethodGet && r.URL.Path == "/" && r.URL.Query().Has("token"):
		g.signIn(w, r)
	case g.admits(r):
		g.next.ServeHTTP(w, r)
	default:
		g.challenge(w, r, `this needs the token, as "Authorization: Bearer TOKEN"; for a browser, "buddy status --link" prints a link`)
	}
}

func (g *gate) challenge(w http.ResponseWriter, r *http.Request, why string) {
	w.Header().Set("WWW-Authenticate", `Bearer realm="buddy"`)
	if g.signedOut != nil && r.URL.Path == "/" && strings.Contains(r.Header.Get("Accept"), "text/html") {
		g.signedOut.ServeHTTP(w, r)
		return
	}
	writeError(w, Refuse(http.StatusUnauthorized, "%s", why))
}

// knowsHost stops a site that points its own name at this machine. The port is
// not checked, because tunnels and containers change it.
func (g *gate) knowsHost(r *http.Request) bool {
	name := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
	ip := net.ParseIP(name)
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return name == "localhost" || ip.IsLoopback() || local != nil && ip.Equal(local.IP) ||
		name != "" && strings.EqualFold(name, g.host) ||
		slices.ContainsFunc(g.origins, func(origin string) bool {
			u, err := url.Parse(origin)
			return err == nil && u.Hostname() == name
		})
}

// originOf returns the origin of the page that made a request, if one did, and
// whether that is another than the server's.
func originOf(r *http.Request) (origin string, foreign bool) {
	if origin = r.Header.Get("Origin"); origin != "" {
		_, host, _ := strings.Cut(origin, "://")
		return origin, !strings.EqualFold(host, r.Host)
	}
	// Images, scripts and frames are fetched without an Origin, but with the
	// cookie if the page is on another port. Following a link is harmless.
	site := r.Header.Get("Sec-Fetch-Site")
	if site != "same-site" && site != "cross-site" || r.Header.Get("Sec-Fetch-Dest") == "document" {
		return "", false
	}
	if page, err := url.Parse(r.Referer()); err == nil {
		origin = page.Scheme + "://" + page.Host
	}
	return origin, true
}

func bearer(r *http.Request) (token string, ok bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}

func (g *gate) admits(r *http.Request) bool {
	if token, ok := bearer(r); ok {
		return equal(token, g.token)
	}
	want := g.cookie(r)
	return slices.ContainsFunc(r.CookiesNamed(want.Name), func(c *http.Cookie) bool { return equal(c.Value, want.Value) })
}

// equal takes a time that says nothing of the secret's content.
func equal(text, secret string) bool { return secret != "" && hmac.Equal([]byte(text), []byte(secret)) }

// cookie returns the one for the address that r was sent to. Browsers share
// cookies among a host's ports, so the name has the port, and the value is not
// the token itself. It outlives a restart, but not a change of token.
func (g *gate) cookie(r *http.Request) *http.Cookie {
	const year = 365 * 24 * 60 * 60
	return &http.Cookie{
		Name: "buddy" + (&url.URL{Host: r.Host}).Port(), Value: g.secret("cookie", r),
		MaxAge: year, HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
}

// secret derives one from the token, for a purpose and the address that r was sent to.
func (g *gate) secret(purpose string, r *http.Request) string {
	mac := hmac.New(sha256.New, []byte(g.token))
	mac.Write([]byte(purpose + " for " + strings.ToLower(r.Host)))
	return hex.EncodeToString(mac.Sum(nil))
}

// Confidential makes h refuse a browser that has only the cookie, which every
// server on the same host name is sent and could use. The page must add its key,
// which it keeps in storage that belongs to one port.
func (l *Routes) Confidential(h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if token, _ := bearer(r); equal(token, l.gate.token) || equal(r.Header.Get("Buddy-Key"), l.gate.secret("key", r)) {
			h.ServeHTTP(w, r)
		} else {
			l.gate.challenge(w, r, `this browser must sign in again; "buddy status --link" prints a link`)
		}
	})
}

// signIn trades a ticket, or the token, for a cookie and a key, and takes it out of the address bar.
func (g *gate) signIn(w http.ResponseWriter, r *http.Request) {
	query, fragment := r.URL.Query(), ""
	if offer := query.Get("token"); g.spendTicket(offer) || equal(offer, g.token) {
		fragment = "#key=" + g.secret("key", r)
	} else if !g.admits(r) {
		g.challenge(w, r, `this link is wrong or has been used; "buddy status --link" prints another`)
		return
	}
	query.Del("token")
	http.SetCookie(w, g.cookie(r))
	w.Header().Set("Location", strings.TrimSuffix("./?"+query.Encode(), "?")+fragment) // relative, for a proxy's sake
	w.WriteHeader(http.StatusSeeOther)
}

// newTicket returns what a link holds in place of the token, since links end
// up in logs and in a browser's history.
func (g *gate) newTicket() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	ticket := rand.Text()
	g.tickets = append(g.tickets[max(0, len(g.tickets)+1-maxTickets):], ticket)
	return ticket
}

func (g *gate) spendTicket(offer string) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	before := len(g.tickets)
	g.tickets = slices.DeleteFunc(g.tickets, func(ticket string) bool { return equal(offer, ticket) })
	return len(g.tickets) < before
}
