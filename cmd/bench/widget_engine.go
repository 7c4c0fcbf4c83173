//go:build unix

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/heapprofiler"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/npm/bundle"
)

func init() {
	suites["engine"] = suite{"Done at 160 px, 2x and 60 fps, beside inline SVG and the Lottie players", func(b *bench) error { return benchEngine(b, 1, 1) }}
	suites["engine-six"] = suite{"Six avatars done at 160 px, 2x and 60 fps, beside inline SVG and the Lottie players", func(b *bench) error { return benchEngine(b, 3, 2) }}
	suites["engine-list"] = suite{"Rows with distinct seeds at 24 px and 2x, beside inline SVG", benchEngineList}
}

// doneLoop is how long done lasts. Its cost varies along the way, so all of it is watched.
const doneLoop = 6200 * time.Millisecond

// withEngine is withLists with the npm package at /npm.
func (b *bench) withEngine(run func(*lists) error) error {
	files, err := bundle.Build(context.Background())
	if err != nil {
		return err
	}
	if err := files.Write(b.path("npm")); err != nil {
		return err
	}
	fmt.Printf("\nThe engine is %d kB gzipped.\n", len(files["engine.bin"])/1000)
	return b.withLists(run)
}

func benchEngine(b *bench, columns, lines int64) error {
	if err := b.installPeers(); err != nil {
		return err
	}
	if _, err := measure(exec.Command(b.buddy, "render", "--state", "done", "--size", "160", "--scale", "2", "--fps", "60", "-o", b.path("loop.json"))); err != nil {
		return err
	}
	view := listView{rows: columns * lines, columns: columns, lines: lines, size: 160, ratio: 2, query: "state=done&fps=60"}
	return b.withEngine(func(l *lists) error {
		return l.compare(view, doneLoop, inlineDesign, engineDesign, design{"lottie-web 5.13.0", "player=lottie-web"},
			design{"dotlottie-web 0.80.0", "player=dotlottie"}, design{"dotlottie-web 0.80.0, in its worker", "player=dotlottie-worker"})
	})
}

func benchEngineList(b *bench) error {
	return b.withEngine(func(l *lists) error {
		view := listView{rows: listRows, columns: 1, lines: 27, size: 24, ratio: 2, query: "seeds=1"}
		if err := l.timeStart(view); err != nil {
			return err
		}
		long := view
		long.rows *= 10
		if err := l.weighScrolling(long); err != nil {
			return err
		}
		return l.compare(view, 4*time.Second, inlineDesign, engineDesign)
	})
}

// timeStart prints how long a first visit takes.
func (l *lists) timeStart(v listView) error {
	tab, closeTab, err := l.open(v, engineDesign)
	defer closeTab()
	if err != nil {
		return err
	}
	table(fmt.Sprintf("%d rows, %d in view", v.rows, v.columns*v.lines), "ms after navigation")
	for _, step := range [][2]string{{"all move", "playing"}, {"all have their strips", "settle()"}} {
		at, err := awaitNumber(tab, step[1])
		if err != nil {
			return err
		}
		row("%s | %.0f", step[0], at)
	}
	return nil
}

// weighScrolling prints the browser's memory along a list, over what it takes with an empty one.
func (l *lists) weighScrolling(v listView) error {
	empty := v
	empty.rows = 0
	tab, closeTab, err := l.open(empty, inlineDesign)
	if err != nil {
		return err
	}
	blank, _, err := weigh(tab)
	closeTab()
	if err != nil {
		return err
	}
	tab, closeTab, err = l.open(v, engineDesign)
	defer closeTab()
	if err != nil {
		return err
	}
	table(fmt.Sprint(v.rows, " rows"), "MB over a blank page", "once the page's garbage is collected")
	for _, step := range [][2]string{{"at the top", "settle()"}, {"scrolled through", "scrollThrough().then(settle)"}, {"and again", "scrollThrough().then(settle)"}} {
		if _, err := awaitNumber(tab, step[1]); err != nil {
			return err
		}
		used, kept, err := weigh(tab)
		if err != nil {
			return err
		}
		row("%s | %d | %d", step[0], (used-blank)/1e6, (kept-blank)/1e6)
	}
	return nil
}

// weigh returns the browser's memory before and after a tab's collector has run.
func weigh(tab context.Context) (used, kept int64, err error) {
	used, usedErr := browserMemory(tab)
	_, err = chromedp.Call(tab, heapprofiler.CollectGarbage, cdp.Empty{})
	time.Sleep(time.Second) // pages go back to the system a little later
	kept, keptErr := browserMemory(tab)
	return used, kept, errors.Join(usedErr, err, keptErr)
}

// browserMemory returns the bytes that all of a browser's processes have written to,
// with shared pages counted once. It needs Linux.
func browserMemory(tab context.Context) (total int64, err error) {
	_, processes, err := cpuSeconds(tab)
	written := regexp.MustCompile(`Pss_(?:Anon|Shmem): *(\d+) kB`)
	for id := range processes {
		if command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", id)); bytes.Contains(command, []byte("--top-chrome-webui")) {
			continue // the browser's own toolbar, which it loads when it likes
		}
		usage, _ := os.ReadFile(fmt.Sprintf("/proc/%d/smaps_rollup", id)) // an idle one may have ended
		for _, match := range written.FindAllSubmatch(usage, -1) {
			kB, _ := strconv.ParseInt(string(match[1]), 10, 64)
			total += kB * 1024
		}
	}
	if err == nil && total == 0 {
		err = fmt.Errorf("cannot read the memory of the browser's %d processes in /proc", len(processes))
	}
	return total, err
}
