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
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/gzip"
)

// An answer is a response with nothing left to compute.
type answer struct {
	plain   variant
	gzipped *variant // nil unless it is text
	senders atomic.Int32
}

// A variant is an answer in one content coding.
type variant struct {
	header http.Header // shared by all responses, so never changed
	etag   string
	body   []byte
}

func newAnswer(j job, body []byte) *answer {
	header := http.Header{
		"Content-Type":                {j.contentType},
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
	if j.contentType != svgType && strings.HasPrefix(j.contentType, "image/") {
		return &answer{plain: newVariant(header, body)}
	}
	header.Set("Vary", "Accept-Encoding")
	gzipped := newVariant(header.Clone(), compress(body))
	gzipped.header.Set("Content-Encoding", "gzip")
	return &answer{plain: newVariant(header, body), gzipped: &gzipped}
}

func newVariant(header http.Header, body []byte) variant {
	sum := sha256.Sum256(body)
	etag := `"` + base64.RawURLEncoding.EncodeToString(sum[:15]) + `"`
	header.Set("Etag", etag)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	return variant{header, etag, bytes.Clone(body)} // without the spare capacity of a buffer
}

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, 6) // 7 takes 70% longer over SVG frames, to save 3%
	return w
}}

func compress(text []byte) []byte {
	var out bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&out)
	_, _ = w.Write(text) // a buffer never fails
	_ = w.Close()
	return out.Bytes()
}

func (a *answer) size() int64 {
	n := len(a.plain.body)
	if a.gzipped != nil {
		n += len(a.gzipped.body)
	}
	return int64(n)
}

func (a *answer) send(w http.ResponseWriter, r *http.Request) {
	v := &a.plain
	if a.gzipped != nil && acceptsGzip(r.Header.Get("Accept-Encoding")) {
		v = a.gzipped
	}
	maps.Copy(w.Header(), v.header)
	// Searching the list is the weak comparison that the header calls for.
	if held := r.Header.Get("If-None-Match"); held == "*" || strings.Contains(held, v.etag) {
		w.WriteHeader(http.StatusNotModified)
	} else if r.Method != http.MethodHead {
		writeJoined(w, r, v.body)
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
