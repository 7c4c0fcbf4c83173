//go:build unix

package clienttest

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// agreement is how soon buddy must say what the screen does.
const agreement = time.Second

// slowdown is how many processes there are for each processor to run, or 1 on
// a machine with time to spare. A client is that much slower to say anything.
func slowdown() float64 {
	text, _ := os.ReadFile("/proc/loadavg")
	var load float64
	_, _ = fmt.Sscan(string(text), &load) // without it the machine counts as quiet
	return max(1, load/float64(runtime.NumCPU()))
}

// gated is a command that runs until the test opens its gate.
func gated(gate string) string {
	return "touch started; until test -e " + gate + "; do sleep 0.1; done"
}

// phases lists the top-level rows, each followed by its subagents in brackets, the oldest first.
func (m *Machine) phases() string {
	rows := m.Rows()
	slices.SortFunc(rows, func(a, b state.Row) int { return int(a.Order - b.Order) })
	var words []string
	for _, row := range rows {
		if word := string(row.Phase); row.Parent == "" {
			words = append(words, word)
		} else {
			words = append(words, "("+word+")")
		}
	}
	return strings.Join(words, " ")
}

// shows fails the test unless buddy comes to the phases in time.
func (m *Machine) shows(want string) {
	m.Helper()
	for began := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		late := time.Since(began).Seconds() > agreement.Seconds()*slowdown() // before asking, so that a stall of the test's own does not count
		if got := m.phases(); got == want {
			m.Logf("%s after %v", want, time.Since(began).Round(time.Millisecond))
			return
		} else if late {
			m.Fatalf("buddy shows %q, want %q: %+v", got, want, m.Rows())
		}
	}
}

// keeps is shows for phases that must then last, past the time in which a client's
// status could overrule a hook. A new dialog ignores keys for less than that, too.
func (m *Machine) keeps(want string) {
	m.Helper()
	m.shows(want)
	for began := time.Now(); time.Since(began) < agreement*3/2; time.Sleep(50 * time.Millisecond) {
		if got := m.phases(); got != want {
			m.Fatalf("buddy went from %q to %q: %+v", want, got, m.Rows())
		}
	}
}

// awaitReader returns the other end of a named pipe, once a command has opened it.
func (m *Machine) awaitReader(name string) (pipe *os.File) {
	m.Helper()
	m.Until(func() bool {
		pipe, _ = os.OpenFile(Project+"/"+name, os.O_WRONLY|syscall.O_NONBLOCK, 0) // which fails until then
		return pipe != nil
	}, func() string { return "a reader of " + name })
	return pipe
}

func (t *Terminal) awaitNo(text string) {
	t.machine.Helper()
	t.machine.Until(func() bool { return !strings.Contains(t.Screen(), text) }, func() string { return fmt.Sprintf("%q to go", text) })
}

func (t *Terminal) pid() int {
	pid, err := strconv.Atoi(strings.TrimSpace(t.machine.Exec("tmux", "display-message", "-p", "-t", t.name, "#{pane_pid}")))
	t.machine.check(err)
	return pid
}

func (t *Terminal) kill() { t.machine.check(syscall.Kill(t.pid(), syscall.SIGKILL)) }

// awaitExit asks the system, since tmux sometimes misses the end of a pane's process.
func (t *Terminal) awaitExit() {
	t.machine.Helper()
	program := fmt.Sprintf("/proc/%d/exe", t.pid())
	t.machine.Until(func() bool { _, err := os.Readlink(program); return err != nil }, func() string { return "the client to exit" })
}

// prompt returns once the model has been asked.
func (t *Terminal) prompt(text string) *Request {
	t.machine.Helper()
	t.Submit(text)
	return t.machine.Asked(text)
}

// answer ends a turn, and returns once that is on screen.
func (t *Terminal) answer(q *Request, text string) {
	t.machine.Helper()
	q.Say(text).End()
	t.Await(text)
}

// busy is on the screen of either client during a turn.
const busy = "esc to interrupt"

// finish answers, and checks the phases once the client has come to rest.
func (t *Terminal) finish(q *Request, text, phases string) {
	t.machine.Helper()
	t.answer(q, text)
	t.awaitNo(busy)
	t.machine.shows(phases)
}

// interrupt presses Esc, which takes a text off the screen and ends the turn.
func (t *Terminal) interrupt(text string) {
	t.machine.Helper()
	t.Press("Escape")
	t.awaitNo(text)
	t.machine.shows("idle")
}

// A dialect is how one client runs commands and asks about them.
type dialect struct {
	shell, asks, grantKey string
	allowed, guarded      func(command string) object // inputs for the shell, without and with a prompt
}

// playTurns plays what both clients can do.
func (d dialect) playTurns(c *Terminal) {
	m := c.machine
	m.Log("a plain turn")
	q := c.prompt("greet me")
	m.keeps("thinking")
	c.finish(q, "Hello there", "done")
	m.keeps("done")

	m.Log("a tool")
	m.Exec("mkfifo", "pipe")
	c.prompt("read it").Call("call_read", d.shell, d.allowed("cat pipe")).End()
	pipe := m.awaitReader("pipe")
	m.keeps("working")
	pipe.Close()
	q = m.Asked("call_read")
	m.shows("thinking")
	c.finish(q, "It is read", "done")

	m.Log("a permission with a second call behind it, a restart, and the grant")
	q = c.prompt("build it").Call("call_a", d.shell, d.guarded(gated("gate_a")))
	c.Await(d.asks)
	m.keeps("waiting")
	q.Call("call_b", d.shell, d.allowed("ls")).End()
	m.keeps("waiting")
	m.StartServer()
	m.keeps("waiting")
	c.Press(d.grantKey)
	c.awaitNo(d.asks)
	m.shows("working")
	m.Write(Project+"/gate_a", "")
	q = m.Asked("call_a")
	m.shows("thinking")
	c.finish(q, "It is built", "done")

	m.Log("a denial")
	c.prompt("delete it").Call("call_c", d.shell, d.guarded("touch denied")).End()
	c.Await(d.asks)
	m.keeps("waiting")
	c.interrupt(d.asks)
	m.keeps("idle")

	m.Log("Esc")
	c.prompt("ponder")
	c.Await(busy)
	m.keeps("thinking")
	c.interrupt(busy)
}

func TestRealClientClaudeCode(t *testing.T) {
	t.Parallel()
	Run(t, func(m *Machine) {
		const asks = "Do you want to proceed?"
		bash := func(command string) object { return object{"command": command} }
		c := m.Claude()
		m.shows("idle")
		dialect{"Bash", asks, "Enter", bash, bash}.playTurns(c)

		t.Log("a line of text, a prompt in mid turn, and Esc during a tool")
		c.Press("C-u") // Esc has put the last prompt back
		c.awaitInput()
		q := c.prompt("read it again").Say("Let me see\n")
		m.Until(func() bool { return m.Rows()[0].LastEvent == state.Activity }, func() string { return "the line to count as a sign of life" })
		turn := m.Rows()[0].TurnKey
		q.Call("call_1", "Bash", bash("cat pipe")).End()
		pipe := m.awaitReader("pipe")
		c.Submit("and be quick")
		m.keeps("working")
		pipe.Close()
		m.Asked("call_1").Call("call_2", "Bash", bash("cat pipe")).End()
		defer m.awaitReader("pipe").Close()
		m.shows("working")
		if now := m.Rows()[0].TurnKey; now != turn {
			t.Errorf("the turn went from %s to %s", turn, now)
		}
		c.interrupt(busy)

		t.Log("a prompt that is still queued when the turn stops")
		q = c.prompt("first thing")
		c.Submit("second thing")
		m.keeps("thinking")
		q.Say("First is done").End()
		q = m.Asked("second thing")
		if got := m.phases(); got != "thinking" {
			t.Errorf("between the two prompts buddy shows %q", got)
		}
		m.keeps("thinking")
		c.finish(q, "Second is done", "done")

		t.Log("a question")
		options := []object{{"label": "Red", "description": "warm"}, {"label": "Blue", "description": "cool"}}
		question := object{"question": "Which colour?", "header": "Colour", "multiSelect": false, "options": options}
		c.prompt("ask me").Call("call_3", "AskUserQuestion", object{"questions": []object{question}}).End()
		c.Await("Which colour?")
		m.keeps("waiting")
		c.Press("Enter")
		q = m.Asked("call_3")
		m.shows("thinking")
		c.finish(q, "Red it is", "done")

		t.Log("a background subagent that asks, and ends")
		agent := func(prompt string) object {
			return object{"description": "helper", "prompt": prompt, "subagent_type": "general-purpose"}
		}
		c.prompt("delegate").Call("call_d", "Agent", agent("audit the cart")).End()
		child := m.Asked("audit the cart")
		c.answer(m.Asked("call_d"), "It has started")
		m.keeps("working (thinking)")
		child.Call("call_e", "Bash", bash(gated("gate_e"))).End()
		c.Await(asks)
		m.keeps("working (waiting)")
		c.Press("Enter")
		c.awaitNo(asks)
		m.shows("working (working)")
		m.Write(Project+"/gate_e", "")
		m.Asked("call_e").Say("The cart is sound").End()
		q = m.Asked("The cart is sound")
		m.shows("thinking (done)")

		t.Log("one that is killed")
		q.Call("call_f", "Agent", agent("audit the till")).End()
		m.Asked("audit the till")
		c.answer(m.Asked("call_f"), "Another has started")
		m.shows("working (done) (thinking)")
		c.Press("C-x", "C-k", "C-x", "C-k")
		q = m.Asked("stopped by the user")
		m.shows("thinking (done) (idle)")
		c.finish(q, "It was stopped", "done (done) (idle)")

		t.Log("/compact")
		c.Submit("/compact")
		q = m.Asked("summary")
		m.shows("thinking (done) (idle)")
		q.Say("<summary>Little happened</summary>").End()
		c.Await("Compacted")
		m.keeps("idle (done) (idle)")

		t.Log("a failure, and exit")
		c.prompt("go wrong").Fail()
		c.Await("API Error")
		m.keeps("blocked (done) (idle)")
		c.Submit("/exit")
		c.awaitExit()
		m.shows("idle (idle) (idle)")

		t.Log("a kill while it waits")
		c = m.Claude()
		c.prompt("try again").Call("call_g", "Bash", bash("touch killed")).End()
		c.Await(asks)
		m.keeps("idle (idle) (idle) waiting")
		c.kill()
		m.shows("idle (idle) (idle) blocked")
	})
}

func TestRealClientCodex(t *testing.T) {
	t.Parallel()
	Run(t, func(m *Machine) {
		sandboxed := func(command string) object { return object{"cmd": command, "yield_time_ms": 30_000} }
		escalated := func(command string) object {
			input := sandboxed(command)
			input["sandbox_permissions"], input["justification"] = "require_escalated", "May I?"
			return input
		}
		// With notify too, the title's thread or a subagent would add a row.
		c := m.Codex(m.Exec(Buddy, "hook", "config", "notify"))
		dialect{"exec_command", "Would you like", "y", sandboxed, escalated}.playTurns(c)

		t.Log("subagents, of which one ends and one fails")
		c.prompt("delegate").Call("call_d", "multi_agent_v1.spawn_agent", object{"message": "audit the cart"}).End()
		first := m.Asked("audit the cart")
		m.Asked("call_d").Call("call_e", "multi_agent_v1.spawn_agent", object{"message": "audit the till"}).End()
		second := m.Asked("audit the till")
		c.finish(m.Asked("call_e"), "They have started", "done (thinking) (thinking)")
		first.Say("The cart is sound").End()
		second.Fail()
		m.keeps("done (done) (blocked)")

		t.Log("a failure")
		c.prompt("go wrong").Fail()
		c.Await("the model refuses")
		m.keeps("blocked (done) (blocked)")

		t.Log("a turn that ends while the server is down, and exit")
		q := c.prompt("try again")
		m.keeps("thinking (done) (blocked)")
		m.KillServer()
		c.answer(q, "That worked")
		c.awaitNo(busy)
		m.StartServer()
		m.shows("done (done) (blocked)")
		c.Submit("/quit")
		c.awaitExit()
		m.shows("done (done) (blocked)")

		t.Log("a failure of codex exec, which no daemon runs")
		c = m.Open(append(m.CodexCommand(""), "exec", "run alone")...)
		q = m.Asked("run alone")
		m.keeps("done (done) (blocked) thinking")
		q.Fail()
		c.awaitExit()
		m.shows("done (done) (blocked) blocked")

		t.Log("codex exec is stopped by Ctrl-C, and killed")
		c = m.Open(append(m.CodexCommand(""), "exec", "run slowly")...)
		m.Asked("run slowly")
		m.keeps("done (done) (blocked) blocked thinking")
		c.Press("C-c")
		c.awaitExit()
		m.keeps("done (done) (blocked) blocked idle")
		c = m.Open(append(m.CodexCommand(""), "exec", "run for ever")...)
		m.Asked("run for ever")
		m.keeps("done (done) (blocked) blocked idle thinking")
		c.kill()
		m.shows("done (done) (blocked) blocked idle blocked")
	})
}
