package widget_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/buddy-avatar/buddy/cmd/internal/server/servertest"
	"github.com/buddy-avatar/buddy/golden/testdata/testenv"
)

// library returns a file of an npm package as a JavaScript string.
func library(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile("../../../.ci/node_modules/" + path)
	if err != nil {
		testenv.Missing(t, err)
	}
	quoted, _ := json.Marshal(string(text))
	return string(quoted)
}

// exercise drives a page that has defined show(state, paused). Frameworks set
// attributes until the element is defined and properties after, so it tries both.
func exercise(tab *servertest.Tab) {
	tab.Run("show('waiting', false)")
	tab.Wait("all().length")
	tab.Run("window.a = all()[0]; await import('/widget.js')")
	tab.Wait("a.showing === 'waiting' && running(a).length")
	tab.Check("a.offsetWidth === 24 && ink(a) === '#ff6700'")
	tab.Run("show('thinking', true)")
	tab.Wait("a.showing === 'thinking' && !running(a).length")
	tab.Run("show(undefined, false)")
	tab.Wait("a.showing === 'idle' && running(a).length && all()[0] === a")
}

const app = `<div id="app"></div>`

func TestReactDrivesIt(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.start(t)
		tab.Open(site.Page("<script>" + probe + "</script>" + app))
		tab.Run("window.modules = {}")
		for _, module := range [][2]string{
			{"scheduler", "scheduler/cjs/scheduler"}, {"react", "react/cjs/react"},
			{"react-dom", "react-dom/cjs/react-dom"}, {"client", "react-dom/cjs/react-dom-client"},
		} {
			tab.Run(`new Function("exports", "require", ` + library(t, module[1]+".production.js") + `)(modules["` + module[0] + `"] = {}, name => modules[name])`)
		}
		tab.Run(`const root = modules.client.createRoot(app)
		window.show = (state, paused) => root.render(modules.react.createElement("buddy-avatar", {state, paused, size: 24, project: "demo"}))`)
		exercise(tab)
	})
}

func TestVueDrivesIt(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.start(t)
		tab.Open(site.Page("<script>" + probe + "</script>" + app))
		tab.Run(`(0, eval)(` + library(t, "vue/dist/vue.global.prod.js") + `)
		const agent = Vue.reactive({})
		const page = Vue.createApp({setup: () => ({agent}), template: '<buddy-avatar :state="agent.state" :paused="agent.paused" :size="24" project="demo" />'})
		page.config.compilerOptions.isCustomElement = tag => tag === "buddy-avatar"
		page.mount("#app")
		window.show = (state, paused) => Object.assign(agent, {state, paused})`)
		exercise(tab)
	})
}

func TestPropertiesSetBeforeTheScriptRanAreKept(t *testing.T) {
	onBoth(t, func(t *testing.T, s source) {
		tab, site := s.start(t)
		tab.Open(site.Page("<script>" + probe + `</script><buddy-avatar id="a"></buddy-avatar>`))
		tab.Run("a.state = 'waiting'; a.size = 16; await import('/widget.js')")
		tab.Wait("a.showing === 'waiting' && a.offsetWidth === 16")
		tab.Run("a.state = 'thinking'")
		tab.Wait("a.showing === 'thinking'")
	})
}
