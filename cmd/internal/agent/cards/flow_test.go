package cards

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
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
