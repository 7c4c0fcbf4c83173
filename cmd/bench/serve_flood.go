//go:build unix

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

func init() {
	suites["flood"] = suite{"The server's memory and cached answers under floods", benchFlood}
}

// largest are requests at each of the server's limits. A seed makes each new.
var largest = []string{
	"/v1/avatar.gif?state=done&size=640&quality=best",
	"/v1/avatar.apng?state=done&size=640",
	"/v1/avatar.gif?state=working&size=1024&duration=2.4s",
	"/v1/avatar.png?state=done&size=2048",
	"/v1/avatar.gif?state=working&size=206&duration=60s",
	"/v1/avatar.svg?state=done&size=2048&animate&fps=120",
}

// A flood is clients that each ask for one new URL after another.
type flood struct {
	name     string
	clients  int
	requests int64
	limit    time.Duration
	target   func(n int64) string

	served, busy atomic.Int64
}

// benchFlood sends both floods to one server, so the second finds its cache full.
func benchFlood(b *bench) error {
	buddy, err := b.serve("--pictures-only")
	if err != nil {
		return err
	}
	defer buddy.stop()
	m, err := buddy.sprites()
	if err != nil {
		return err
	}
	cached := "/v1/" + m.Acts["idle"].Loop.Ink
	if _, err := buddy.get(cached); err != nil {
		return err
	}

	table("Flood", "Clients", "Seconds", "Served", "Told to retry", "Cached requests meanwhile, all served", "Their median ms", "Slowest ms")
	for _, f := range []*flood{
		{name: "distinct seeds", clients: 32, requests: 100_000, limit: 5 * time.Minute, target: func(n int64) string {
			return []string{"/v1/sprites.json", "/v1/avatar.png"}[n%2] + "?size=24&scale=2"
		}},
		{name: "the largest requests", clients: 128, requests: 1e6, limit: 15 * time.Second, target: func(n int64) string {
			return largest[n%int64(len(largest))]
		}},
	} {
		start, ended := time.Now(), make(chan error, 1)
		go func() { ended <- f.run(buddy) }()
		waits, err := probe(buddy, cached, ended)
		if err != nil {
			return err
		}
		row("%s | %d | %.0f | %d | %d | %d | %.1f | %.0f", f.name, f.clients, time.Since(start).Seconds(), f.served.Load(), f.busy.Load(),
			len(waits), median(waits, ms), ms(slices.Max(waits)))
	}
	buddy.stop()
	if !buddy.cmd.ProcessState.Success() {
		return fmt.Errorf("the server ended with %s", buddy.cmd.ProcessState)
	}
	fmt.Printf("\nThe server's peak memory was %.0f MB, and it stopped cleanly.\n", float64(peakOf(buddy.cmd.ProcessState))/1e6)
	return nil
}

// probe times requests for a target until a flood has ended.
func probe(server *daemon, target string, ended <-chan error) (waits []time.Duration, err error) {
	for {
		start := time.Now()
		if _, err := server.get(target); err != nil {
			return nil, err
		}
		waits = append(waits, time.Since(start))
		select {
		case err := <-ended:
			return waits, err
		case <-time.After(50 * time.Millisecond):
		}
	}
}

func (f *flood) run(server *daemon) error {
	ctx, cancel := context.WithTimeout(context.Background(), f.limit)
	defer cancel()
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: f.clients, DisableCompression: true}}
	defer client.CloseIdleConnections()
	clients, ctx := errgroup.WithContext(ctx)
	var count atomic.Int64
	for range f.clients {
		clients.Go(func() (err error) {
			for n := count.Add(1); n <= f.requests && err == nil; n = count.Add(1) {
				err = f.ask(ctx, client, fmt.Sprintf("%s%s&seed=%d", server.url, f.target(n), n))
			}
			return err
		})
	}
	if err := clients.Wait(); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

func (f *flood) ask(ctx context.Context, client *http.Client, url string) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(io.Discard, response.Body)
	switch response.StatusCode {
	case http.StatusOK:
		f.served.Add(1)
	case http.StatusServiceUnavailable:
		f.busy.Add(1)
		time.Sleep(100 * time.Millisecond) // far sooner than it was told to
	default:
		return cmp.Or(err, fmt.Errorf("%s: %s", url, response.Status))
	}
	return err
}
