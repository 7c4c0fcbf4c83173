package dashboard_test

import (
	"net/http"
	"testing"

	"github.com/chromedp/cdproto/browser"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
)

const follower = `<buddy-avatar id="a" session="a" size="24"></buddy-avatar>`

func TestEightVisibleTabsShareOneStream(t *testing.T) {
	r := start(t)
	r.send(thinking("a"))
	r.signIn()
	tabs, closeLeader := []*servertest.Tab{r.Tab}, func() {}
	for range 7 {
		var tab *servertest.Tab
		tab, closeLeader = r.anotherTab(r.site.URL + prefix + "/")
		tab.Wait(`row("a")`)
		tabs = append(tabs, tab)
	}
	r.send(waiting("a"))
	for _, tab := range tabs {
		tab.Wait(`!document.hidden && face("a").state === "waiting" && (await fetch("healthz")).ok`)
	}
	r.awaitStreams(1)

	closeLeader()
	r.send(ended("a", "completed"))
	for _, tab := range tabs[:7] {
		tab.Wait(`face("a").state === "done"`)
	}
	r.awaitStreams(1)
}

// Five streams of the host's leave one connection, which a stream of ours would take.
func TestGuestsLeaveTheLastConnectionToTheirHost(t *testing.T) {
	r := start(t)
	r.send(thinking("a"))
	url := r.guestPage(follower)
	var tabs []*servertest.Tab
	for range 5 {
		tab, _ := r.anotherTab(url)
		tab.Run(`window.hosts = await fetch("` + prefix + `/stream", {cache: "no-store", headers: {Authorization: "Bearer ` + token + `"}})`)
		tab.Wait(`a.state === "thinking"`)
		tabs = append(tabs, tab)
	}
	r.send(waiting("a"))
	for _, tab := range tabs {
		tab.Wait(`a.showing === "waiting" && (await fetch("` + prefix + `/healthz")).ok`)
	}
	r.awaitStreams(5)
}

func TestTheSessionAttributeConnectsOnlyWhileItIsOfUse(t *testing.T) {
	r := start(t)
	r.send(thinking("a"), thinking("b"), ended("b", "error"))
	url := r.guestPage(`<buddy-avatar id="a" size="24"></buddy-avatar>`)
	r.Open(url)
	r.Wait(`a.showing`)
	r.Check(`!performance.getEntriesByType("resource").some(({name}) => name.includes("/ui/"))`)

	r.Run(`a.session = "a"`)
	r.Wait(`a.showing === "thinking" && ink(a) === ` + ember)
	r.Run(`a.session = "nobody"`)
	r.Wait(`a.showing === "idle" && nameOf(a) === "Status unknown" && ink(a) === ` + grey)
	r.Run(`a.session = "b"; document.documentElement.lang = "zh"`)
	r.Wait(`a.showing === "blocked" && nameOf(a) === "受阻"`)

	r.setWindow(browser.WindowStateMinimized)
	r.awaitStreams(0)
	r.send(event("b", "turn/start", `"turn": 2`))
	r.setWindow(browser.WindowStateNormal)
	r.Wait(`a.showing === "thinking"`)

	r.Run(`a.remove()`)
	r.awaitStreams(0)
	r.Wait(`(await navigator.locks.query()).held.length === 0`)
}

func TestAShortCallIsShownWithoutChangingTheLabel(t *testing.T) {
	r := start(t)
	r.Prefer("prefers-reduced-motion", "no-preference")
	r.send(thinking("a"))
	r.Open(r.guestPage(follower))
	r.Wait(`a.state === "thinking"`)
	// The browser's clock is a day out, which must not matter.
	r.Run(`const { now } = Date; Date.now = () => now() + 864e5; window.seen = [];
		new MutationObserver(() => seen.push(a.state + " " + a.label)).observe(a, {attributeFilter: ["state", "label"]})`)
	servertest.Until(t, "a call is shown", func() bool { // a busy machine can stall for longer than one lasts
		r.send(event("a", "tool/call", `"callId": "1", "name": "read"`), event("a", "tool/result", `"callId": "1"`))
		return servertest.Eval[bool](r.Tab, `seen.includes("working Thinking")`)
	})
	r.Wait(`seen.at(-1) === "thinking Thinking"`)
}

func TestAFrozenServerIsNotShownAsLive(t *testing.T) {
	r := start(t)
	r.send(thinking("a"))
	// The test fires the page's 15 s timer itself.
	r.runFirst(r.Tab, `const real = setTimeout; window.setTimeout = (then, ms) => (ms === 15_000 && (window.expire = then), real(then, ms))`)
	r.signIn()
	r.Wait(`face("a").state === "thinking"`)
	func() {
		r.frozen.Lock()
		defer r.frozen.Unlock()
		r.Run("expire()")
		r.Wait(`shown("#away") && face("a").state === "idle"`)
	}()
	r.Wait(`!shown("#away") && face("a").state === "thinking"`)
}

func TestPollingStandsInForAStream(t *testing.T) {
	for name, hinder := range map[string]func(*rig){
		"without locks": func(r *rig) { r.runFirst(r.Tab, "delete Navigator.prototype.locks") },
		"when locks are denied": func(r *rig) {
			r.runFirst(r.Tab, `LockManager.prototype.request = () => Promise.reject(new DOMException("", "SecurityError"))`)
		},
		"behind a proxy that refuses it": func(r *rig) {
			r.intercept.Store(new(func(request *http.Request) bool { return request.URL.Path == "/stream" }))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t)
			hinder(r)
			r.send(thinking("a"))
			r.Open(r.guestPage(follower))
			r.Wait(`a.showing === "thinking" && ink(a) === ` + ember)
			r.send(waiting("a"))
			r.Wait(`a.showing === "waiting"`)
			r.awaitStreams(0)
		})
	}
}

func TestNewsOfAnEarlierRequestIsDropped(t *testing.T) {
	r := start(t)
	r.send(thinking("a"))
	r.Open(r.guestPage(follower))
	r.Wait(`a.state === "thinking"`)
	// As from a tab that has lost the lock, and then from one that has taken it. The order of a channel is kept.
	r.Run(`const channel = new BroadcastChannel("buddy feed " + location.origin + "` + prefix + `/");
		const tell = (asked, full, phase) =>
			channel.postMessage({asked, kind: "message", body: {now: 0, full, inks: {}, sessions: [{id: "a", project: "", phase}]}});
		window.seen = [];
		(await import("` + prefix + `/ui/live.js")).watch((_, live) => seen.push(live.views.get("a").display));
		tell(1, true, "done"); tell(1, false, "working"); tell(Date.now(), true, "waiting")`)
	r.Wait(`a.state === "waiting"`)
	r.Check(`!seen.includes("done") && !seen.includes("working")`)
}
