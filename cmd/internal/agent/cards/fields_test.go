package cards

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards/cardstest"
)

// fitted returns once a short card's footer has moved up to its content.
func fitted(c cardstest.Card) { c.Tab.Wait(c.Part("iframe") + "?.offsetHeight < 320") }

func TestAPlainFormReturnsEveryFieldAfterAReload(t *testing.T) {
	s := start(t)
	a, c := s.show("Form", object{"html": `<form><input name=email><input name=tag id=first><input name=tag id=second>
		<label><input type=radio name=size> Small</label><label><input type=radio name=size id=large> Large</label>
		<input id=city><label>Why? <textarea></textarea></label><p contenteditable data-visual-field=text>x</p>
		<button>Send</button></form>`})
	for _, field := range [][2]string{{"[name=email]", "a@b.c"}, {"#second", "two"}, {"#city", "Oslo"}, {"textarea", "So"}, {"p", "y"}} {
		c.Type("frame "+field[0], field[1])
	}
	c.Click("frame #large")
	s.tab.Wait(`Object.values(localStorage).join().includes("Large")`)
	s.tab.Open(s.url)
	c.Holds(`$("#large").checked`)
	c.Click("frame button")
	a.result().has("answer.action", `"Send"`,
		"answer.payload.fields", `{"email":"a@b.c","tag":["","two"],"size":"Large","city":"Oslo","Why?":"So","text":"xy"}`)
}

func TestFieldsInsideAWebComponentAreReturnedAndChecked(t *testing.T) {
	s := start(t)
	a, c := s.show("Component", object{"html": `<div style="width: max-content"></div>
		<script>$("div").attachShadow({mode: "open"}).innerHTML = "<input name=inner required>"</script>`})
	fitted(c)
	c.Click(handBack)
	c.Says(".problem", "inner: ")
	c.Type("frame div", "typed")
	c.Click(handBack)
	a.result().has("answer.payload.fields", `{"inner":"typed"}`)
}

func TestAFieldThatBreaksItsRulesHoldsTheAnswerBack(t *testing.T) {
	s := start(t)
	const html = `<input name=who required><input name=count type=number max=5 value=9><button data-visual-action=go>Go</button>`
	a, c := s.show("Rules", object{"html": html, "actions": approve})
	fitted(c)
	c.Click("[value=yes]")
	c.Says(".problem", "who: ")
	c.Type("frame [name=who]", "Ada")
	s.tab.Wait(c.Part(".anyway[hidden]"))
	c.Click("frame button")
	c.Says(".problem", "count: ")
	c.Type("frame [name=count]", kb.End+kb.Backspace+"4")
	c.Click("[value=yes]")
	a.result().has("answer.payload.fields", `{"who":"Ada","count":"4"}`, "answer.invalid", "")

	a, c = s.show("Insist", object{"html": html, "actions": []action{{"no", "Reject"}}})
	fitted(c)
	c.Click("[value=no]")
	c.Says(".anyway", "Send anyway: Reject")
	c.Click(".anyway")
	a.result().has("answer.action", `"no"`, "answer.invalid", `["who","count"]`)
}

func TestNeitherEnterNorAClickInAFieldSendsAnAction(t *testing.T) {
	s := start(t)
	a, c := s.show("Enter", object{"actions": approve, "html": `<form><input name=why><button data-visual-action=reject>Reject</button></form>
		<div data-visual-action=other>Other: <input name=other></div>`})
	c.Type("frame [name=why]", "one"+kb.Enter+" two")
	c.Type("frame [name=other]", "three")
	c.Click("[value=yes]")
	a.result().has("answer.action", `"yes"`, "answer.payload.fields", `{"why":"one two","other":"three"}`)
}

func TestTabsShareOneDraft(t *testing.T) {
	s := start(t)
	a, first := s.show("Form", object{"html": `<input name=word><p>Text</p>
		<button onclick="dshVisual.setState('pressed')">Press</button>`})
	b, graph := s.show("Plan", object{"flow": chain})
	other := s.beside(s.tab.Context)
	other.Resize(1100, 1000, 1)
	other.Open(s.url)
	second, twin := cardstest.Card{T: t, Tab: other, Title: "Form"}, cardstest.Card{T: t, Tab: other, Title: "Plan"}
	second.Holds("true")

	first.Click("frame button")
	second.Holds(`dshVisual.state === "pressed"`)
	first.Type("frame input", "kept")
	annotate(first, "p", "Note")
	graph.Click("[data-id=c]")
	s.tab.Do(chromedp.KeyEvent(kb.Delete))
	second.Holds(`$("input").value === "kept"`)
	second.Says(".notes", "Note")
	other.Wait("!" + twin.Part("[data-id=c]"))

	second.Click("frame p")
	twin.Click("[data-id=a]")
	other.Do(chromedp.KeyEvent(kb.Delete))
	s.tab.Wait("!" + graph.Part("[data-id=a]"))
	s.tab.Open(s.url)
	first.Holds(`$("input").value === "kept"`)
	first.Click(handBack)
	graph.Click(handBack)
	a.result().has("answer.[payload.fields.word,state,comments.0.text]", `["kept","pressed","Note"]`)
	b.result().has("answer.payload.flow.nodes.#.id", `["b"]`)
}

func TestAnOpenCardShowsItsDeadline(t *testing.T) {
	s := start(t)
	_, far := s.show("Far", object{"html": "<p>", "timeoutMs": 3_599_000})
	far.Says(".deadline:not(.soon)", " min left")
	_, near := s.show("Near", object{"html": "<p>", "timeoutMs": 119_000})
	near.Says(".deadline.soon", " s left")
	s.tab.Run("window.before = " + near.Part(".deadline") + ".textContent")
	s.tab.Wait("parseInt(" + near.Part(".deadline") + ".textContent) < parseInt(before)")
	fitted(near)
	near.Click(handBack)
	s.tab.Wait(near.Part(".deadline[hidden]"))
}
