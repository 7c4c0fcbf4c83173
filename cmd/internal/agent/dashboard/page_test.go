package dashboard_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp/kb"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
)

func TestAnEventChangesTheAvatarAndTheTab(t *testing.T) {
	r := start(t)
	r.signIn()
	r.Check(`shown("#empty") && $("#empty").innerText.includes("buddy hook config claude")`)

	r.send(thinking("a"))
	r.Wait(`face("a")?.showing === "thinking" && ink(face("a")) === ` + ember + ` && !shown("#empty")`)
	r.send(waiting("a"))
	r.Wait(`face("a").showing === "waiting" && document.title === "(1) a · buddy"`)
	r.Check(`[face("a"), ...all("aside buddy-avatar")].every(avatar => avatar.hasAttribute("cue"))`)
	r.Check(`$("link[rel=icon]").href.endsWith("cue=true&state=waiting&color=%23ff6700")`)
	r.Run(`await Object.assign(new Image(), {src: $("link[rel=icon]").href}).decode()`)
}

func TestSelectingAndLeavingTurnsDoneGrey(t *testing.T) {
	r := start(t)
	r.send(thinking("a"), ended("a", "completed"), thinking("b"))
	r.signIn()
	r.click(`row("a")`)
	r.Wait(`shown("#detail") && face("a").showing === "done" && ink(face("a")) === ` + ember)
	r.click(`row("b")`)
	r.Wait(`face("a").showing === "idle" && ink(face("a")) === ` + grey)
	r.click(`row("a")`)
	r.Wait(`face("a").state === "idle" && ink(face("a")) === ` + ember)
	r.press(kb.Escape)
	r.Wait(`!shown("#detail") && ink(face("a")) === ` + grey)

	r.click(`$("#filter")`)
	r.Wait(`lines() === "demo -b"`)
	r.send(event("a", "turn/start", `"turn": 2`))
	r.Wait(`face("a")?.showing === "thinking"`)
}

func TestChildrenGoUnderTheirParents(t *testing.T) {
	r := start(t)
	r.signIn()
	for _, s := range [][3]string{
		{"child", "", "parent"}, {"parent", "b", ""}, {"grandchild", "b", "child"}, {"orphan", "b", "gone"},
		{"hen", "a", "egg"}, {"egg", "a", "hen"}, {"loner", "", ""},
	} {
		r.send(meta(s[0], s[1], s[2]))
		r.Wait(fmt.Sprintf("row(%q)", s[0]))
	}
	r.Wait(`lines() === "a -egg --hen b -orphan -parent --child ---grandchild No project -loner"`)
}

func TestTitlesStayText(t *testing.T) {
	const markup = `<img src=x class=markup><b class=markup>"&amp;`
	r := start(t)
	r.send(meta(markup, markup, ""), meta("constructor", "__proto__", ""), event(markup, "session/title", `"title": `+strconv.Quote(markup)),
		event(markup, "approval/asked", `"id": "1", "toolName": `+strconv.Quote(markup)))
	r.signIn()
	r.Run("window.markup = " + strconv.Quote(markup))
	r.click(`row(markup)`)
	r.click(`row(markup).previousSibling.querySelector("button")`)
	r.Wait(`[$("#detail h2"), $("#queue .title"), palette("h2"), ...row(markup).querySelectorAll(".title, .detail")]
		.every(node => node?.textContent === markup) && document.title.includes(markup)`)
	r.Check(`!$(".markup") && !palette(".markup") && row("constructor")`)
}

func TestThePageRecoversFromARestartWithItsColours(t *testing.T) {
	r := start(t)
	r.send(thinking("a"), thinking("lost"))
	r.signIn()
	r.click(`$(".project button")`)
	r.click(`palette("[title=purple]")`)
	r.Wait(`ink(face("a")) === ` + purple)
	r.awaitStored("/colors.json", `"demo":`+purple)

	r.halt()
	r.Wait(`shown("#away") && face("a").state === "idle" && row("a").innerText.includes("Status unknown")`)
	r.boot()
	r.send(thinking("b"), waiting("b"))
	r.Wait(`!shown("#away") && lines() === "demo -b" && face("b").showing === "waiting" && ink(face("b")) === ` + purple)
	r.awaitStreams(1)
}

func TestABrowserWithoutTheTokenIsToldHowToSignIn(t *testing.T) {
	r := start(t)
	r.send(thinking("private"))
	r.Open(r.site.URL + prefix + "/?token=stale")
	r.Wait(`shown("#refused")`)
	r.Check(`!row("private")`)

	r.anotherTab(r.site.URL + prefix + "/?token=" + token)
	r.Wait(`row("private") && !shown("#refused")`)
}

func TestThousandsOfSessionsAreReachedByKeyboard(t *testing.T) {
	r := start(t)
	var events []string
	for i := range 5000 {
		events = append(events, meta(fmt.Sprint("s", i), fmt.Sprint("p", i), ""))
	}
	r.send(events...)
	r.signIn()
	r.press(kb.Tab, kb.Tab, kb.ArrowDown, kb.Enter)
	r.Wait(`$("#detail h2").textContent === "s0"`)
	r.press(kb.End)
	r.Wait(`row("s4999")?.contains(document.activeElement) && face("s4999").showing`)

	r.send(meta("first", "a", ""), waiting("s4999"))
	r.Wait(`face("s4999").state === "waiting" && row("s4999").ariaPosInSet === "10002"`)
	r.Check(`row("s4999").contains(document.activeElement) && all("#sessions li").length < 40`)
}

func TestThePageFitsAPhoneInChineseAndTheDark(t *testing.T) {
	r := start(t)
	r.Resize(320, 640, 2)
	r.Prefer("prefers-color-scheme", "dark")
	call(t, r.Tab, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "phone", AcceptLanguage: "zh-CN"})
	long := strings.Repeat("x", 300)
	r.send(meta(long, long, ""), event(long, "tool/call", `"callId": "1", "name": "`+long+`"`), meta("idle", long, ""))
	r.signIn()
	r.Wait(`ink(face("idle")) === "#9a9a9a" && row("idle").innerText.includes("空闲")`)
	r.click(`$("[data-phase=working]")`)
	r.Wait(`nameOf($("#detail buddy-avatar")) === "工作中"`)
	r.Check(`document.documentElement.scrollWidth === 320 && $("#detail").getBoundingClientRect().bottom <= 640`)
}

func TestQuestionsSessionsAndTheCheckupFollowOneAnother(t *testing.T) {
	r := start(t)
	r.send(thinking("a"))
	r.signIn()
	// The cards come from other packages, so boxes stand in for them.
	r.Run(`customElements.define("buddy-vitals", class extends HTMLElement {});
		$("buddy-vitals").style.height = "300px";
		$("#questions").append(Object.assign(document.createElement("div"), {className: "buddy-card", textContent: "?"}))`)
	for _, width := range []int64{1000, 400} {
		r.Resize(width, 700, 1)
		r.Check(`all("#questions, #sessions, buddy-vitals").map(part => part.getBoundingClientRect())
			.every((box, i, boxes) => box.height > 0 && (i === 0 || box.top >= boxes[i - 1].bottom))`)
	}
}

func TestAnArmedProbeIsAnswered(t *testing.T) {
	r := start(t)
	r.send(thinking("a"), waiting("a"))
	r.signIn()
	r.Wait(`face("a").showing`)
	if asked := r.site.Requests("probe"); len(asked) > 0 {
		t.Errorf("asked for %q while the probe was off", asked)
	}
	r.ask(http.MethodPost, "/probe-control.json", `{"action": "arm"}`)
	servertest.Until(t, "a sample", func() bool {
		report := r.ask(http.MethodGet, "/probe.json", "")
		return strings.Contains(report, `"sessionId":"a"`) && strings.Contains(report, `"motion":"waiting"`)
	})
}
