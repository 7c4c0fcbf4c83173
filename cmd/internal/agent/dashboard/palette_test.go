package dashboard_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
)

// startPalette opens the palette by keyboard, on another program's page.
func startPalette(t *testing.T) *rig {
	r := start(t)
	r.send(thinking("a"))
	r.Open(r.guestPage(follower + `<button id="anchor">Colour</button>`))
	r.Run(`const { openPalette } = await import("` + prefix + `/ui/palette.js");
		window.unload = new AbortController();
		anchor.onclick = () => openPalette({project: "demo", name: "Demo", anchor, signal: unload.signal});
		window.live = (await import("` + prefix + `/ui/live.js")).watch(() => {})`)
	r.Wait(`live.colors && ink(a) === ` + ember)
	r.press(kb.Tab, kb.Enter)
	r.Wait(`palette(":focus")?.title === "blue"`)
	return r
}

func (r *rig) awaitStored(path, text string) {
	r.t.Helper()
	servertest.Until(r.t, text+" in "+path, func() bool { return strings.Contains(r.ask(http.MethodGet, path, ""), text) })
}

func TestThePaletteWorksByKeyboard(t *testing.T) {
	r := startPalette(t)
	r.press(kb.ArrowDown, kb.ArrowRight, kb.ArrowUp)
	r.Check(`palette(".inks").children.length === 16 && !palette("[aria-pressed=true]") && !live.ink("demo").stored`)
	r.press(kb.Enter)
	r.Wait(`palette("[aria-pressed=true]")?.title === "purple" && ink(a) === ` + purple)

	r.press(kb.Tab, "FF0", kb.Enter)
	r.Wait(`ink(a) === "#9c9c00" && palette("form input").value === "#ffff00"`) // darkened by the server, for contrast
	r.press("zz", kb.Enter)
	r.Wait(`palette("[role=alert]").textContent.startsWith("Not saved: “#ffff00zz” is not a colour.") && ink(a) === "#9c9c00"`)

	r.press(kb.Tab, kb.Tab, kb.Enter, kb.Tab, " ")
	r.Wait(`ink(a) === ` + ember)
	r.awaitStored("/colors.json", `"projects":{}`)
	r.awaitStored("/settings.json", `"autoColorNewFolders":true`)

	r.press(kb.Tab)
	r.Check(`palette(".inks :focus")`)
	r.press(kb.Escape)
	r.Wait(`!$(".buddy-palette") && document.activeElement === anchor`)
	r.press(kb.Enter)
	r.Wait(`palette("[role=switch]")?.checked`)
	r.Run(`unload.abort()`)
	r.Check(`!$(".buddy-palette")`)
}

// holdSaves makes each save wait for a word on whether it is to fail.
func (r *rig) holdSaves() chan<- bool {
	fails := make(chan bool)
	r.t.Cleanup(func() { close(fails) })
	r.intercept.Store(new(func(request *http.Request) bool { return request.Method == http.MethodPost && <-fails }))
	return fails
}

func TestAFailedSaveIsUndoneAndReportedEvenAfterClosing(t *testing.T) {
	r := startPalette(t)
	fails := r.holdSaves()
	r.click(`palette("[title=purple]")`)
	r.Wait(`ink(a) === ` + purple)
	r.press(kb.Escape)
	fails <- true
	r.Wait(`palette("[role=alert]")?.textContent.startsWith("Not saved") && ink(a) === ` + ember)
	r.Check(`!palette("[aria-pressed=true]")`)
}

func TestALateAnswerNeverUndoesANewerPick(t *testing.T) {
	r := startPalette(t)
	fails := r.holdSaves()
	r.click(`palette("[title=blue]")`)
	r.click(`palette("[title=purple]")`)
	fails <- false
	r.Wait(`live.colors.inks.demo?.exact === "#1084fe"`)
	r.Check(`ink(a) === ` + purple)
	fails <- false
	r.Wait(`live.colors.inks.demo.exact === ` + purple)

	// Once saved, a pick gives way to one made elsewhere.
	r.ask(http.MethodPost, "/colors.json", `{"project": "demo", "color": "blue"}`)
	r.Wait(`ink(a) === "#1084fe"`)
}
