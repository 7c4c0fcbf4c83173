//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/buddy-avatar/buddy/cmd/internal/home"
)

func init() { suites["soak"] = suite{"The server's memory over ten minutes of mixed use", benchSoak} }

const (
	soakMinutes  = 10
	soakSessions = 1000
	soakPause    = 20 * time.Millisecond // between rounds
)

// benchSoak keeps asking for new pictures, posting events, and starting renders
// and streams only to abandon them. The cache is small, so that it fills early.
func benchSoak(b *bench) error {
	d, err := b.serve("--cache-mb", "8")
	if err != nil {
		return err
	}
	defer d.stop()
	token, err := home.Dir(b.path("home")).Token()
	if err != nil {
		return err
	}
	// send reads an answer to its end, or until patience runs out.
	send := func(patience time.Duration, method, target string, body []byte) error {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		request, _ := http.NewRequestWithContext(ctx, method, d.url+target, bytes.NewReader(body)) // the URL is the server's own
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err == nil {
			defer response.Body.Close()
			if _, err = io.Copy(io.Discard, response.Body); response.StatusCode != http.StatusOK {
				return fmt.Errorf("%s: %s", target, response.Status)
			}
		}
		if errors.Is(err, context.DeadlineExceeded) && patience < time.Second {
			return nil
		}
		return err
	}

	server, turn := &process.Process{Pid: int32(d.cmd.Process.Pid)}, turnEvents()
	table("minute", "rounds", "resident MB", "open files")
	start, round := time.Now(), 0
	for minute := 1; minute <= soakMinutes; minute++ {
		for ; time.Since(start) < time.Duration(minute)*time.Minute; round++ {
			var events []byte
			for n := 100 * round; n < 100*(round+1); n++ {
				events = fmt.Appendf(events, "{\"session\":\"session-%d\",%s}\n", n%soakSessions, foldEvent(turn, n/soakSessions))
			}
			err := errors.Join(
				send(time.Minute, "POST", "/events", events),
				send(time.Minute, "GET", fmt.Sprintf("/v1/avatar.png?size=128&state=done&seed=%d", round), nil),
				send(time.Minute, "GET", fmt.Sprintf("/live/session-%d.svg", round%100), nil),
				send(time.Millisecond, "GET", fmt.Sprintf("/v1/avatar.gif?size=24&state=working&seed=%d", round), nil),
				send(soakPause, "GET", "/stream", nil),
			)
			if err != nil {
				return err
			}
		}
		memory, err := server.MemoryInfo()
		if err != nil {
			return err
		}
		files, _ := server.NumFDs() // not every system tells
		row("%d | %d | %.0f | %d", minute, round, float64(memory.RSS)/1e6, files)
	}
	return nil
}
