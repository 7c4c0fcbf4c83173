//go:build unix

package dsh_test

import "strings"

func vitalsCard(w *world) {
	alpha := w.workspace("alpha")
	s := w.begin(alpha, "Checkup")
	p := w.open()
	p.expand(alpha)
	p.choose(s)
	s.Call("buddy_vitals", `{"scope": ["gpu"]}`, `{"scope": "disk"}`, `{}`)
	s.Say("Here is how it is doing.")
	p.shows(s, "done")

	results := s.Results()
	if len(results) != 3 || !strings.Contains(results[0], "want one of all, cpu") || !strings.HasPrefix(results[1], "Disk ") ||
		!strings.HasPrefix(results[2], "Score ") || !strings.Contains(results[2], "PID ") {
		w.Fatalf("the model was told %q", results)
	}
	const drawn = `inCard(0, "li").length === 1 && inCard(1, "img").filter((ring) => ring.naturalWidth).length === 4 && inCard(1, "buddy-avatar")[0].showing`
	p.wait(drawn)
	p.check(`/buddy_vitals · .*unknown scope/.test(document.body.innerText)`)

	for theme, background := range map[string]string{"light": "rgb(255, 255, 255)", "dark": "rgb(20, 22, 26)"} {
		p.setTheme(theme)
		p.wait(`getComputedStyle(inCard(1, "section")[0]).backgroundColor === %q`, background)
		p.saveScreenshot(theme)
	}

	// A card that never learns that it is on screen shows what was saved with the call.
	p.inject(`Object.defineProperty(window, "IntersectionObserver", {value: class { observe() {} unobserve() {} disconnect() {} }})`)
	p.reload()
	p.expand(alpha)
	p.choose(s)
	p.wait(`inCard(1, "li").length === 4`)
	p.check(`%q.includes(inCard(1, ".badge b")[0].textContent + " of 100")`, results[2])
}
