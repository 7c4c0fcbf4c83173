package digest

// SHA256 returns the hash of data.
func SHA256(data []byte) [32]byte { return compact(data) }
