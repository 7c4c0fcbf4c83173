package dashboard_test

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
)

// crowd sends 60 sessions: six wait, three have failed and three have finished.
func (r *rig) crowd() {
	for i := range 60 {
		id := fmt.Sprintf("s%02d", i)
		r.send(meta(id, fmt.Sprint("p", i%5), ""), event(id, "turn/start", `"turn": 1`))
		switch {
		case i%10 == 3:
			r.send(waiting(id))
		case i%20 == 5:
			r.send(ended(id, "error"))
		case i%20 == 7:
			r.send(ended(id, "completed"))
		}
	}
}

func (r *rig) point(element string) {
	r.t.Helper()
	x, y := r.middle(element)
	r.Do(chromedp.MouseEvent(chromedp.MouseMoved, x, y))
	r.Run(fmt.Sprintf(`window.under = () => document.elementFromPoint(%g, %g).closest("li"); window.pointed = under();
		window.was = pointed.getBoundingClientRect().top`, x, y))
}

const stayed = `under() === pointed && Math.abs(pointed.getBoundingClientRect().top - was) < 1`

func TestEverySessionThatNeedsYouIsOneClickAwayAtAnyWidth(t *testing.T) {
	r := start(t)
	r.crowd()
	r.signIn()
	for _, width := range []int64{1200, 820, 375} {
		r.Resize(width, 700, 1)
		for _, id := range []string{"s03", "s13", "s23", "s33", "s43", "s53"} {
			entry := fmt.Sprintf(`$("[data-entry=%s]")`, id)
			r.Run(entry + `.scrollIntoView({block: "nearest"})`)
			r.click(entry)
			r.Wait(fmt.Sprintf(`$("#detail h2").textContent === %q && row(%[1]q)?.contains(document.activeElement)`, id))
		}
		r.Check(`all("#queue [data-phase=blocked]").filter(entry => entry.checkVisibility()).length === 3`)
	}
	r.click(`$("#urgent")`)
	r.Wait(`$("#urgent").textContent === "9" && scrollY === 0 && $("[data-entry=s03]").contains(document.activeElement)`)
}

func TestAFailureIsNamedInWords(t *testing.T) {
	r := start(t)
	r.send(thinking("cut"), ended("cut", "max-tokens"), thinking("refused"),
		event("refused", "turn/end", `"turn": 1, "reason": {"kind": "error", "error": {"code": "RATE_LIMIT"}}`))
	r.signIn()
	r.Check(`all("#queue .detail").map(line => line.textContent).join() === "demo · blocked · token limit reached,demo · blocked · rate limit"`)
}

func TestFailuresAndUnreadTurnsAreClearedForGood(t *testing.T) {
	r := start(t)
	r.crowd()
	r.signIn()
	count := func(phase string, n int) {
		r.Wait(fmt.Sprintf(`all("#queue [data-phase=%s]").length === %d`, phase, n))
	}
	count("blocked", 3)
	r.Run(`$("[data-entry=s25]").scrollIntoView({block: "nearest"})`)
	r.click(`$("[data-entry=s25] .close")`)
	count("blocked", 2)
	r.Run(`$("aside").scrollTop = 0`)
	r.click(`$("[data-word=clearFailures]")`)
	count("blocked", 0)
	r.signIn()
	count("done", 3)
	r.Run(`$("[data-entry=s07] button").click()`)
	r.Wait(`row("s47")?.matches(".unread")`)
	r.click(`$("[data-word=markRead]")`)
	r.Wait(`!$(".unread") && $("#overview h2").textContent === "6 sessions need you"`)
}

func TestRowsKeepTheirOrderAfterAReload(t *testing.T) {
	r := start(t)
	r.signIn()
	for _, id := range []string{"a", "b", "c"} {
		r.send(thinking(id))
		r.Wait(fmt.Sprintf("row(%q)", id))
	}
	r.send(waiting("a"))
	r.Wait(`face("a").state === "waiting" && lines() === "demo -c -b -a"`)
	r.signIn()
	r.Check(`lines() === "demo -c -b -a"`)
}

func TestNothingMovesUnderThePointer(t *testing.T) {
	r := start(t)
	r.send(thinking("a"), thinking("b"), thinking("c"), ended("c", "error"))
	r.signIn()
	r.Run(`window.card = Object.assign(document.createElement("div"), {className: "buddy-card"}); card.style.height = "300px"; $("#questions").append(card)`)
	r.point(`row("a")`)
	const frame = `await new Promise(resume => requestAnimationFrame(() => setTimeout(resume)));`
	r.Run(`card.remove();` + frame)
	r.Check(stayed)
	r.Run(`card.style.height = "900px"; $("#questions").append(card);` + frame)
	r.Check(stayed)
	for i := range 40 {
		r.send(thinking(fmt.Sprint("new", i)))
	}
	r.Wait(`pointed.ariaSetSize === "44"`)
	r.Check(stayed)

	r.point(`$("[data-entry=c]")`)
	r.send(waiting("b"))
	r.Wait(`$("[data-entry=b]")`)
	r.Check(stayed)
	r.click(`pointed`)
	r.Wait(`shown("#detail")`)
	r.Check(stayed)
	r.Do(chromedp.MouseEvent(chromedp.MouseMoved, 5, 5))
	r.Wait(`$("#queue li").dataset.entry === "b"`)
}
