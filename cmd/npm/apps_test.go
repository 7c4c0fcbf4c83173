//go:build unix

package main

import (
	"context"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
	"github.com/buddy-avatar/buddy/motion"
)

var apps = flag.Bool("apps", false, "install the package in fresh Vite and Next.js apps, which takes minutes")

// watcher notes what a page should never do.
const watcher = `window.problems = []
for (const level of ["error", "warn"]) console[level] = (...words) => problems.push(words.join(" "))
addEventListener("error", (e) => problems.push(e.message ?? "a download failed"), true)
addEventListener("unhandledrejection", (e) => problems.push(String(e.reason)))
new PerformanceObserver((list) => problems.push("layout shift of " + list.getEntries()[0].value)).observe({type: "layout-shift", buffered: true})
window.all = () => [...document.querySelectorAll("buddy-avatar")]
window.boxes = () => JSON.stringify([...document.querySelectorAll("buddy-avatar, p")].map((e) => e.getBoundingClientRect()))`

// An app is a folder outside the checkout, with the packed tarball installed.
type app struct {
	*testing.T
	dir string
}

func newApp(t *testing.T, name string) app {
	if !*apps {
		t.Skip("add -apps to install " + name)
	}
	a := app{t, t.TempDir()}
	if err := os.CopyFS(a.dir, os.DirFS("testdata/"+name)); err != nil {
		t.Fatal(err)
	}
	here, _ := os.Getwd()
	a.run("mkdir", "-p", "app")
	a.run("cp", filepath.Join(here, "testdata/page.jsx"), "app")
	tarball := strings.TrimSpace(a.run("npm", "pack", "--silent", here))
	a.run("npm", "install", "--no-audit", "--no-fund", "./"+tarball)
	return a
}

func (a app) command(ctx context.Context, words []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Env = a.dir, append(os.Environ(), "NEXT_TELEMETRY_DISABLED=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) } // with its children
	return cmd
}

func (a app) run(words ...string) string {
	a.Helper()
	out, err := a.command(a.Context(), words).CombinedOutput()
	if err != nil || strings.Contains(strings.ToLower(string(out)), "warning") && strings.Contains(string(out), "buddy-avatar") {
		a.Fatalf("%s: %v\n%s", words, err, out)
	}
	return string(out)
}

// check starts a server, to whose command it adds a port, and uses its page.
func (a app) check(name string, serve ...string) {
	a.Run(name, func(t *testing.T) {
		free, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		port := fmt.Sprint(free.Addr().(*net.TCPAddr).Port)
		free.Close()
		server := a.command(t.Context(), append(serve, "--port", port))
		server.Stderr = t.Output()
		if err := server.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = server.Wait() })
		url := "http://127.0.0.1:" + port
		for deadline := time.Now().Add(5 * time.Minute); ; time.Sleep(200 * time.Millisecond) {
			if response, err := http.Get(url); err == nil {
				response.Body.Close()
				break
			} else if time.Now().After(deadline) {
				t.Fatal(err)
			}
		}
		checkPage(t, url, strings.Contains(serve[0], "next"))
	})
}

func checkPage(t *testing.T, url string, rendersOnServer bool) {
	tab := servertest.NewTab(t, chrometest.Start(t))
	if _, err := chromedp.Call(tab.Context, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: watcher}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(servertest.Eval[string](tab, "JSON.stringify({problems, shown: window.shown, showing: all().map(a => [a.showing, a.duration])})"))
		}
	})
	tab.Open(url)
	tab.Wait("window.shown && window.rendered && all().every(a => a.showing && a.duration > 1000)")
	tab.Run("setState('speaking')")
	tab.Wait("all()[0].showing === 'speaking' && all()[1].shadowRoot.querySelector('.strip')")
	tab.Check("all().map(a => a.offsetHeight).join() === '160,24,100'")
	var want strings.Builder
	if err := (picture.Spec{Act: motion.Done, Seed: "agent-7"}).Encode(t.Context(), &want, picture.SVG); err != nil {
		t.Fatal(err)
	}
	if servertest.Eval[string](tab, "rendered") != want.String() {
		t.Error("renderSVG in the browser differs from Go")
	}
	if problems := servertest.Eval[[]string](tab, "problems"); len(problems) > 0 {
		t.Errorf("on the page: %q", problems)
	}
	if !rendersOnServer {
		return
	}
	if servertest.Eval[string](tab, "await (await fetch('/picture')).text()") != want.String() {
		t.Error("renderSVG on the server differs from Go")
	}
	boxes := servertest.Eval[string](tab, "boxes()")
	setScripts := func(on bool) {
		if _, err := chromedp.Call(tab.Context, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !on}); err != nil {
			t.Fatal(err)
		}
	}
	setScripts(false)
	tab.Open(url)
	setScripts(true)
	tab.Run(watcher)
	tab.Check("!customElements.get('buddy-avatar') && all().every(a => a.shadowRoot.querySelector('svg path'))")
	if bare := servertest.Eval[string](tab, "boxes()"); bare != boxes {
		t.Errorf("before any script the boxes are\n%s, and then\n%s", bare, boxes)
	}
}

func TestAViteApp(t *testing.T) {
	const vite = "node_modules/.bin/vite"
	a := newApp(t, "vite")
	a.check("development", vite, "--host", "127.0.0.1")
	a.run(vite, "build")
	a.check("build", vite, "preview", "--host", "127.0.0.1")
}

func TestANextApp(t *testing.T) {
	const next = "node_modules/.bin/next"
	a := newApp(t, "next")
	a.check("development", next, "dev", "--hostname", "127.0.0.1")
	a.run(next, "build")
	a.check("build", next, "start", "--hostname", "127.0.0.1")
}
