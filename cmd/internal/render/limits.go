package render

import (
	"errors"
	"fmt"
	"os"
)

const (
	minFPS, maxFPS = 1, 120
	maxLabel       = 1000 // characters

	// A picture within these two can be read back by package golden. The second
	// is frames times pixels: ten minutes at 50 fps and 1024 px.
	maxFrames = 100_000
	maxWork   = 1 << 35

	// maxVideoPixels is the largest frame of H.264's level 5.2, and so about what
	// players decode. At 8192 px ffmpeg takes over 7 GB for two frames.
	maxVideoPixels = 4096 * 2304

	maxFontBytes = 256 << 20 // a collection of CJK fonts can pass 100 MiB
	maxFontIndex = 999

	maxManifestBytes = 4 << 20
	maxManifestText  = 32 << 20 // of its values, with aliases and defaults written out
	maxManifestFiles = 100_000
	// maxHeldBytes bounds a file that a manifest draws, since it is held in
	// memory to be compared with the one on disk.
	maxHeldBytes = 256 << 20
)

// checkFile is asked before a user's file is opened, which could block on a pipe.
func checkFile(path string, limit int64) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
	case !info.Mode().IsRegular() || info.Size() > limit:
		return fmt.Errorf("%s is not a file of at most %d MiB", path, limit>>20)
	}
	return nil
}
