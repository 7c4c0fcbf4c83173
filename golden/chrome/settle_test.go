package chrome_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/golden/chrome"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

const (
	redSVG    = `<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10"><rect width="10" height="10" fill="red"/>`
	movingSVG = redSVG + `<style>rect{animation:a 9s infinite}@keyframes a{from{fill:blue}}</style></svg>`
)

// A site serves pages to a still browser. In a page, OTHER is the address of another site.
type site struct {
	*httptest.Server
	browser *chrome.Browser
	pages   sync.Map
}

func newSite(t *testing.T) *site {
	path, err := chrome.Find()
	if err != nil {
		testenv.Missing(t, err)
	}
	s := &site{}
	if s.browser, err = chrome.Start(context.WithoutCancel(t.Context()), chrome.Options{Path: path, Timeout: 2 * time.Minute, Still: true}); err != nil {
		t.Fatal(err)
	}
	s.Server = httptest.NewServer(s)
	t.Cleanup(func() { s.browser.Close(); s.Close() })
	return s
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case "/red.svg", "/moving.svg":
		<-time.After(200 * time.Millisecond) // a slow server is the subject
		w.Header().Set("Content-Type", "image/svg+xml")
		fmt.Fprint(w, map[string]string{"/red.svg": redSVG + "</svg>", "/moving.svg": movingSVG}[r.URL.Path])
	case "/red.gif":
		frame := func(c color.Color) *image.Paletted {
			return image.NewPaletted(image.Rect(0, 0, 10, 10), color.Palette{c, c})
		}
		_ = gif.EncodeAll(w, &gif.GIF{Image: []*image.Paletted{frame(color.RGBA{R: 255, A: 255}), frame(color.Black)}, Delay: []int{2, 6000}})
	case "/events":
		w.Header().Set("Content-Type", "text/event-stream")
		w.(http.Flusher).Flush()
		<-r.Context().Done()
	default:
		if content, ok := s.pages.Load(r.URL.Path); ok {
			http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content.(string)))
		} else {
			http.NotFound(w, r)
		}
	}
}

// add serves a page in which an <i> is a red square of 100 pixels.
func (s *site) add(path, body string) {
	s.pages.Store(path, `<!doctype html><style>body{margin:0} i,img,iframe,svg,video{display:block;width:10px;height:10px;border:0} i{background:red}
		hr{margin:0;border:0;height:6000px}</style><body>`+strings.ReplaceAll(body, "OTHER", strings.Replace(s.URL, "127.0.0.1", "localhost", 1)))
}

func (s *site) capture(t *testing.T, body string, shot chrome.Shot) (data []byte, warnings string) {
	t.Helper()
	s.add("/", body)
	shot.Width, shot.Height = 200, cmp.Or(shot.Height, 100)
	shot.Warn = func(message string) { warnings += message }
	data, err := s.browser.Capture(s.URL, shot)
	if err != nil {
		t.Fatal(err)
	}
	return data, warnings
}

func redPixels(t *testing.T, data []byte) (red, all int) {
	t.Helper()
	m, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	size := m.Bounds().Size()
	for i := range size.X * size.Y {
		if r, g, b, _ := m.At(i%size.X, i/size.X).RGBA(); r > 0xf800 && g < 0x800 && b < 0x800 {
			red++
		}
	}
	return red, size.X * size.Y
}

// Each page is a row of cases that end as one red square each, since a tab takes a while to open.
func TestAShotSettles(t *testing.T) {
	s := newSite(t)
	s.add("/entrance", `<style>@keyframes in{from{opacity:0}}</style><i style="animation:in 99s"></i>`)
	s.add("/lazy", `<img loading=lazy src=/red.svg>`)
	const shadow = `<div></div><script>document.currentScript.previousSibling.attachShadow({mode:"closed"}).innerHTML = `
	const square = `<svg><rect width=10 height=10 fill=red `
	for name, c := range map[string]struct {
		shot    chrome.Shot
		squares []string
	}{
		"dialogs": {chrome.Shot{}, []string{`<script>alert(1); confirm(2); prompt(3); setTimeout(alert, 50)</script><i></i>`}},
		"CSS and Web Animations": {chrome.Shot{}, []string{
			`<style>@keyframes in{from{opacity:0}} @keyframes blue{from{background:blue}}</style><i style="animation:in 99s 5s both"></i>`,
			`<i style="animation:blue 9s infinite"></i>`,
			`<i id=a style="opacity:0;transition:99s"></i><script>setTimeout(() => a.style.opacity = 1, 300)</script>`,
			`<i id=b style="opacity:0"></i><script>b.animate({}, 1e5).onfinish = () => b.animate({opacity: 1}, {duration: 1e5, fill: "both"})</script>`,
			shadow + `"<style>@keyframes in{from{opacity:0}}</style><div style='width:10px;height:10px;background:red;animation:in 99s'>"</script>`,
			`<iframe src=/entrance></iframe>`, `<iframe src=OTHER/entrance></iframe>`, `<iframe sandbox src=/entrance></iframe>`,
		}},
		"SMIL and image files": {chrome.Shot{}, []string{
			square + `opacity=0><animate attributeName=opacity to=1 dur=99s fill=freeze /></rect></svg>`,
			square + `transform="scale(0)"><animateTransform attributeName=transform type=scale values="0;1" dur=99s fill=freeze /></rect></svg>`,
			square + `><animate attributeName=fill values="blue;green" dur=1s repeatCount=indefinite /></rect></svg>`,
			`<img src=/red.gif>`, `<i style="background:url(/red.gif)"></i>`, `<img src=/moving.svg>`,
			`<img src="data:image/svg+xml;base64,` + base64.StdEncoding.EncodeToString([]byte(movingSVG)) + `">`,
			`<i style="background:url('data:image/svg+xml,` + url.PathEscape(movingSVG) + `')"></i>`,
		}},
		"scripts": {chrome.Shot{}, []string{
			`<img id=a><script>setTimeout(async () => { await (await fetch("/red.svg?1")).text(); setTimeout(() => a.src = "/red.svg?2", 100) }, 100)</script>`,
			`<i id=b></i><script>setTimeout(() => b.remove(), 1500); fetch("/events"); new EventSource("/events")</script>`,
			`<script>for (const end = Date.now() + 20; new Date() < end;); new Worker(URL.createObjectURL(new Blob([""])))</script><i></i>`,
		}},
		"a wait":     {chrome.Shot{Wait: 1600 * time.Millisecond}, []string{`<i id=a style="opacity:0"></i><script>setTimeout(() => a.style.opacity = 1, 1500)</script>`}},
		"a redirect": {chrome.Shot{}, []string{`<script>setTimeout(() => location = "/entrance", 100)</script>`}},
		"lazy content": {chrome.Shot{Full: true, Height: 3000}, []string{
			`<hr><img loading=lazy src=/red.svg>`, `<iframe loading=lazy src=/lazy></iframe>`, `<iframe src=OTHER/entrance></iframe>`,
			`<i id=a style="background:none"></i><script>new IntersectionObserver(([e]) => a.style.background = e.isIntersecting ? "url(/red.svg?a)" : "none").observe(a)</script>`,
			`<img id=b><script>onscroll = () => { if (b.getBoundingClientRect().top < innerHeight) b.src = "/red.svg?b" }</script>`,
			`<div style="content-visibility:auto"><i></i></div>`,
			shadow + `"<img loading=lazy src=/red.svg?c style=display:block>"</script><hr>`,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			data, warnings := s.capture(t, strings.Join(c.squares, ""), c.shot)
			if red, _ := redPixels(t, data); red != 100*len(c.squares) || warnings != "" {
				t.Errorf("%d red pixels for %d squares; warnings: %s", red, len(c.squares), warnings)
			}
		})
	}

	t.Run("a video", func(t *testing.T) {
		video, err := exec.Command(testenv.Need(t, "ffmpeg"), strings.Fields("-f lavfi -i color=red:16x16:r=50:d=2,negate=enable=n -c:v libvpx -f webm -")...).Output()
		if err != nil {
			t.Fatal(err)
		}
		s.pages.Store("/red.webm", string(video))
		data, _ := s.capture(t, `<video src=/red.webm autoplay muted loop poster=/none></video><video src=/red.webm></video>`, chrome.Shot{})
		if red, _ := redPixels(t, data); red != 200 {
			t.Errorf("%d red pixels, want two first frames", red)
		}
	})

	t.Run("the same every time", func(t *testing.T) {
		const restless = `<style>@keyframes turn{to{rotate:1turn}}</style><i style="animation:turn 1.3s linear infinite"></i>
			<marquee>news</marquee><input autofocus style="caret-color:red"><progress></progress><p id=a></p><p id=b></p><script>
			setInterval(() => a.textContent = Math.random(), 30);
			fetch("/red.svg").then(r => r.text()).then(() => { let n = 0; (function draw(t) { b.textContent = [n++, t, performance.now()]; requestAnimationFrame(draw) })() })</script>`
		first, _ := s.capture(t, restless, chrome.Shot{Height: 200})
		if again, _ := s.capture(t, restless, chrome.Shot{Height: 200}); !bytes.Equal(first, again) {
			t.Error("two shots differ")
		}
		if red, _ := redPixels(t, first); red != 100 {
			t.Errorf("%d red pixels, want an upright square and no caret", red)
		}
	})

	t.Run("what is missing is named", func(t *testing.T) {
		_, warnings := s.capture(t, `<img src=/gone.png><main style="height:100px;overflow:auto"><hr></main>`, chrome.Shot{Full: true})
		if !strings.Contains(warnings, `/gone.png" did not load: HTTP status 404`) || !strings.Contains(warnings, "<main> scrolls, and shows 100 of its 6000 px") {
			t.Error(warnings)
		}
	})
}

func TestAllOfAnElementIsCaptured(t *testing.T) {
	s := newSite(t)
	const tall, cover = `<i id=it style="width:50px;height:300px;`, `<div style="height:40px;width:100%;background:blue;`
	for name, body := range map[string]string{
		"under a sticky bar":  cover + `position:sticky;top:0"></div><hr>` + tall + `"></i><hr>`,
		"in two scrollers":    `<div style="height:60px;overflow:auto"><hr><div style="height:80px;width:30px;overflow:hidden"><hr>` + tall + `"></i></div></div>` + cover + `position:relative"></div>`,
		"in an app's column":  `<style>html,body{height:100%;overflow:hidden}body{display:flex;flex-flow:column}</style><main style="flex:1;overflow:auto;background:red"><hr>` + tall + `background:none"></i></main>` + cover + `"></div>`,
		"left of the page":    tall + `position:absolute;left:-9999px;top:-20px"></i>`,
		"a closed drawer":     tall + `position:fixed;right:0;transform:translateX(100%)"></i>`,
		"fixed, and too tall": tall + `position:fixed;top:10px"></i>`,
		"right to left":       `<html dir=rtl>` + tall + `margin-right:900px"></i><hr style="width:2000px">`,
		"lazy at its far end": `<hr><div id=it style="width:50px">` + strings.Repeat(`<img loading=lazy src=/red.svg style="width:50px;height:50px">`, 6) + `</div>`,
	} {
		t.Run(name, func(t *testing.T) {
			data, _ := s.capture(t, body, chrome.Shot{Selector: "#it"})
			if red, all := redPixels(t, data); red != 50*300 || all != red {
				t.Errorf("%d of %d pixels are red, want all of 50x300", red, all)
			}
		})
	}
	s.add("/", `<span id=it style="position:relative;left:-9999px">text cannot be moved</span>`)
	if _, err := s.browser.Capture(s.URL, chrome.Shot{Selector: "#it"}); err == nil || !strings.Contains(err.Error(), "would be cut") {
		t.Errorf("got %v, want to be told of the cut", err)
	}
}
