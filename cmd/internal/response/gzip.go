package response

import (
	"cmp"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"
)

// Every visitor pays for the bytes, and only the first for the time. Over SVG
// frames, level 2 saves 4 ms a set but sends 9% more; 7 takes twice as long to save 3%.
const gzipLevel = 6

var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, gzipLevel)
	return w
}}

// Encode calls write with w or, if gzipped, with a writer that compresses into w.
func Encode(w io.Writer, gzipped bool, write func(io.Writer) error) error {
	if !gzipped {
		return write(w)
	}
	compressor := compressors.Get().(*gzip.Writer)
	compressor.Reset(w)
	err := cmp.Or(write(compressor), compressor.Close())
	compressor.Reset(nil) // or the pool would keep the body
	compressors.Put(compressor)
	return err
}

// AcceptsGzip reports whether a client takes that content coding.
func AcceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		name, weight, weighted := strings.Cut(coding, ";")
		if strings.EqualFold(strings.TrimSpace(name), "gzip") {
			return !weighted || strings.Trim(weight, " qQ=0.") != ""
		}
	}
	return false
}
