package cards

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards/cardstest"
	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/golden/testdata/chrometest"
)

// An ear is a port of the test's own, which counts the connections and packets that reach it.
type ear struct {
	tcp, udp string
	heard    atomic.Int32
}

func (s *site) listen() *ear {
	tcp, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	udp, err := net.ListenPacket("udp", "127.0.0.1:0")
	s.must(err)
	s.Cleanup(func() { tcp.Close(); udp.Close() })
	e := &ear{tcp: tcp.Addr().String(), udp: udp.LocalAddr().String()}
	go func() {
		for conn, err := tcp.Accept(); err == nil; conn, err = tcp.Accept() {
			e.heard.Add(1)
			conn.Close()
		}
	}()
	go func() {
		for {
			if _, _, err := udp.ReadFrom(make([]byte, 1500)); err != nil {
				return
			}
			e.heard.Add(1)
		}
	}()
	return e
}

func (e *ear) aim(script string) string {
	return strings.NewReplacer("URL", `"http://`+e.tcp+`/"`, "STUN", `"stun:`+e.udp+`"`).Replace(script)
}

const add = `const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));`

// routesOut each reach an ear from a frame with no policy, as the test first shows.
var routesOut = map[string]string{
	"fetch":      `fetch(URL, {mode: "no-cors"}).catch(() => {})`,
	"beacon":     `navigator.sendBeacon(URL)`,
	"socket":     `new WebSocket(URL)`,
	"image":      `add("img", {src: URL})`,
	"script":     `add("script", {src: URL})`,
	"stylesheet": `add("link", {rel: "stylesheet", href: URL})`,
	"prefetch":   `add("link", {rel: "prefetch", href: URL})`,
	"preconnect": `add("link", {rel: "preconnect", href: URL})`,
	"frame":      `add("iframe", {src: URL})`,
	"form":       `add("form", {action: URL}).submit()`,
	"navigation": `location = URL`,
	"refresh":    `add("meta", {httpEquiv: "refresh", content: "0;url=" + URL})`,
	"WebRTC":     `const peer = window.peer = new RTCPeerConnection({iceServers: [{urls: STUN}]}); peer.createDataChannel(""); peer.setLocalDescription()`,
}

func TestACardCannotReachTheNetwork(t *testing.T) {
	s := start(t)
	s.tab = servertest.NewTab(t, chrometest.Shared(s))
	s.signIn(s.beside(chrometest.Shared(s).Context())) // a private window never preconnects
	ears := map[string]*ear{}
	var stay strings.Builder
	for name, script := range routesOut {
		ears[name] = s.listen()
		html := "<script>{" + add + ears[name].aim(script) + "}</script>"
		if name != "navigation" && name != "refresh" {
			stay.WriteString(html)
			continue
		}
		_, c := s.show(name, object{"html": html})
		c.Says(".problem", "tried to leave")
		s.tab.Check("!" + c.Part("iframe"))
	}
	// These would need a gesture in any page, so they get one.
	ears["popup"] = s.listen()
	a, c := s.show("Stay", object{"html": "<button>Go</button>" + stay.String() + ears["popup"].aim(
		`<script>$("button").onclick = () => { window.tried = true; open(URL); top.location = URL }</script>`)})
	c.Click("frame button")
	c.Holds("window.tried")
	c.Click(handBack)
	a.result().has("answer.action", `"done"`)

	// By the time the same scripts have got out of a bare frame, the cards' would have.
	bare := s.beside(s.tab.Context)
	bare.Open(servertest.Start(t, nil).Page("<body>"))
	controls := map[string]*ear{}
	for name, script := range routesOut {
		controls[name] = s.listen()
		bare.Run(fmt.Sprintf(`document.body.append(Object.assign(document.createElement("iframe"), {srcdoc: %q}))`,
			"<body><script>"+add+controls[name].aim(script)+"</script>"))
	}
	for name, e := range controls {
		servertest.Until(t, name+" gets out of a bare frame", func() bool { return e.heard.Load() > 0 })
	}
	for name, e := range ears {
		if e.heard.Load() > 0 {
			t.Errorf("a card reached the network by %s", name)
		}
	}
}

// withoutAllowlist signs in through a proxy that makes Chromium a browser that does not know the header.
func (s *site) withoutAllowlist() {
	target, err := url.Parse(s.url)
	s.must(err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.ModifyResponse = func(r *http.Response) error {
		r.Header.Del("Connection-Allowlist")
		return nil
	}
	s.tab = servertest.NewTab(s, chrometest.Shared(s))
	s.signIn(s.beside(chrometest.Shared(s).Context())) // a private window never preconnects
	s.tab.Open(servertest.Start(s, proxy).URL + "/?token=" + token)
}

func TestWithoutTheAllowlistACardsScriptsStayOffUntilTheUserTrustsIt(t *testing.T) {
	s := start(t)
	s.withoutAllowlist()
	ears := map[string]*ear{}
	var html strings.Builder
	for name, markup := range map[string]string{
		"WebRTC":     "<script>{" + routesOut["WebRTC"] + "}</script>",
		"handler":    `<img src=data:, onerror='` + routesOut["WebRTC"] + `'>`,
		"srcdoc":     `<iframe srcdoc='<script>` + routesOut["WebRTC"] + `</script>'></iframe>`,
		"preconnect": `<link rel=preconnect href=URL>`,
	} {
		ears[name] = s.listen()
		html.WriteString(ears[name].aim(markup))
	}
	_, leaky := s.show("Leaky", object{"html": html.String()})
	leaky.Hover(".held button")

	static := s.listen()
	a := s.ask("plain", object{"title": "Plain", "html": static.aim(`<meta http-equiv=refresh content='0;url=URL'>
		<body style="margin: 0; padding: 0"><a href=URL style="position: fixed; inset: 0">Link</a>
		<textarea data-visual-field=draft><link></textarea><iframe src=URL></iframe><img src=URL><object data=URL></object>`)})
	plain := cardstest.Card{T: s, Tab: s.tab, Title: "Plain"}
	plain.Await("open")
	s.tab.Wait(plain.Part("iframe") + `?.offsetHeight < 320`) // it has been drawn and measured
	at := servertest.Eval[struct{ X, Y float64 }](s.tab, plain.Part("iframe")+".getBoundingClientRect().toJSON()")
	s.tab.Do(chromedp.MouseClickXY(at.X+50, at.Y+50))
	s.tab.Check(plain.Part(".held") + ".hidden")
	plain.Click(handBack)
	a.result().has("answer.payload.fields", `{"draft":"<link>"}`)

	for name, e := range ears {
		if e.heard.Load() > 0 {
			t.Errorf("a card reached the network by %s", name)
		}
	}
	// That the routes are then open shows that the ears work, and that the user is told the truth.
	leaky.Click(".held button")
	for name, e := range ears {
		servertest.Until(t, name+" gets out of a trusted card", func() bool { return e.heard.Load() > 0 })
	}
	leaky.Holds(`await fetch("/healthz", {mode: "no-cors"}).catch(({name}) => name) === "TypeError"`)
	if static.heard.Load() > 0 {
		t.Error("a card without scripts reached the network")
	}
}

func TestCardsNeedTheDashboardsKey(t *testing.T) {
	s := start(t)
	s.show("Secret", object{"html": "<p>"})
	s.tab.Check(`location.hash === "" && (await fetch("/cards/card.json?session=s&call=Secret")).status === 401`)
}

func TestACardCannotReachThePageOrItsCookie(t *testing.T) {
	s := start(t)
	_, c := s.show("Nosy", object{"html": "<p>"})
	for _, expression := range []string{"top.document", "parent.document", "top.location.href", "document.cookie", "localStorage"} {
		c.Holds(`await (async () => ` + expression + `)().catch(({name}) => name) === "SecurityError"`)
	}
	c.Holds(`await fetch("` + s.url + `/state.json", {credentials: "include", mode: "no-cors"}).catch(({name}) => name) === "TypeError"`)
}

func TestACardCannotAnswerByItself(t *testing.T) {
	s := start(t)
	a, eager := s.show("Eager", object{"html": `<button data-visual-action=clicked>Go</button><script>dshVisual.followUp("loaded")</script>`})
	eager.Says(".problem", "tried to answer by itself")
	_, other := s.show("Other", object{"html": "<input>"})

	// Neither a gesture in the page nor one in another card is this card's.
	const forged = `JSON.stringify({type: "submit", choice: {action: "forged"}})`
	for _, used := range []string{"h2", "frame input"} {
		for _, attempt := range []string{
			`dshVisual.followUp("script")`,
			`$("button").click()`,
			`$("button").focus(), parent.postMessage(` + forged + `, "*")`,
			`Object.defineProperty(navigator, "userActivation", {value: {isActive: true}, configurable: true}),
				parent.postMessage(` + forged + `, {targetOrigin: "*", includeUserActivation: true})`,
		} {
			s.tab.Run(eager.Part(".problem") + `.replaceChildren()`)
			other.Click(used)
			eager.Holds("(" + attempt + ", true)")
			eager.Says(".problem", "tried to answer by itself")
		}
	}
	eager.Click("frame button")
	a.result().has("answer.action", `"clicked"`)
}

func TestKeysMeantForThePageAreNoGestureInACard(t *testing.T) {
	s := start(t)
	_, c := s.show("Grabby", object{"html": `<input onkeydown="dshVisual.followUp('typed')">`})
	s.tab.Run(c.Root() + `.host.before(window.field = document.createElement("input")); field.focus()`)
	c.Holds(`($("input").focus(), !document.hasFocus())`)
	// The test decides when the frame's 500 ms to show a gesture are over.
	s.tab.Run(`const real = setTimeout; window.due = []; window.setTimeout = (then, ms) => ms === 500 ? due.push(then) : real(then, ms)`)
	const expire = `due.length && due.splice(0).every((then) => (then(), true))`
	c.Holds(`(window.focus(), true)`)
	s.tab.Wait(expire + ` && document.activeElement === field`)

	c.Type("frame input", "a")
	c.Says(".actions", "Confirm: typed")
	c.Await("open")
	s.tab.Wait(expire)
	s.tab.Check(`document.activeElement !== field`) // the user may still click into the card
}

func TestWhereTheBrowserCannotVouchForAGestureTheFooterConfirms(t *testing.T) {
	s := start(t)
	a, c := s.show("Elsewhere", object{"html": `<button data-visual-action=yes>Go</button>`, "actions": approve})
	c.Holds("true")
	s.tab.Run("delete " + c.Part("iframe") + ".contentWindow.MessageEvent.prototype.userActivation")
	c.Click("frame button")
	c.Says(".actions", "Confirm: Approve")
	c.Await("open")
	c.Click(".actions .primary")
	a.result().has("answer.action", `"yes"`)
}
