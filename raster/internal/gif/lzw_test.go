package gif

import (
	"bytes"
	"compress/lzw"
	"io"
	"math/rand/v2"
	"testing"
)

// runsOf returns n indices from 1 to colours, in runs of up to the given length.
func runsOf(r *rand.Rand, n, colours, longest int) (indices []byte) {
	for len(indices) < n {
		indices = append(indices, bytes.Repeat([]byte{byte(1 + r.IntN(colours))}, 1+r.IntN(longest))...)
	}
	return indices[:n]
}

func decodeImageData(t *testing.T, data []byte) []byte {
	t.Helper()
	var joined []byte
	for rest := data[1:]; rest[0] != 0; rest = rest[1+int(rest[0]):] {
		joined = append(joined, rest[1:1+int(rest[0])]...)
	}
	indices, err := io.ReadAll(lzw.NewReader(bytes.NewReader(joined), lzw.LSB, int(data[0])))
	if err != nil {
		t.Fatal(err)
	}
	return indices
}

// One coder does every frame, and more of them than it has eras. Some are long
// enough to fill several dictionaries.
func TestTheStandardDecoderPaintsWhatTheCoderWasGiven(t *testing.T) {
	r, coder := rand.New(rand.NewPCG(1, 2)), new(lzwCoder)
	for frame := range 5000 {
		n, colours := 1+r.IntN(1<<r.IntN(17)), 1+r.IntN(1<<(1+r.IntN(8))-1)
		before := runsOf(r, n, colours, 1<<r.IntN(9))
		now := runsOf(r, n, colours, 1<<r.IntN(9))
		for i, kind := range runsOf(r, n, 3, 1<<r.IntN(9)) {
			if kind == 1 {
				now[i] = before[i]
			}
		}
		painted := decodeImageData(t, coder.encode(nil, now, before))
		if len(painted) != n {
			t.Fatalf("frame %d has %d pixels, want %d", frame, len(painted), n)
		}
		for i, index := range painted {
			if index != now[i] && (index != unpainted || before[i] != now[i]) {
				t.Fatalf("frame %d paints %d over %d at %d, want %d", frame, index, before[i], i, now[i])
			}
		}
	}
}
