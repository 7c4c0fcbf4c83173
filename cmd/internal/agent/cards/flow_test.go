package cards

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
)

func TestAnEditedGraphComesBackExactly(t *testing.T) {
	s := start(t)
	a, c := s.show("Plan", object{"actions": approve, "flow": json.RawMessage(`{
		"nodes": [{"id": "a", "label": "<b>A</b>", "x": 20, "y": 100.4}, {"id": "b", "x": 250, "y": 100},
			{"id": "n5", "label": "Doomed", "x": 250, "y": 240}, {"id": "d", "label": "", "x": 480, "y": 100}],
		"edges": [{"from": "a", "to": "b", "label": "then"}, {"from": "b", "to": "n5"}, {"from": "b", "to": "d", "label": "cut"}]}`)})
	node := func(id string) string { return "[data-id=" + id + "]" }
	rename := func(id, keys string) {
		c.Click(node(id))
		c.Click(node(id), chromedp.ClickCount(2))
		s.tab.Wait(c.Part("input:focus"))
		s.tab.Do(chromedp.KeyEvent(keys + kb.Enter))
	}
	connect := func(from, to string) {
		c.Click("[name=connect]")
		c.Click(node(from))
		c.Click(node(to))
	}
	c.Says(node("a"), "<b>A</b>")
	c.Click(node("n5"))
	s.tab.Do(chromedp.KeyEvent(kb.Delete))
	c.Click(".edge:last-child text")
	c.Click("[name=delete]")
	rename("b", "Built")
	rename("a", kb.Backspace)
	s.tab.Do(chromedp.KeyEvent(kb.ArrowDown + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft))

	x, y := c.Hover(node("b"))
	s.tab.Run("window.before = " + c.Part(".edge path") + `.getAttribute("d")`)
	s.tab.Do(chromedp.MouseEvent(chromedp.MousePressed, x, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent("mouseMoved", x+30, y+50, chromedp.ButtonLeft),
		chromedp.MouseEvent(chromedp.MouseReleased, x+30, y+50, chromedp.ButtonLeft, chromedp.ClickCount(1)))
	s.tab.Check("before !== " + c.Part(".edge path") + `.getAttribute("d")`)

	s.tab.Open(s.url)
	c.Click("[name=add]")
	s.tab.Do(chromedp.KeyEvent(kb.Escape))
	connect("b", "n6")
	connect("a", "b")
	connect("d", "d")
	c.Click("[value=yes]")
	a.result().has("answer.action", `"yes"`, "answer.payload.flow",
		`{"nodes":[{"id":"a","label":"<b>A</b>","x":0,"y":108},{"id":"b","label":"Built","x":280,"y":150},`+
			`{"id":"d","label":"","x":480,"y":100},{"id":"n6","label":"New step","x":16,"y":16}],`+
			`"edges":[{"from":"a","to":"b","label":"then"},{"from":"b","to":"n6"}]}`)
	c.Await("answered")
	s.tab.Check(c.Part(".canvas") + ".inert")
}

var chain = json.RawMessage(`{"nodes": [{"id": "a", "x": 20, "y": 200}, {"id": "b", "x": 250, "y": 200}, {"id": "c", "x": 480, "y": 200}],
	"edges": [{"from": "a", "to": "b", "label": "then"}, {"from": "b", "to": "c", "label": "last"}]}`)

func TestTabbingToDeleteKeepsTheSelection(t *testing.T) {
	s := start(t)
	a, c := s.show("Plan", object{"flow": chain})
	c.Click("[data-id=a]")
	s.tab.Do(chromedp.KeyEvent(kb.Tab + kb.Tab))
	for range 3 {
		if !servertest.Eval[bool](s.tab, "!!"+c.Part("[name=delete]:focus")) {
			s.tab.Do(chromedp.KeyEvent(kb.Tab, chromedp.KeyModifiers(chromedp.ModifierShift)))
		}
	}
	s.tab.Do(chromedp.KeyEvent(kb.Enter))
	c.Click(handBack)
	a.result().has("answer.payload.flow.nodes.#.id", `["a","b"]`)
}

func TestTypingAfterAddNamesTheNode(t *testing.T) {
	s := start(t)
	a, c := s.show("Plan", object{"flow": chain})
	c.Click("[name=add]")
	s.tab.Do(chromedp.KeyEvent("Shipp" + kb.Backspace))
	c.Click(handBack)
	a.result().has("answer.payload.flow.nodes.3.label", `"Ship"`)
}

func TestArrowsAreLabelledAndEditsUndone(t *testing.T) {
	s := start(t)
	a, c := s.show("Plan", object{"flow": chain})
	c.Click(".edge text")
	s.tab.Do(chromedp.KeyEvent(kb.F2 + "if green" + kb.Enter + kb.Tab + kb.F2 + kb.Backspace + kb.Enter))
	c.Click("[data-id=b]")
	s.tab.Do(chromedp.KeyEvent(kb.ArrowUp + kb.ArrowUp + kb.Delete))
	undo := chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl))
	s.tab.Do(undo, undo) // both nudges go together
	c.Click("[name=undo]")
	c.Says(".edge:last-child", "last")
	c.Click("[name=redo]")
	c.Click(handBack)
	a.result().has("answer.payload.flow.nodes.#.y", `[200,200,200]`,
		"answer.payload.flow.edges", `[{"from":"a","to":"b","label":"if green"},{"from":"b","to":"c"}]`)
}

func TestALabelLeavesAShortArrowInSight(t *testing.T) {
	s := start(t)
	_, c := s.show("Plan", object{"flow": json.RawMessage(`{"nodes": [{"id": "a", "x": 20, "y": 90}, {"id": "b", "x": 190, "y": 90}],
		"edges": [{"from": "a", "to": "b", "label": "if the tests pass"}]}`)})
	s.tab.Check(c.Part(".edge text") + ".getBoundingClientRect().bottom <= " + c.Part(".node") + ".getBoundingClientRect().top")
}

func TestNodesAreLaidOutInViewAndApart(t *testing.T) {
	s := start(t)
	a, _ := s.show("Loose", object{"flow": object{"nodes": []object{{"id": "a"}}}})
	// Seeded graphs of every size, with cycles and some positions given, on canvases from a phone's up.
	s.tab.Run(fmt.Sprintf(`
		const {layOut, NODE} = await import("/card/layout.js");
		let seed = 1;
		const below = (n) => (seed = seed * 48271 %% 2147483647) %% n;
		for (let count = 1; count <= %d; count++) {
			const width = 280 + below(700), ids = Array.from({length: count}, (_, i) => "n" + i);
			const given = ids.map((id, i) => i === 2 && count %% 2 ? {id, x: below(150), y: below(200)} : {id});
			const edges = ids.slice(below(count)).map(() => ({from: ids[below(count)], to: ids[below(count)]}));
			const nodes = layOut(given, edges, width, 336), fail = (why) => { throw new Error(count + " nodes at " + width + ": " + why); };
			for (const [i, a] of nodes.entries()) {
				if (a.id !== ids[i] || given[i].x !== undefined && (a.x !== given[i].x || a.y !== given[i].y)) fail(a.id + " was changed");
				if (!Number.isInteger(a.x + a.y) || a.x < 0 || a.y < 0 || a.x + NODE.width > width) fail(a.id + " is outside");
				if (count <= 4 && a.y + NODE.height > 336) fail(a.id + " is below the fold");
				if (nodes.some((b) => a !== b && Math.abs(a.x - b.x) < NODE.width && Math.abs(a.y - b.y) < NODE.height)) fail(a.id + " overlaps");
			}
		}`, maxNodes))
	a.cancel()
}
