package cards

import (
	"embed"
	"io"
	"net/http"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
)

//go:embed card/*.js card/*.css
var files embed.FS

// mountView serves the modules under /card/. They hold no secrets, so they need no token.
func mountView(s *server.Server) {
	s.HandleFS("/", files)
	s.Handle("GET /card/outer.html", http.HandlerFunc(outerFrame))
}

// outerFrame is an empty page that stands between a host and a card's frame, which
// inherits its policies. A document cannot forbid its own navigation, and the
// address could carry what the user typed; only its parent's policy can, and
// the host's is not ours to set.
func outerFrame(w http.ResponseWriter, _ *http.Request) {
	header := w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	// The host uses connect-src to find out if the next header works. The frame does without it.
	header.Set("Content-Security-Policy", "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "+
		"img-src data:; connect-src 'self'; form-action 'none'; base-uri 'none'")
	// That policy does not cover WebRTC or hints, and Chromium opens a navigation's
	// connection before it applies it.
	header.Set("Connection-Allowlist", "()")
	header.Set("X-DNS-Prefetch-Control", "off")
	_, _ = io.WriteString(w, `<!doctype html><html id=outer>`+
		`<style>:root{color-scheme:light dark}iframe{position:fixed;inset:0;width:100%;height:100%;border:0}</style>`)
}
