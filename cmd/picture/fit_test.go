package picture

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

func TestTooManyBytesFallBackOnAPalette(t *testing.T) {
	for _, name := range []string{"a.webp?animate", "a.png?animate", "a.apng?state=done"} {
		address := strings.Replace(name, "animate", "animate&state=done", 1) + "&size=48&fps=10"
		exact, small := draw(t, address), draw(t, address+"&quality=small")
		within := func(limit int) string { return fmt.Sprint(address, "&max-bytes=", limit) }
		if !bytes.Equal(draw(t, within(len(exact))), exact) || !bytes.Equal(draw(t, within(len(exact)-1)), small) {
			t.Errorf("%s: want %d lossless bytes if they fit, and otherwise %d", name, len(exact), len(small))
		}
		for _, refused := range []string{within(len(small) - 1), within(len(small)) + "&quality=best"} {
			if err := picture(t, refused).Encode(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), "over max-bytes") {
				t.Errorf("%s: got %v", refused, err)
			}
		}
	}
}

func TestADiscordEmojiFitsAsWebPWithoutFFmpeg(t *testing.T) {
	t.Setenv("PATH", "")
	for _, state := range []string{"idle", "working", "done"} {
		p, err := flagged("a.webp?preset=discord-emoji&state=" + state)
		must(t, err)
		var file bytes.Buffer
		must(t, p.Encode(t.Context(), &file))
		if file.Len() > 256<<10 || !bytes.Contains(file.Bytes(), []byte("ANIM")) {
			t.Errorf("%s: %d bytes", state, file.Len())
		}
	}
}

func TestAnAtlasFitsAPhoneOrSaysSo(t *testing.T) {
	for _, c := range []struct {
		options string
		fps     float64
		note    string
	}{
		{"size=128", 30, ""},
		{"size=160", 20, "fps lowered from 30 to 20"},
		{"size=96&scale=2", 15, "fps lowered from 30 to 15"},
		{"size=160&fps=30", 30, "phones load at most 4096"},
		{"size=300", 30, "phones load at most 4096"},
	} {
		p, err := flagged("a.png?atlas&" + c.options)
		must(t, err)
		s, err := p.subject()
		must(t, err)
		notes, fits := strings.Join(p.Notes, "\n"), s.atlas.Size().X <= 4096
		if p.FPS != c.fps || !strings.Contains(notes, c.note) || (notes == "") != (c.note == "") || fits == strings.Contains(notes, "at most") {
			t.Errorf("%s: %v at %v fps, with the notes %q", c.options, s.atlas.Size(), p.FPS, notes)
		}
	}
}

// A smallDisk is a [Reserver] with room for 5 kB.
type smallDisk struct{ io.Writer }

func (smallDisk) Reserve(bytes int64) error {
	if bytes > 5000 {
		return errors.New("no room")
	}
	return nil
}

func TestFormatsThatAreWrittenWholeStopAtALimit(t *testing.T) {
	for _, name := range []string{"a.webp", "a.mp4", "a.webm"} {
		t.Run(name, func(t *testing.T) {
			if name != "a.webp" {
				testenv.Need(t, "ffmpeg")
			}
			for limit, want := range map[string]string{"&max-bytes=5000": "over max-bytes", "": "no room"} {
				p, frames := picture(t, name+"?timeline=done:10m&size=48&fps=25&quality=fast"+limit), 0
				err := p.EncodeFiles(t.Context(), func(_ string, fill func(io.Writer) error) error { return fill(smallDisk{io.Discard}) }, func(n int) { frames += n })
				if err == nil || !strings.Contains(err.Error(), want) || frames > p.Frames/4 {
					t.Errorf("%s: %v after %d of %d frames, want %q early", limit, err, frames, p.Frames, want)
				}
			}
		})
	}
}
