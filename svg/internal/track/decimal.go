package track

import (
	"math"
	"strconv"

	"github.com/buddy-avatar/buddy/geometry"
)

// AppendDecimal appends v with at most the given digits after the point, and no
// exponent. It is several times faster than formatting a float.
func AppendDecimal(dst []byte, v float64, digits int) []byte {
	unit := int64(math.Pow10(digits))
	whole := math.Floor(math.Abs(v))
	fraction := int64(geometry.Round((math.Abs(v) - whole) * float64(unit)))
	if v < 0 && (whole > 0 || fraction > 0) {
		dst = append(dst, '-')
	}
	dst = strconv.AppendInt(dst, int64(whole)+fraction/unit, 10)
	if fraction %= unit; fraction == 0 {
		return dst
	}
	point := len(dst)
	dst = strconv.AppendInt(dst, unit+fraction, 10) // the leading 1 keeps the zeros after it
	dst[point] = '.'
	for dst[len(dst)-1] == '0' {
		dst = dst[:len(dst)-1]
	}
	return dst
}
