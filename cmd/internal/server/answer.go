package server

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"maps"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync/atomic"
)

// An answer is a response with nothing left to compute.
type answer struct {
	header  http.Header // shared by all responses, so never changed
	etag    string
	body    []byte
	senders atomic.Int32
}

func newAnswer(k key, j job, body []byte) *answer {
	sum := sha256.Sum256(body)
	etag := `"` + base64.RawURLEncoding.EncodeToString(sum[:15]) + `"`
	header := http.Header{
		"Content-Type":                {j.contentType},
		"Content-Length":              {strconv.Itoa(len(body))},
		"Etag":                        {etag},
		"Cache-Control":               {"public, max-age=60"},
		"Access-Control-Allow-Origin": {"*"},
		"X-Content-Type-Options":      {"nosniff"},
	}
	if j.immutable {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if j.contentType == svgType { // opened as a page, it would share our origin
		header.Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
	}
	if isText(k.path) {
		header.Set("Vary", "Accept-Encoding")
	}
	if k.gzip {
		header.Set("Content-Encoding", "gzip")
	}
	return &answer{header: header, etag: etag, body: bytes.Clone(body)} // without the spare capacity of a buffer
}

func (a *answer) size() int64 { return int64(len(a.body)) }

func (a *answer) send(w http.ResponseWriter, r *http.Request) {
	maps.Copy(w.Header(), a.header)
	// Searching the list is the weak comparison that the header calls for.
	if held := r.Header.Get("If-None-Match"); held == "*" || strings.Contains(held, a.etag) {
		w.WriteHeader(http.StatusNotModified)
	} else if r.Method != http.MethodHead {
		writeJoined(w, r, a.body)
	}
}

func acceptsGzip(codings string) bool {
	for coding := range strings.SplitSeq(codings, ",") {
		name, weight, weighted := strings.Cut(coding, ";")
		if strings.EqualFold(strings.TrimSpace(name), "gzip") {
			return !weighted || strings.Trim(weight, " qQ=0.") != ""
		}
	}
	return false
}

func isText(name string) bool {
	extension := path.Ext(name)
	return extension != ".png" && extension != ".apng" && extension != ".gif"
}

const svgType = "image/svg+xml"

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
		return svgType
	}
	return "text/plain; charset=utf-8"
}
