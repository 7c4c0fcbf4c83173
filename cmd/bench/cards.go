//go:build unix

package main

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
)

func init() {
	suites["cards"] = suite{"1,000 waiting cards, each with a connection and a session of its own", benchCards}
}

const (
	waitingCards = 1000
	cardsRest    = 5 * time.Second
)

func benchCards(b *bench) error {
	table("HTML a card", "Opening all (ms)", "Content (MB)", "Added beyond it (MB)", "CPU in 5 s, no cards (ms)", "CPU in 5 s, waiting (ms)")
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
	// rest returns the CPU time of a quiet stretch, and the resident memory at its end.
	rest := func() (cost, error) {
		time.Sleep(2 * time.Second) // for the work before it to end
		c, _ := spend(d.cmd.Process.Pid, func() error { time.Sleep(cardsRest); return nil })
		memory, err := d.process().MemoryInfo()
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
		answer, err := d.open(context.Background(), http.MethodPost, cards.AskPath, body)
		if err != nil {
			return err
		}
		defer answer.Close()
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
