// Package cardstest uses cards in Chromium as a person would, with real mouse and key events.
package cardstest

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
)

// Probe is HTML that lets a test read the card that includes it. The frame's policy forbids eval.
const Probe = `<script>addEventListener("message", ({data, ports}) => {
	if (!data.probe || data.id === window.probed || document.readyState !== "complete") return;
	window.probed = data.id;
	window.reply = ports[0];
	const text = "(async (port) => port.postMessage(await (async () => (" + data.probe + "))().catch(String)))(reply)";
	document.head.append(Object.assign(document.createElement("script"), {text}));
}); const $ = (selector) => document.querySelector(selector)</script>`

// A Card is the one with a title in a tab. In the methods that take a selector,
// one that begins with "frame " is looked for in the card's HTML, which must include [Probe].
type Card struct {
	T     testing.TB
	Tab   *servertest.Tab
	Title string
}

// Root is JavaScript for the card's shadow root.
func (c Card) Root() string {
	return fmt.Sprintf(`[...document.querySelectorAll(".buddy-card")].map((card) => card.shadowRoot)
		.find((root) => root.querySelector("h2").textContent === %q)`, c.Title)
}

// Part is JavaScript for an element of the card's own.
func (c Card) Part(selector string) string {
	return fmt.Sprintf("%s?.querySelector(%q)", c.Root(), selector)
}

// Inside is JavaScript for the value that an expression has in the card's frame, where $
// finds an element. It asks until the frame answers, and each frame evaluates it once.
func (c Card) Inside(expression string) string {
	return fmt.Sprintf(`(await new Promise((resolve) => {
		const id = Math.random(), timer = setInterval(ask, 100);
		function ask() {
			const {port1, port2} = new MessageChannel();
			port1.onmessage = ({data}) => (clearInterval(timer), resolve(data));
			%s?.contentWindow[0]?.postMessage({id, probe: %q}, "*", [port2]);
		}
		ask();
	}))`, c.Part("iframe"), expression)
}

// Await returns once the card has a status.
func (c Card) Await(status string) {
	c.Tab.Wait(fmt.Sprintf("%s?.host.dataset.status === %q", c.Root(), status))
}

// Says returns once a part of the card has some text.
func (c Card) Says(selector, text string) {
	c.Tab.Wait(fmt.Sprintf("%s?.textContent.includes(%q)", c.Part(selector), text))
}

// Holds returns once an expression is true in the card's frame.
func (c Card) Holds(condition string) { c.Tab.Wait(c.Inside(condition) + " === true") }

// Hover puts the mouse on the middle of an element, and returns where that is.
// It insists, since Chromium takes a moment to learn where a new frame lies.
func (c Card) Hover(selector string) (x, y float64) {
	const middle = `((e) => e && (e.scrollIntoView({block: "nearest"}), ((b) => [b.x + b.width / 2, b.y + b.height / 2])(e.getBoundingClientRect())))`
	place, hovered := middle+"("+c.Part(selector)+")", c.Part(selector)+`?.matches(":hover")`
	if inner, ok := strings.CutPrefix(selector, "frame "); ok {
		element := "$(" + strconv.Quote(inner) + ")"
		// A sandboxed frame cannot scroll the page around it.
		place = fmt.Sprintf(`(([x = 0, y = 0], frame) => (frame.scrollIntoView({block: "nearest"}), ((b) => [b.x + x, b.y + y])(frame.getBoundingClientRect())))(%s ?? [], %s)`,
			c.Inside(middle+"("+element+")"), c.Part("iframe"))
		hovered = c.Inside(element + `.matches(":hover")`)
	}
	locate := func() [2]float64 { return servertest.Eval[[2]float64](c.Tab, "("+place+") ?? [0, 0]") }
	servertest.Until(c.T, "the mouse is on "+selector, func() bool {
		at := locate()
		x, y = at[0], at[1]
		c.Tab.Do(chromedp.MouseEvent("mouseMoved", x, y))
		return servertest.Eval[bool](c.Tab, hovered+" === true") && locate() == at
	})
	return x, y
}

// Click clicks an element.
func (c Card) Click(selector string, options ...chromedp.MouseOption) {
	x, y := c.Hover(selector)
	c.Tab.Do(chromedp.MouseClickXY(x, y, options...))
}

// Type clicks a field and types into it.
func (c Card) Type(selector, keys string) {
	c.Click(selector)
	if strings.HasPrefix(selector, "frame ") {
		c.Holds("document.hasFocus()")
	}
	c.Tab.Do(chromedp.KeyEvent(keys))
}
