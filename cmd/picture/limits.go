package picture

const (
	defaultSize = 64
	defaultFPS  = 50 // the most that a GIF plays
	liveFPS     = 30 // it divides the 60 Hz of most displays, which 50 does not

	minFPS, maxFPS = 1, 120
	maxText        = 1000 // characters
	maxIconSide    = 256
	maxFontIndex   = 999

	// A picture within these two can be read back by package golden. The second
	// is frames times pixels: ten minutes at 50 fps and 1024 px.
	maxFrames = 100_000
	maxWork   = 1 << 35

	// maxVideoPixels is the largest frame of H.264's level 5.2, and so about what
	// players decode. At 8192 px ffmpeg takes over 7 GB for two frames.
	maxVideoPixels = 4096 * 2304
)
