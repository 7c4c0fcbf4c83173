//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/golden/chrome"
)

func init() {
	suites["latency"] = suite{"From posting an event to the dashboard's avatar, beside polling twice a second", benchLatency}
}

// pollingMean is the wait that polling twice a second gives with no other cost.
const pollingMean = 250 * time.Millisecond

// watchScript notes when the avatar is next told to change, and when it next shows that, by the system's clock.
const watchScript = `{
	const avatar = document.querySelector("[data-session=timed] buddy-avatar");
	window.change = new Promise((resolve) => new MutationObserver((_, observer) => {
		observer.disconnect();
		const told = Date.now();
		const look = () => avatar.showing === avatar.state ? resolve([told, Date.now()]) : requestAnimationFrame(look);
		requestAnimationFrame(look);
	}).observe(avatar, { attributeFilter: ["state"] }));
	true
}`

func benchLatency(b *bench) error {
	table("Page", "Sessions", "Told, mean ms", "Told, 95th percentile", "Drawn, mean ms", "250 ms ÷ told")
	for _, trial := range []struct {
		how      string
		sessions int
	}{{"streaming", 10}, {"streaming", 10_000}, {"second tab", 10}, {"polling", 10}} {
		told, drawn, err := b.timeEvents(trial.how, trial.sessions)
		if err != nil {
			return err
		}
		slices.Sort(told)
		row("%s | %d | %.1f | %.0f | %.1f | %.1f", trial.how, trial.sessions,
			ms(meanOf(told)), ms(told[len(told)*95/100]), ms(meanOf(drawn)), ratio(pollingMean, meanOf(told)))
	}
	return nil
}

// timeEvents returns, for each of a run of events, the time from before its
// request until the avatar has its new state, and until the frame that shows it.
func (b *bench) timeEvents(how string, sessions int) (told, drawn []time.Duration, err error) {
	server, err := b.serve()
	if err != nil {
		return nil, nil, err
	}
	defer server.stop()
	var events bytes.Buffer
	for i := range sessions - 1 {
		fmt.Fprintf(&events, `{"session": "s%d", "type": "session/meta", "data": {"workspaceId": "project %d"}}`+"\n", i, i/10)
	}
	events.WriteString(`{"session": "timed", "type": "session/meta", "data": {"workspaceId": "first"}}
		{"session": "timed", "type": "turn/start"}`)
	if err := server.post(events.Bytes()); err != nil {
		return nil, nil, err
	}

	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	defer cancel()
	browser, err := chrome.Start(ctx, chrome.Options{})
	if err != nil {
		return nil, nil, err
	}
	defer browser.Close()
	tab := browser.Context()
	if err := server.showDashboard(tab, how == "polling"); err != nil {
		return nil, nil, err
	}
	if how == "second tab" { // the newest tab takes the stream, and passes its news on
		leader, closeLeader := chromedp.NewContext(tab)
		defer closeLeader()
		if err := server.showDashboard(leader, false); err != nil {
			return nil, nil, err
		}
	}

	const warmUp, rounds = 4, 60 // the first changes fetch their sprites
	for i := range warmUp + rounds {
		if _, err := chromedp.Run(tab, chromedp.Evaluate[bool](watchScript)); err != nil {
			return nil, nil, err
		}
		time.Sleep(rand.N(500 * time.Millisecond)) // so as to fall anywhere between two polls
		kind, start := []string{"approval/asked", "approval/decided"}[i%2], time.Now()
		postErr := server.post([]byte(`{"session": "timed", "type": "` + kind + `", "data": {"id": "1"}}`))
		at, err := chromedp.Run(tab, chromedp.Evaluate[[2]int64]("change", chromedp.EvalAwaitPromise))
		if err := errors.Join(postErr, err); err != nil {
			return nil, nil, err
		}
		// The page's clock rounds down, so the next millisecond is taken.
		told, drawn = append(told, time.UnixMilli(at[0]+1).Sub(start)), append(drawn, time.UnixMilli(at[1]+1).Sub(start))
	}
	return told[warmUp:], drawn[warmUp:], nil
}

// showDashboard returns once a tab shows the timed session.
func (d *daemon) showDashboard(tab context.Context, polling bool) error {
	if polling { // as a page does that has no locks
		script := page.AddScriptToEvaluateOnNewDocumentParams{Source: "delete Navigator.prototype.locks"}
		if _, err := chromedp.Call(tab, page.AddScriptToEvaluateOnNewDocument, script); err != nil {
			return err
		}
	}
	if err := chromedp.Do(tab, chromedp.EmulateViewport(1200, 800), chromedp.Navigate(d.url+"/?token="+d.token)); err != nil {
		return err
	}
	return awaitTrue(tab, `!!document.querySelector("[data-session=timed] buddy-avatar")?.showing`)
}

func meanOf(times []time.Duration) (sum time.Duration) {
	for _, t := range times {
		sum += t
	}
	return sum / time.Duration(len(times))
}
