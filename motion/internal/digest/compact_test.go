package digest

import (
	"crypto/sha256"
	"testing"
)

func TestTheCompactHashIsSHA256AtEveryLength(t *testing.T) {
	var data []byte
	for n := range 300 {
		if compact(data) != sha256.Sum256(data) {
			t.Fatalf("the hashes of %d bytes differ", n)
		}
		data = append(data, byte(n*n+7))
	}
}
