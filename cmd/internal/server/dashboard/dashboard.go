// Package dashboard is the browser's side of live state: the page at /, and the
// modules under /ui/ that it shares with the widget and with other programs' pages.
package dashboard

import (
	"embed"
	"io/fs"

	"github.com/buddy-avatar/buddy/cmd/internal/server"
)

//go:embed ui/*.js
var files embed.FS

// Mount adds the modules to s. They hold no secrets, so they need no token.
func Mount(s *server.Server) {
	names, _ := fs.Glob(files, "ui/*") // the pattern is well formed
	for _, name := range names {
		content, _ := files.ReadFile(name) // it was just listed
		s.HandleFile("/"+name, string(content))
	}
}
