//go:build !wasm

package digest

import "crypto/sha256"

// SHA256 returns the hash of data.
func SHA256(data []byte) [32]byte { return sha256.Sum256(data) }
