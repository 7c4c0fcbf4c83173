// Package response sends finished HTTP answers, with ETags and gzip.
package response

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"strconv"
	"strings"
)

// SVGType is the content type of SVG.
const SVGType = "image/svg+xml"

// Sharing says who may read and keep an answer.
type Sharing int

// The kinds of sharing.
const (
	Shared    Sharing = iota // any origin, for a minute
	Immutable                // any origin, for good
	Changing                 // any origin, which must ask again each time
	Private                  // only the origin that the caller allows, which must ask again each time
)

// An Answer is a response with nothing left to compute.
type Answer struct {
	header http.Header // shared by all responses, so never changed
	etag   string
	body   []byte
}

// New returns the answer with a copy of body.
func New(body []byte, contentType string, gzipped bool, sharing Sharing) *Answer {
	sum := sha256.Sum256(body)
	etag := `"` + base64.RawURLEncoding.EncodeToString(sum[:15]) + `"`
	header := http.Header{
		"Content-Type":           {contentType},
		"Content-Length":         {strconv.Itoa(len(body))},
		"Etag":                   {etag},
		"X-Content-Type-Options": {"nosniff"},
	}
	if contentType == SVGType { // opened as a page, it would share our origin
		header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	}
	if IsText(contentType) {
		header.Set("Vary", "Accept-Encoding")
	}
	if gzipped {
		header.Set("Content-Encoding", "gzip")
	}
	switch sharing {
	case Shared:
		header.Set("Cache-Control", "public, max-age=60")
	case Immutable:
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	case Changing:
		header.Set("Cache-Control", "public, no-cache")
	case Private:
		header.Set("Cache-Control", "no-cache, private")
		header.Set("Vary", "Origin, Accept-Encoding")
	}
	sharing.AllowOrigins(header)
	return &Answer{header: header, etag: etag, body: bytes.Clone(body)} // without the spare capacity of a buffer
}

// AllowOrigins lets every origin read a response, unless it is private.
func (s Sharing) AllowOrigins(header http.Header) {
	if s != Private {
		header.Set("Access-Control-Allow-Origin", "*")
	}
}

// IsText reports whether content of a type gains by gzip.
func IsText(contentType string) bool {
	return strings.HasPrefix(contentType, "text/") || contentType == SVGType || contentType == "application/json"
}

// Size returns the length of the body.
func (a *Answer) Size() int64 { return int64(len(a.body)) }

// Send answers r.
func (a *Answer) Send(w http.ResponseWriter, r *http.Request) {
	maps.Copy(w.Header(), a.header)
	// Searching the list is the weak comparison that the header calls for.
	if held := r.Header.Get("If-None-Match"); held == "*" || strings.Contains(held, a.etag) {
		w.WriteHeader(http.StatusNotModified)
	} else if r.Method != http.MethodHead {
		writeJoined(w, r, a.body)
	}
}
