//go:build unix

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"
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
	get := func(target string, n int) error {
		_, err := d.get(fmt.Sprintf(target, n))
		return err
	}
	abandon := func(after time.Duration, target string) error {
		ctx, cancel := context.WithTimeout(context.Background(), after)
		defer cancel()
		if _, err := d.ask(ctx, http.MethodGet, target, nil); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return nil
	}

	server, turn := d.process(), turnEvents()
	table("minute", "rounds", "resident MB", "open files")
	start, round := time.Now(), 0
	for minute := 1; minute <= soakMinutes; minute++ {
		for ; time.Since(start) < time.Duration(minute)*time.Minute; round++ {
			var events []byte
			for n := 100 * round; n < 100*(round+1); n++ {
				events = fmt.Appendf(events, "{\"session\":\"session-%d\",%s}\n", n%soakSessions, foldEvent(turn, n/soakSessions))
			}
			err := errors.Join(
				d.post(events),
				get("/v1/avatar.png?size=128&state=done&seed=%d", round),
				get("/live/session-%d.svg", round%100),
				abandon(time.Millisecond, fmt.Sprintf("/v1/avatar.gif?size=24&state=working&seed=%d", round)),
				abandon(soakPause, "/stream"),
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
