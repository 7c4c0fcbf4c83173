//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/cdproto/systeminfo"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"
)

// A pageCost is the CPU time that a page takes in each second. Unlike the length
// of its tasks, that leaves out any wait for a core.
type pageCost struct {
	mainThread time.Duration
	browser    time.Duration // all threads of all processes
}

// measurePage watches a tab for a while. It should be the browser's only busy one.
func measurePage(tab context.Context, window time.Duration) (pageCost, error) {
	threadBefore, processesBefore, err := cpuSeconds(tab)
	if err != nil {
		return pageCost{}, err
	}
	start := time.Now()
	time.Sleep(window)
	thread, processes, err := cpuSeconds(tab)
	var all float64
	for id, seconds := range processes { // by process, since an idle one may have ended
		all += seconds - processesBefore[id]
	}
	perSecond := float64(time.Second) / time.Since(start).Seconds()
	return pageCost{time.Duration((thread - threadBefore) * perSecond), time.Duration(all * perSecond)}, err
}

// cpuSeconds returns the time used so far by a tab's main thread, and by each of
// the browser's processes.
func cpuSeconds(tab context.Context) (thread float64, processes map[int64]float64, err error) {
	_, enableErr := chromedp.Call(tab, performance.Enable, performance.EnableParams{})
	page, pageErr := chromedp.Call(tab, performance.GetMetrics, cdp.Empty{})
	system, systemErr := chromedp.CallBrowser(tab, systeminfo.GetProcessInfo, cdp.Empty{})
	if err := errors.Join(enableErr, pageErr, systemErr); err != nil {
		return 0, nil, err
	}
	i := slices.IndexFunc(page.Metrics, func(m *performance.Metric) bool { return m.Name == "ThreadTime" })
	if i < 0 {
		return 0, nil, errors.New("the browser does not report its main thread's time")
	}
	processes = map[int64]float64{}
	for _, p := range system.ProcessInfo {
		processes[p.ID] = p.CPUTime
	}
	return page.Metrics[i].Value, processes, nil
}

// frameRate returns how many frames a second reach the screen, a worker's too. It reads
// a trace, because counting in requestAnimationFrame would wake a page at rest.
// Tracing has its own cost, so call this apart from measurePage.
func frameRate(tab context.Context, window time.Duration) (float64, error) {
	tab, stop := context.WithTimeout(tab, window+time.Minute)
	defer stop()
	var draws []float64 // in microseconds
	complete := make(chan struct{})
	err := chromedp.Listen(tab, func(event any) {
		switch event := event.(type) {
		case *tracing.EventDataCollected:
			for _, text := range event.Value {
				var e struct {
					Name string
					TS   float64
				}
				if json.Unmarshal(text, &e) == nil && e.Name == "Display::DrawAndSwap" {
					draws = append(draws, e.TS)
				}
			}
		case *tracing.EventTracingComplete:
			close(complete)
		}
	})
	if err != nil {
		return 0, err
	}
	config := &tracing.TraceConfig{IncludedCategories: []string{"viz"}, ExcludedCategories: []string{"*"}}
	if _, err := chromedp.Call(tab, tracing.Start, tracing.StartParams{TraceConfig: config}); err != nil {
		return 0, err
	}
	time.Sleep(window)
	if _, err := chromedp.Call(tab, tracing.End, cdp.Empty{}); err != nil {
		return 0, err
	}
	select {
	case <-complete:
	case <-tab.Done():
		return 0, tab.Err()
	}
	if len(draws) < 2 {
		return 0, nil
	}
	return float64(len(draws)-1) * 1e6 / max(slices.Max(draws)-slices.Min(draws), float64(window.Microseconds())), nil
}

// awaitTrue evaluates an expression until it, or its promise, gives true.
func awaitTrue(tab context.Context, expression string) error {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if done, err := chromedp.Run(tab, chromedp.Evaluate[bool](expression, chromedp.EvalAwaitPromise)); done || err != nil {
			return err
		}
	}
	return errors.New("gave up waiting for: " + expression)
}

// awaitNumber returns the number that an expression promises.
func awaitNumber(tab context.Context, expression string) (float64, error) {
	tab, stop := context.WithTimeout(tab, 5*time.Minute)
	defer stop()
	return chromedp.Run(tab, chromedp.Evaluate[float64](expression, chromedp.EvalAwaitPromise))
}
