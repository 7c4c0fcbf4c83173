package decode

import (
	"errors"
	"fmt"
	"image"
	"io"
)

// Files past these limits are refused from their headers, before any pixel is
// decoded.
const (
	maxSide   = 1 << 16
	maxPixels = 8192 * 8192
	maxFrames = 100_000
	// maxWork bounds frames times pixels. It is ten minutes at 50 fps and 1024 px.
	maxWork = 1 << 35

	// maxMetadataBytes is many times the size of a printing press's colour profile.
	maxMetadataBytes = 16 << 20
)

var errTruncated = errors.New("the file is truncated")

// CheckLimits returns an error if so many frames of that size are more than can
// be compared.
func CheckLimits(size image.Point, frames int) error {
	pixels := int64(size.X) * int64(size.Y)
	switch {
	case size.X <= 0 || size.Y <= 0:
		return fmt.Errorf("size %dx%d holds no pixels", size.X, size.Y)
	case size.X > maxSide || size.Y > maxSide || pixels > maxPixels:
		return fmt.Errorf("size %dx%d is past the limit of %d pixels a side and %d in all", size.X, size.Y, maxSide, maxPixels)
	case frames > maxFrames:
		return fmt.Errorf("%d frames are past the limit of %d", frames, maxFrames)
	case pixels*int64(frames) > maxWork:
		return fmt.Errorf("%d frames of %dx%d are past the limit of %d pixels in all", frames, size.X, size.Y, int64(maxWork))
	}
	return nil
}

// Truncated turns the end of input, where more was due, into a plain message.
func Truncated(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errTruncated
	}
	return err
}
