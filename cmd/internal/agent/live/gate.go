package live

import (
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

// A gate passes on the requests that have the token or a key, and come from no foreign page.
type gate struct {
	token   string
	origins []string
	host    string
	next    http.Handler
	page    http.Handler // holds no secret, and asks for what it shows

	mu      sync.Mutex
	tickets []string // each good for one key
}

var errForeignOrigin = Refuse(http.StatusForbidden, "foreign Origin (other origins need --allow-origin)")

func (g *gate) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Vary", "Origin")
	if !g.knowsHost(r) {
		writeError(w, Refuse(http.StatusForbidden, "foreign Host (use localhost, or name the public origin with --allow-origin)"))
		return
	}
	origin, foreign := originOf(r)
	switch {
	case slices.Contains(g.origins, origin):
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Allow-Credentials", "true")
	case foreign:
		writeError(w, errForeignOrigin)
		return
	}

	switch {
	case r.Method == http.MethodOptions && header.Get("Access-Control-Allow-Origin") != "":
		header.Set("Access-Control-Allow-Headers", "Authorization, Content-Type, "+keyHeader)
		header.Set("Access-Control-Max-Age", "600")
		w.WriteHeader(http.StatusNoContent)
	case r.Method == http.MethodGet && r.URL.Path == "/" && r.URL.Query().Has("token"):
		g.signIn(w, r)
	case r.Method == http.MethodGet && r.URL.Path == "/" && wantsPage(r):
		g.page.ServeHTTP(w, r)
	case r.Method == http.MethodGet && r.URL.Path == "/key":
		g.serveGuestFrame(w, r)
	case g.admits(r, origin):
		g.next.ServeHTTP(w, r)
	default:
		challenge(w, `this needs the token, as "Authorization: Bearer TOKEN"; for a browser, "buddy status --link" prints a link`)
	}
}

func wantsPage(r *http.Request) bool { return strings.Contains(r.Header.Get("Accept"), "text/html") }

func challenge(w http.ResponseWriter, why string) {
	w.Header().Set("WWW-Authenticate", `Bearer realm="buddy"`)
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
	// Images, scripts and frames are fetched without an Origin.
	// Following a link is harmless.
	site := r.Header.Get("Sec-Fetch-Site")
	if site != "same-site" && site != "cross-site" || r.Header.Get("Sec-Fetch-Dest") == "document" {
		return "", false
	}
	if page, err := url.Parse(r.Referer()); err == nil {
		origin = page.Scheme + "://" + page.Host
	}
	return origin, true
}
