package ffmpeg

import (
	"bytes"
	"fmt"
	"hash"
	"hash/crc64"
)

// A video's comment holds a checksum of the frames and settings that it was made
// from. Versions of an encoder differ as much as two near inks do, so its pixels
// cannot tell whether those have changed. The 1 is the comment's version.
const (
	fingerprintPrefix = "buddy1:"
	// The comment is due before the first frame, so it is filled in afterwards.
	blankFingerprint = fingerprintPrefix + "xxxxxxxxxxxxxxxx"
)

func newFingerprint(settings string) hash.Hash {
	h := crc64.New(crc64.MakeTable(crc64.ECMA))
	h.Write([]byte(settings))
	return h
}

func fillFingerprint(video []byte, h hash.Hash) {
	if i := bytes.Index(video, []byte(blankFingerprint)); i >= 0 {
		copy(video[i:], fmt.Sprintf("%s%x", fingerprintPrefix, h.Sum(nil)))
	}
}

// SameSource reports whether this package encoded both videos from the same frames
// with the same settings.
func SameSource(a, b []byte) bool {
	i := bytes.Index(a, []byte(fingerprintPrefix))
	return i >= 0 && len(a)-i >= len(blankFingerprint) && bytes.Contains(b, a[i:i+len(blankFingerprint)])
}
