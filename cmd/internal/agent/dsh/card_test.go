//go:build unix

package dsh_test

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards/cardstest"
)

func TestCardsInTheRealHarness(t *testing.T) {
	w := newWorld(t)
	w.dsh.Node = 22
	w.must(w.dsh.Start())
	w.step("a stop before the first byte is no failure", earlyStop)
	w.step("a subagent's card is refused", subagentCard)
	w.step("PTC mode asks and draws as any other", codeMode)
	w.step("answers reach the model", cardAnswers)
	w.step("each ending leaves its card", cardEndings)
}

func htmlCard(title string, timeoutMs int) string {
	const html = cardstest.Probe + `<input data-visual-field=word> <button data-visual-action=go>Go</button>`
	return fmt.Sprintf(`{"title": %q, "html": %q, "timeoutMs": %d}`, title, html, timeoutMs)
}

func (p *page) card(title string) cardstest.Card {
	return cardstest.Card{T: p, Tab: p.tab, Title: title}
}

func (p *page) results(s *session, n int) []string {
	p.Helper()
	p.until("the model has the results", func() bool { return len(s.Results()) == n })
	return s.Results()
}

func earlyStop(w *world) {
	alpha := w.workspace("alpha")
	s := w.begin(alpha, "Stopped")
	p := w.open()
	p.expand(alpha)
	p.shows(s, "thinking")
	w.interrupt(s)
	p.wait(`(await get("state.json")).sessions.some((s) => s.id === %q && !s.agentRunning)`, s)
	p.check(`await phase(%q) === "idle"`, s)

	// The next buddy reads DSH's log, which on Node 22 lacks the turn's end.
	w.untilEnded(w.signalChild(syscall.SIGKILL))
	p.shows(s, "idle")
}

func subagentCard(w *world) {
	parent, helper := w.begin("", "Parent"), &session{Script: w.dsh.NewScript("Helper")}
	parent.Call("subagent", fmt.Sprintf(`{"description": "Help", "prompt": %q, "run_in_background": false}`, helper.Prompt()))
	helper.Call("buddy_card", htmlCard("Hidden", 20_000))
	w.until("the subagent has the result", func() bool { return len(helper.Results()) == 1 })
	if got := helper.Results()[0]; !strings.Contains(got, "a subagent cannot ask the user") {
		w.Errorf("the subagent got %q", got)
	}
}

func codeMode(w *world) {
	alpha := w.workspace("alpha")
	s := w.beginIn(alpha, "code", "Program")
	p := w.open()
	p.expand(alpha)
	code := "await tools.ask_user_question(" + question + "); await tools.buddy_vitals({scope: 'disk'});" +
		"return await tools.buddy_card(" + htmlCard("Form", 600_000) + ")"
	s.Call("run_code", fmt.Sprintf(`{"description": "Ask", "code": %q}`, code))
	p.shows(s, "waiting")
	p.choose(s)
	p.click(`named("That")`)
	p.click(`named("Submit")`)
	p.wait(`$("buddy-vitals")?.shadowRoot.querySelectorAll("li").length === 1 && !/buddy_vitals · /.test(document.body.innerText)`)
	p.card("Form").Await("open")
	p.shows(s, "waiting")
	p.card("Form").Click("frame button")
	if got := p.results(s, 1)[0]; !strings.Contains(got, `"go"`) {
		w.Errorf("the model got %q", got)
	}
	p.shows(s, "thinking")
}

func cardAnswers(w *world) {
	alpha := w.workspace("alpha")
	s, other := w.begin(alpha, "Asking"), w.begin(alpha, "Other")
	p := w.open()
	p.expand(alpha)
	s.Call("buddy_card", htmlCard("Form", 600_000), `{"title": "Plan", "height": 200, "flow": {"nodes": [{"id": "a", "label": "A", "x": 8, "y": 9}]}}`)
	p.shows(s, "waiting")
	p.choose(s)
	form, plan := p.card("Form"), p.card("Plan")
	form.Type("frame input", "kept")
	p.wait(`Object.values(localStorage).join().includes("kept")`)

	// DSH publishes the second result only with the first, but its card is read-only at once, and stays so.
	plan.Click("[name=handBack]")
	plan.Await("answered")
	p.choose(other)
	p.wait(`!$(".buddy-card")`)
	p.choose(s)
	plan.Await("answered")
	p.shows(s, "waiting")
	form.Holds(`$("input").value === "kept"`)
	form.Click("frame button")

	want := `{"ok":true,"answer":{"action":"go","payload":{"fields":{"word":"kept"}},"state":null,"comments":[]}}` + "\n" +
		`{"ok":true,"answer":{"action":"flow","payload":{"fields":{},"flow":{"nodes":[{"id":"a","label":"A","x":8,"y":9}],"edges":[]}},"state":null,"comments":[]}}`
	if got := strings.Join(p.results(s, 2), "\n"); got != want {
		w.Errorf("the model got\n%s\nwant\n%s", got, want)
	}
	p.shows(s, "thinking")
	p.reload()
	form.Holds(`$("input").disabled && $("input").value === "kept"`)
}

func cardEndings(w *world) {
	id, err := w.dsh.NewWorkspace("beta")
	w.must(err)
	s := w.begin(id, "Ending")
	p := w.open()
	p.expand(id)
	p.choose(s)

	s.Call("buddy_card", `{"html": 7}`, htmlCard("Late", 1000))
	p.card("Card").Says(".invalid .problem", `"html" has a JSON number`)
	p.card("Late").Await("timeout")
	if got := p.results(s, 2); !strings.Contains(got[0], `"html" has a JSON number`) || !strings.Contains(got[1], `"action":"timeout"`) {
		w.Errorf("the model got %q", got)
	}

	s.Call("buddy_card", htmlCard("Crashed", 600_000))
	p.card("Crashed").Await("open")
	w.signalChild(syscall.SIGKILL)
	if got := p.results(s, 3)[2]; !strings.Contains(got, "buddy stopped before the card was answered") {
		w.Errorf("the model got %q", got)
	}
	p.card("Crashed").Await("interrupted")
	p.shows(s, "thinking")

	s.Call("buddy_card", htmlCard("Stopped", 600_000))
	p.card("Stopped").Await("open")
	w.cancel(s)
	p.shows(s, "idle")

	w.again(s)
	s.Call("buddy_card", htmlCard("Restarted", 600_000))
	p.card("Restarted").Await("open")
	p.tab.Open("about:blank") // or DSH's page would complain of its absence
	_ = w.dsh.Stop(syscall.SIGKILL)
	w.must(w.dsh.Start())
	p.reload()
	p.expand(id)
	p.choose(s)
	for title, status := range map[string]string{"Late": "timeout", "Crashed": "interrupted", "Stopped": "cancelled", "Restarted": "interrupted"} {
		p.card(title).Await(status)
		p.card(title).Holds(`$("button").disabled`)
	}
}
