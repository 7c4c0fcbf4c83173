//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"github.com/buddy-avatar/buddy/cmd/internal/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/home"
)

func init() {
	suites["cards"] = suite{"1,000 waiting cards, each with a connection and a session of its own", benchCards}
}

const (
	waitingCards = 1000
	cardsRest    = 10 * time.Second
)

func benchCards(b *bench) error {
	table("HTML a card", "Opening all (ms)", "Content (MB)", "Added beyond it (MB)", "CPU in 10 s, no cards (ms)", "CPU in 10 s, waiting (ms)")
	for _, size := range []int{1 << 10, 64 << 10, 256 << 10} {
		if err := b.holdCards(size); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) holdCards(size int) error {
	d, err := b.serve()
	if err != nil {
		return err
	}
	defer d.stop()
	token, err := home.Dir(b.path("home")).Token()
	if err != nil {
		return err
	}
	// rest returns the CPU time of a quiet stretch, and the resident memory at its end.
	rest := func() (cost, error) {
		time.Sleep(2 * time.Second) // for the work before it to end
		c, _ := spend(d.cmd.Process.Pid, func() error { time.Sleep(cardsRest); return nil })
		memory, err := (&process.Process{Pid: int32(d.cmd.Process.Pid)}).MemoryInfo()
		if err == nil {
			c.peak = int64(memory.RSS)
		}
		return c, err
	}
	empty, err := rest()
	if err != nil {
		return err
	}

	body := cards.Encode(cards.Request{Card: cards.Encode(cards.Card{HTML: strings.Repeat("<p>Well?", size/8)})})
	start := time.Now()
	for range waitingCards {
		request, err := http.NewRequest(http.MethodPost, d.url+cards.AskPath, bytes.NewReader(body))
		if err != nil {
			return err
		}
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			refusal, _ := io.ReadAll(response.Body)
			return fmt.Errorf("%s: %s", response.Status, refusal)
		}
	}
	opening := time.Since(start)
	full, err := rest()
	if err != nil {
		return err
	}
	content := int64(waitingCards * size)
	row("%d KiB | %.0f | %.0f | %.0f | %.0f | %.0f",
		size>>10, ms(opening), float64(content)/1e6, float64(full.peak-empty.peak-content)/1e6, ms(empty.cpu), ms(full.cpu))
	return nil
}
