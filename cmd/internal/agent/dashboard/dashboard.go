// Package dashboard is the browser's side of live state: the page at /, with its
// files under /page/, and the modules under /ui/ that it shares with the widget
// and with other programs' pages.
package dashboard

import (
	"embed"
	"io"
	"net/http"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
)

//go:embed index.html
var index string

//go:embed ui/*.js page
var files embed.FS

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' blob:; " +
	"frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; require-trusted-types-for 'script'"

// Mount adds the files to s. They hold no secret, so they need no token.
func Mount(s *server.Server) { s.HandleFS("/", files) }

// Page sends the dashboard. It asks the token routes for all that it shows, and
// if they refuse, it says how to sign in.
func Page(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	_, _ = io.WriteString(w, index) // it fails only if the client has left
}
