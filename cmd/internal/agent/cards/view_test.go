package cards

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards/cardstest"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
)

const handBack = "[name=handBack]"

var approve = []action{{"yes", "Approve"}}

const form = `<input id=name data-visual-field=name><textarea data-visual-field=notes>n</textarea>
<input type=number data-visual-field=count value=3><input type=range data-visual-field=level value=7>
<select data-visual-field=size><option>S<option selected>M</select>
<select data-visual-field=days multiple><option selected>Mon<option>Tue<option selected>Wed</select>
<input type=checkbox data-visual-field=tags value=a checked><input type=checkbox data-visual-field=tags value=b id=b>
<input type=checkbox data-visual-field=none><input type=radio data-visual-field=unset>
<input type=radio name=r data-visual-field=pick value=1 checked><input type=radio name=r data-visual-field=pick value=2 id=two>
<div data-visual-action=markup data-visual-payload='{"n": 1, "fields": 0, "flow": 0}'><b id=markup>Go</b></div>
<button id=malformed data-visual-action=malformed data-visual-payload={>Go</button>
<button id=script onclick='dshVisual.followUp("script", {n: 2}, "hello")'>Go</button>
<script>dshVisual.setState({drawn: (dshVisual.state?.drawn ?? 0) + 1, from: dshVisual.data.from})</script>`

const filled = `{"name":"Ada","notes":"n","count":"3","level":"7","size":"M","days":["Mon","Wed"],"tags":["a","b"],"none":[],"pick":"2"}`

func fill(c cardstest.Card) {
	c.Type("frame #name", "Ada")
	c.Click("frame #b")
	c.Click("frame #two")
}

func annotate(c cardstest.Card, selector, text string) {
	c.Click("frame "+selector, chromedp.ButtonRight)
	write(c, text)
}

func write(c cardstest.Card, text string) {
	c.Tab.Wait(c.Part("textarea:focus"))
	c.Tab.Do(chromedp.KeyEvent(text), chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	c.Tab.Wait(c.Part(".note-box[hidden]"))
}

func TestEachWayOfSubmittingCarriesTheSameInput(t *testing.T) {
	s := start(t)
	for _, way := range []struct{ button, action, rest, label string }{
		{"[value=yes]", "yes", `[]`, "Approve"},
		{handBack, "done", `[]`, "Handed back"},
		{"frame #markup", "markup", `[1]`, "markup"},
		{"frame #malformed", "malformed", `[]`, "malformed"},
		{"frame #script", "script", `[2,"hello"]`, "script"},
	} {
		a, c := s.show(way.action, object{"html": form, "data": object{"from": "</script>"}, "actions": approve})
		fill(c)
		annotate(c, "#markup", "Why?")
		c.Click(way.button)
		a.result().has("answer.action", fmt.Sprintf("%q", way.action), "answer.payload.fields", filled,
			"answer.[payload.n,payload.flow,message]", way.rest, "answer.state", `{"drawn":1,"from":"</script>"}`,
			"answer.comments", `[{"selector":"#markup","label":"Go","text":"Why?"}]`)
		c.Says(".status", "Answered · "+way.label)
		c.Holds(`$("#name").disabled && $("#name").value === "Ada"`)
		c.Click("[name=dismiss]")
	}
}

func TestParallelCardsKeepTheirAnswersApartInEveryTab(t *testing.T) {
	s := start(t)
	const html = `<input data-visual-field=word><button data-visual-action=go>Go</button>`
	first, one := s.show("One", object{"html": html})
	second, two := s.show("Two", object{"html": html})
	other := s.beside(s.tab.Context)
	other.Open(s.url)
	twin := cardstest.Card{T: t, Tab: other, Title: "Two"}
	twin.Await("open")

	one.Type("frame input", "first")
	two.Type("frame input", "second")
	x, y := two.Hover("frame button")
	s.tab.Do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	second.result().has("answer.payload.fields.word", `"second"`)
	two.Await("answered")
	twin.Await("answered")
	twin.Holds(`$("input").disabled && $("input").value === "second"`)
	s.tab.Check(`performance.getEntriesByName(location.origin + "/cards/answer.json").length === 1`)

	one.Await("open")
	one.Click(handBack)
	first.result().has("answer.payload.fields.word", `"first"`)
}

func TestTimeoutStopAndRestartEachLeaveAReadOnlyCard(t *testing.T) {
	s := start(t)
	const html = `<button data-visual-action=go>Go</button>`
	stopped, cancelled := s.show("Stopped", object{"html": html})
	restarted, interrupted := s.show("Restarted", object{"html": html})
	late := cardstest.Card{T: t, Tab: s.tab, Title: "Late"}
	// A busy machine may need more than a second to draw it.
	for ms := 1000; !servertest.Eval[bool](s.tab, "!!"+late.Root()); ms *= 3 {
		s.ask("Late", object{"html": cardstest.Probe + html, "title": "Late", "timeoutMs": ms}).result()
	}
	stopped.cancel()
	cancelled.Says(".status", "Cancelled")
	late.Says(".status", "Timed out")
	s.stop()
	restarted.result().has("ok", "false", "answer", "")
	s.boot()
	interrupted.Says(".status", "Interrupted")
	for _, c := range []cardstest.Card{cancelled, late, interrupted} {
		c.Holds(`$("button").disabled`)
		s.tab.Check("!" + c.Part(handBack) + ".checkVisibility()")
	}
	s.tab.Check(`!Object.keys(localStorage).some((name) => name.startsWith("buddy card"))`)
}

func TestADraftSurvivesAReloadWithoutItsPasswords(t *testing.T) {
	s := start(t)
	a, c := s.show("Draft", object{"html": `<input type=password data-visual-field=secret>` + form, "data": object{}})
	c.Type("frame [type=password]", "swordfish")
	fill(c)
	annotate(c, "#markup", "Saved")
	c.Click("frame #script", chromedp.ButtonRight)
	s.tab.Wait(c.Part("textarea:focus"))
	s.tab.Do(chromedp.KeyEvent("Half written"))
	s.tab.Wait(`Object.values(localStorage).join().includes('"pick":"2"')`)
	s.tab.Check(`!Object.values(localStorage).join().includes("swordfish")`)

	s.tab.Open(s.url)
	c.Holds(`$("#name").value === "Ada"`)
	c.Hover(".pin")
	c.Click(handBack)
	a.result().has("answer.payload.fields", `{"secret":"",`+filled[1:], "answer.state.drawn", "2", "answer.comments.#.text", `["Saved","Half written"]`)
}

func TestARefusedAnswerKeepsItsInputForAnotherTry(t *testing.T) {
	s := start(t)
	a, c := s.show("Long", object{"html": `<input data-visual-field=word>
		<button onclick="dshVisual.setState(null)">Less</button>
		<script>dshVisual.setState("x".repeat(48000)); throw new Error("<b>oops")</script>`})
	c.Says(".problem", "Script error: Uncaught Error: <b>oops")
	c.Type("frame input", "kept")
	c.Click(handBack)
	c.Says(".problem", "too long for the agent")
	c.Holds(`!$("button").disabled`)
	c.Click("frame button")
	c.Click(handBack)
	a.result().has("answer.payload.fields.word", `"kept"`, "answer.state", "null")
}

func TestEachCommentsSelectorFindsItsElement(t *testing.T) {
	s := start(t)
	a, c := s.show("Notes", object{"html": `<section data-part='a "b"'><p>One<p t=0>  Two
		words <b>here</b></section>
		<ul id="1st"><li data-role=row>x<li data-role=row t=1>` + strings.Repeat("长", 70) + `</ul>
		<p id=twin>a<p id=twin t=2>b</p><svg width=40 height=40><circle t=3 cx=20 cy=20 r=18 /></svg><h3 t=gone>Gone</h3>`})
	for i := range 4 {
		annotate(c, fmt.Sprintf(`[t="%d"]`, i), fmt.Sprintf(" note %d ", i))
	}
	annotate(c, "h3", " ")
	annotate(c, "h3", "to delete")
	c.Click(".notes li:last-child [name=delete]")
	c.Click("frame h3", chromedp.ButtonRight)
	s.tab.Wait(c.Part("textarea:focus"))
	s.tab.Do(chromedp.KeyEvent("to discard" + kb.Escape))
	c.Click(".notes [name=edit]")
	write(c, "!")
	c.Says(".count", "4 comments")

	// The pin and the selector both follow an element that a script has pushed along.
	c.Holds(`$("section").prepend(Object.assign(document.createElement("p"), {textContent: "New"})) ?? true`)
	s.tab.Wait(fmt.Sprintf("Math.abs(%s.offsetTop - %s) < 1", c.Part(".pin"), c.Inside(`$('[t="0"]').getBoundingClientRect().y`)))
	c.Hover(".pin")
	s.tab.Check(c.Part(".pin span") + ".checkVisibility()")

	c.Click(handBack)
	result := a.result().has("answer.comments.#.text", `["note 0!","note 1","note 2","note 3"]`,
		"answer.comments.#.label", `["Two words here","`+strings.Repeat("长", 60)+`","b","circle"]`)
	for i, selector := range result.Get("answer.comments.#.selector").Array() {
		c.Holds(fmt.Sprintf(`[...document.querySelectorAll(%s)].map((e) => e.getAttribute("t")).join() === "%d"`, selector.Raw, i))
	}
	if selector := result.Get("answer.comments.0.selector").Str; !strings.HasPrefix(selector, "[data-part=") {
		t.Errorf("%s does not start at the nearest anchor", selector)
	}
}

func TestTheKeyboardAloneCanCommentAndAnswer(t *testing.T) {
	s := start(t)
	a, c := s.show("Keys", object{"html": `<h1>First</h1><p>Second</p><div data-visual-action=go>Go</div>`})
	c.Holds(`$("div").tabIndex === 0`)
	s.tab.Run(c.Part("[name=comment]") + ".focus()")
	s.tab.Do(chromedp.KeyEvent(kb.Enter + kb.ArrowDown + kb.ArrowDown + kb.Enter))
	write(c, "By key")
	s.tab.Run(c.Part("[name=source]") + ".focus()")
	s.tab.Do(chromedp.KeyEvent(kb.Tab))
	c.Holds(`document.activeElement === $("div")`)
	s.tab.Do(chromedp.KeyEvent(kb.Enter))
	a.result().has("answer.action", `"go"`, "answer.comments.0.[label,text]", `["Second","By key"]`)
}

func TestTheFrameFollowsItsContentAndThePage(t *testing.T) {
	s := start(t)
	const title = "<i>Frame</i>"
	_, c := s.show(title, object{"html": `<div style="height: 300px"></div>`})
	for _, step := range []struct {
		script string
		height int
	}{
		{`0`, 332}, {`$("div").style.height = "1px"`, 140}, {`$("div").style.height = "5000px"`, 1200}, {`dshVisual.resize(200)`, 200},
	} {
		c.Holds("(" + step.script + ", true)")
		s.tab.Wait(fmt.Sprintf("%s.offsetHeight === %d", c.Part("iframe"), step.height))
	}
	s.tab.Prefer("prefers-color-scheme", "dark")
	c.Holds(`getComputedStyle(document.body).color === "rgb(232, 234, 238)"`)
	s.tab.Run(`document.documentElement.lang = "zh-CN"`)
	c.Says(handBack, "交回")
	c.Click("[name=source]")
	c.Says("pre:not([hidden])", `<div style="height: 300px">`)
}

func TestTheDashboardDrawsManyCardsInBatches(t *testing.T) {
	s := start(t)
	graph := object{"flow": object{"nodes": []object{}}}
	s.show("First", graph)
	for i := range 19 {
		s.ask(fmt.Sprint(i), graph)
	}
	drawn := func() int { return servertest.Eval[int](s.tab, `document.querySelectorAll(".buddy-card").length`) }
	s.tab.Wait(`document.querySelector("#questions > button").textContent === "Show more (8 waiting)"`)
	before := drawn()
	s.tab.Run(`document.querySelector("#questions > button").click()`)
	if before != 12 || drawn() != 20 {
		t.Errorf("%d cards were drawn, and then %d", before, drawn())
	}
}

func TestACardSaysSoWhileItsDraftIsTooLongToKeep(t *testing.T) {
	s := start(t)
	_, c := s.show("Long", object{"html": "<p>"})
	c.Holds(`(dshVisual.setState("x".repeat(96_000)), true)`)
	c.Says(".problem", "will not survive")
	c.Holds(`(dshVisual.setState("x".repeat(95_900)), true)`)
	s.tab.Wait(c.Part(".problem") + `.textContent === ""`)
}

func TestASessionsEntryLeadsToItsCardAtAnyWidth(t *testing.T) {
	s := start(t)
	graph := object{"flow": object{"nodes": []object{}}}
	s.show("First", graph)
	for i := range 14 {
		s.send("POST", AskPath, object{"session": fmt.Sprint("other", i), "card": object{"title": fmt.Sprint("Card ", i), "flow": graph["flow"]}})
	}
	for width, i := range map[int64]int{1100: 13, 375: 12} { // neither is drawn yet
		s.tab.Resize(width, 700, 1)
		s.tab.Wait(fmt.Sprintf(`document.querySelector("[data-entry=other%d] button")?.click() === undefined && document.activeElement.shadowRoot?.querySelector("h2").textContent === "Card %[1]d"`, i))
		s.tab.Check(`(({top}) => top >= 64 && top < 650)(document.activeElement.getBoundingClientRect())`)
	}
}

func TestASignedOutPageShowsNoCard(t *testing.T) {
	s := start(t)
	s.show("Private", object{"html": "<p>"})
	s.stop()
	s.token = "another-token-for-tests"
	s.boot()
	s.tab.Wait(`document.body.dataset.status === "refused"`)
	s.tab.Check(`!document.querySelector(".buddy-card")`)
}
