package render

const (
	minFPS, maxFPS = 1, 120
	maxLabel       = 1000 // characters

	// A picture within these two can be read back by package golden. The second
	// is frames times pixels: ten minutes at 50 fps and 1024 px.
	maxFrames = 100_000
	maxWork   = 1 << 35

	maxFontBytes = 256 << 20 // a collection of CJK fonts can pass 100 MiB
	maxFontIndex = 999

	maxManifestBytes = 4 << 20
	maxManifestFiles = 100_000
	// maxHeldBytes bounds a file that a manifest draws, since it is held in
	// memory to be compared with the one on disk.
	maxHeldBytes = 256 << 20
)
