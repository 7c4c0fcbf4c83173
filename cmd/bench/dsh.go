//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"os"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/dsh/dshtest"
	"github.com/buddy-avatar/buddy/golden/chrome"
)

func init() {
	suites["dsh"] = suite{"200 sessions in DeepSeek Harness at 2x, beside inline SVG in requestAnimationFrame", benchDSH}
}

// A sidebar is what draws the sessions' marks.
type sidebar int

const (
	nativeDots sidebar = iota
	inlineSVG
	buddyPlugin
)

const (
	// withoutPlugin leaves the plugin's loader waiting for ever, at no cost.
	withoutPlugin = `{
		const { fetch } = window;
		window.fetch = (url, options) => url === "/buddy/dsh/main.js" ? new Promise(() => {}) : fetch(url, options);
	}`
	// mountInline spares the baseline all of a plugin's work: it is set up once, and follows nothing.
	mountInline = `(async () => {
		const { defineInlineAvatar } = await import(URL.createObjectURL(new Blob([%q], { type: "text/javascript" })));
		defineInlineAvatar("buddy-avatar", location.origin + "/buddy/");
		const { sessions } = await (await fetch("/buddy/state.json")).json();
		document.head.insertAdjacentHTML("beforeend", "<style>[role=treeitem] [data-state] { display: none }</style>");
		for (const row of document.querySelectorAll("[aria-selected][role=treeitem]")) {
			const phase = sessions.find(({ title }) => title === row.children[1].textContent)?.phase ?? "idle";
			row.firstChild.insertAdjacentHTML("afterbegin", '<buddy-avatar size="24" color="#1084fe" state="' + phase + '"></buddy-avatar>');
		}
		return true;
	})()`
	openAllGroups = `document.querySelectorAll("[role=tree] [aria-expanded=false]:is([role=treeitem], [class*=Overflow])").forEach((e) => e.click()),
		document.querySelectorAll("[aria-selected][role=treeitem]").length >= %d`
)

// A busyHarness is a DSH with many sessions.
type busyHarness struct {
	*dshtest.Harness
	browser *chrome.Browser
	spare   []spareSession // idle, for one streamed reply each, so that all conversations are as long
}

type spareSession struct{ id, title string }

func benchDSH(b *bench) error {
	const rounds = 5
	installed, err := dshtest.Find()
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp(b.dir, "dsh")
	if err != nil {
		return err
	}
	var h busyHarness
	if h.Harness, err = dshtest.New(installed, dir, b.buddy); err != nil {
		return err
	}
	defer h.Close()
	if h.browser, err = chrome.Start(context.Background(), chrome.Options{}); err != nil {
		return err
	}
	defer h.browser.Close()
	if err := h.Start(); err != nil {
		return err
	}
	if err := h.fill(); err != nil {
		return err
	}

	var runs [buddyPlugin + 1][][2]time.Duration
	for range rounds {
		for s := range buddyPlugin + 1 {
			times, err := h.measure(s)
			if err != nil {
				return err
			}
			runs[s] = append(runs[s], times)
		}
	}
	table("Main thread ms/s", "DSH alone", "inline SVG adds", "buddy adds", "buddy's share of that")
	for i, name := range []string{"at rest", "while a reply streams"} {
		took := func(s sidebar) time.Duration {
			return median(runs[s], func(times [2]time.Duration) time.Duration { return times[i] })
		}
		alone := took(nativeDots)
		theirs, ours := took(inlineSVG)-alone, took(buddyPlugin)-alone
		row("%s | %.1f | %.1f | %.1f | %.2f", name, ms(alone), ms(theirs), ms(ours), ratio(ours, theirs))
	}
	return nil
}

// fill leaves no session running. DSH animates the mark of one that is, and
// hiding those marks would be counted to the avatars' credit.
func (h *busyHarness) fill() error {
	const perWorkspace = 20
	var workspace string
	for i := range listRows {
		var err error
		if i%perWorkspace == 0 {
			if workspace, err = h.NewWorkspace(fmt.Sprint("project-", i/perWorkspace)); err != nil {
				return err
			}
		}
		title := fmt.Sprint("Session ", i)
		script := h.NewScript(title)
		id, err := h.NewSession(workspace)
		if err := cmp.Or(err, h.Prompt(id, script.Prompt())); err != nil {
			return err
		}
		switch i % 4 {
		case 0:
			script.Say("Finished")
		case 1:
			script.Refuse(http.StatusBadRequest)
		case 2:
			script.Call("ask_user_question", `{"questions": [{"id": "q", "question": "Why?"}]}`)
		case 3:
			if err := h.Interrupt(id, script); err != nil {
				return err
			}
			h.spare = append(h.spare, spareSession{id, title})
		}
	}
	return nil
}

// measure returns the main thread's time at rest, and while the open session streams a reply.
func (h *busyHarness) measure(s sidebar) (times [2]time.Duration, err error) {
	const settle, window = 2 * time.Second, 4 * time.Second
	session := h.spare[len(h.spare)-1]
	h.spare = h.spare[:len(h.spare)-1]
	tab, closeTab := chromedp.NewContext(h.browser.Context(), chromedp.WithNewBrowserContext())
	defer closeTab()
	if err := h.load(tab, s, session.title); err != nil {
		return times, err
	}
	time.Sleep(settle)
	rest, err := measurePage(tab, window)
	if err != nil {
		return times, err
	}

	script := h.NewScript("")
	script.Ramble()
	defer func() { err = cmp.Or(err, h.Interrupt(session.id, script)) }()
	if err := h.Prompt(session.id, script.Prompt()); err != nil {
		return times, err
	}
	if err := awaitTrue(tab, `document.body.textContent.includes("word word")`); err != nil {
		return times, err
	}
	time.Sleep(settle)
	streaming, err := measurePage(tab, window)
	return [2]time.Duration{rest.mainThread, streaming.mainThread}, err
}

// load opens DSH with every row rendered, and the session of that title selected.
func (h *busyHarness) load(tab context.Context, s sidebar, title string) error {
	steps := []string{
		fmt.Sprintf(openAllGroups, listRows),
		fmt.Sprintf(`[...document.querySelectorAll("[aria-selected]")].some((row) => row.children[1]?.textContent === %q && (row.click(), true))`, title),
		`!document.querySelector("[role=treeitem] [data-state=ongoing]")`,
	}
	if s == inlineSVG {
		source, err := widgetPages.ReadFile("widget/inline.js")
		if err != nil {
			return err
		}
		steps = append(steps, fmt.Sprintf(mountInline, source))
	}
	if s != nativeDots {
		steps = append(steps, `[...document.querySelectorAll("buddy-avatar")].filter((a) => a.showing).length >= 20`)
	}
	if s != buddyPlugin {
		if _, err := chromedp.Call(tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: withoutPlugin}); err != nil {
			return err
		}
	}
	err := chromedp.Do(tab, chromedp.EmulateViewport(1440, 1080, chromedp.EmulateScale(2)), chromedp.Navigate(h.URL))
	for _, step := range steps {
		if err == nil {
			err = awaitTrue(tab, step)
		}
	}
	return err
}
