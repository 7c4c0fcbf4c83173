package response

import (
	"bytes"
	"io"
	"net/http"
	"path"
	"sync"
)

// File returns the open route for text that never changes. The extension of its
// name gives the content type; with none it is HTML.
func File(name string, content func() string) http.Handler {
	answer := func(gzipped bool) func() *Answer {
		return sync.OnceValue(func() *Answer {
			var body bytes.Buffer
			_ = Encode(&body, gzipped, func(w io.Writer) error { // a buffer takes everything
				_, err := io.WriteString(w, content())
				return err
			})
			return New(body.Bytes(), textType(name), gzipped, Shared)
		})
	}
	plain, gzipped := answer(false), answer(true)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if AcceptsGzip(r) {
			gzipped().Send(w, r)
		} else {
			plain().Send(w, r)
		}
	})
}

// textType does not ask package mime, whose answers differ between machines.
func textType(name string) string {
	switch path.Ext(name) {
	case "", ".html":
		return "text/html; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return SVGType
	}
	return "text/plain; charset=utf-8"
}
