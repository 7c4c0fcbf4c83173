package state

import (
	"cmp"
	"slices"
	"strings"
)

// A Hook is what is kept of a Claude Code or Codex hook's payload: the data of
// an [AgentHook] event. What it means depends on the session's state, so the
// table interprets it rather than the short-lived process that sends it.
type Hook struct {
	Source string `json:"source"`          // [SourceClaude] or [SourceCodex]
	Name   string `json:"name"`            // as its agent spells it, or one of ours
	Child  string `json:"child,omitempty"` // the subagent's id
	Dir    string `json:"cwd,omitempty"`
	Turn   string `json:"turn,omitempty"` // the client's id for the turn
	// Detail is the one word some hooks add: why a session started or ended, the type of a
	// notification or a compaction, an error's code, an MCP server or a kind of ending.
	Detail    string   `json:"detail,omitempty"`
	Tool      string   `json:"tool,omitempty"`
	Call      string   `json:"call,omitempty"`
	Input     string   `json:"input,omitempty"` // a digest of the call's input
	Interrupt bool     `json:"interrupt,omitempty"`
	Batch     []string `json:"batch,omitempty"` // ids of calls
	Code      string   `json:"code,omitempty"`  // of a [HookEnd]
	Task      string   `json:"task,omitempty"`  // a background task that has ended, as Detail says
	// Background has the tasks that the agent still waits for at a Stop. It is nil if the hook does not say.
	Background []string `json:"background,omitzero"`
	Client     *Client  `json:"client,omitempty"`
}

// These two serve senders that cannot know the turn's number.
const (
	HookEnsure = "Ensure" // begins a turn unless one is open
	HookEnd    = "End"    // ends the open turn with the kind in Detail
)

// Trimmed returns a copy of h within the limits on size.
func (h Hook) Trimmed() Hook {
	for _, name := range []*string{&h.Source, &h.Name, &h.Detail, &h.Tool, &h.Code} {
		*name = clip(*name, maxNameBytes)
	}
	for _, id := range []*string{&h.Child, &h.Turn, &h.Call, &h.Input, &h.Task} {
		*id = clipID(*id)
	}
	h.Dir = clip(h.Dir, maxPathBytes)
	for _, ids := range []*[]string{&h.Batch, &h.Background} {
		*ids = slices.Clone((*ids)[:min(len(*ids), MaxOpenCalls)])
		for i, id := range *ids {
			(*ids)[i] = clipID(id)
		}
	}
	if c := h.Client; c != nil {
		h.Client = &Client{clip(c.Dir, maxPathBytes), c.PID, clip(c.Transcript, maxPathBytes), clipID(c.Host)}
	}
	return h
}

const (
	// unmatchedWait is the id of an approval that could not be tied to a call.
	unmatchedWait = "loose"
	// backgroundCall stands for the subagents that an agent waits for after it has stopped.
	backgroundCall = "background"
	// endCompacted is neither a result nor an interruption.
	endCompacted = "compacted"
)

func (t *Table) applyHook(e *Event, now int64) error {
	if e.Session == "" {
		return errSessionID
	}
	e.checkTime(now)
	root := delivery{Hook: e.Hook, table: t, id: e.Session, time: e.Time, now: now}
	d := root
	if d.Child != "" {
		d.id, d.parent = root.id+"/"+d.Child, root.id
		if d.translate() {
			root.send(Event{Type: Activity})
		}
	} else if d.Source == SourceClaude || d.admitCodexTurn() {
		d.translate()
		d.endTask()
	}

	// Claude Code has a status for the session, and Codex one for each agent.
	if s := t.entries[d.id]; d.Client != nil && s != nil && s.Turn.open() && (d.Child == "" || d.Source == SourceCodex) {
		t.watch(s, d.Client)
	}
	return cmp.Or(d.err, root.err)
}

// translate sends the hook's events, and reports whether it knows the hook.
func (d *delivery) translate() bool {
	switch d.Name {
	case "SessionStart":
		if d.Detail == "compact" {
			d.send(Event{Type: Activity})
			break
		}
		d.describe()
		d.end(EndInterrupted, "")
	case "UserPromptSubmit":
		// A prompt typed in mid turn joins that turn, and has its id.
		if t := d.openTurn(); t != nil && d.Turn != "" && t.ClientID == d.Turn {
			t.Queued = d.Source == SourceClaude && t.callIndex(backgroundCall) < 0
			d.resume()
		} else {
			d.start()
		}
	case "PreToolUse":
		d.ensure()
		d.openCall()
	case "PermissionRequest":
		d.ensure()
		d.askApproval()
	case "PostToolUse", "PostToolUseFailure", "PermissionDenied":
		d.send(Event{Type: ApprovalDecided, ID: unmatchedWait})
		d.closeCall(d.Call, d.Name != "PostToolUse")
		if d.Interrupt {
			d.end(EndAborted, "")
		}
	case "PostToolBatch":
		d.closeBatch()
	case "Elicitation":
		d.send(Event{Type: QuestionAsked, ID: d.Detail})
	case "ElicitationResult":
		d.send(Event{Type: QuestionAnswered, ID: d.Detail})
	case "Notification":
		return d.notify()
	case "Stop":
		d.ensure()
		d.stop()
	case "StopFailure":
		d.ensure()
		if d.Detail == "max_output_tokens" {
			d.end(EndMaxTokens, "")
		} else {
			d.end(EndError, d.Detail)
		}
	case "Interrupt":
		d.end(EndAborted, "")
	case "SubagentStart":
		if d.Child != "" {
			d.ensure()
		}
	case "SubagentStop":
		if d.Child != "" {
			d.end(EndCompleted, "")
		}
	case "PreCompact", "PostCompact":
		d.compact()
	case "MessageDisplay":
		d.send(Event{Type: Activity})
	case "SessionEnd":
		d.close()
	case HookEnsure:
		d.ensure()
	case HookEnd:
		d.end(d.Detail, d.Code)
	default:
		return false
	}
	return true
}

// admitCodexTurn uses Codex's turn ids to drop late hooks and to notice a turn
// whose prompt was missed. It reports whether the hook has more to do.
func (d *delivery) admitCodexTurn() bool {
	const remembered = 16 // replaced turns
	prompt := d.Name == "UserPromptSubmit"
	ofTurn := prompt || slices.Contains([]string{"PreToolUse", "PermissionRequest", "PostToolUse", "Stop", "Interrupt"}, d.Name)
	if d.Turn == "" || !ofTurn {
		return true
	}
	s, err := d.table.open(d.id, d.now)
	if err != nil {
		d.err = err
		return false
	}
	switch i := slices.Index(s.CodexTurns, d.Turn); {
	case i < 0:
		s.CodexTurns = append(s.CodexTurns[max(0, len(s.CodexTurns)-remembered):], d.Turn)
		d.start()
		return !prompt
	case i < len(s.CodexTurns)-1:
		return false
	case !s.Turn.open():
		return prompt || d.Name == "PreToolUse"
	case prompt:
		d.send(Event{Type: Activity})
	}
	return !prompt
}

func (d *delivery) openCall() {
	t := d.openTurn()
	if t == nil {
		return
	}
	d.resume()
	d.send(Event{Type: ApprovalDecided, ID: unmatchedWait})
	d.send(Event{Type: ToolCall, ID: d.Call, Tool: d.Tool})
	if i := t.callIndex(d.Call); i >= 0 {
		t.Calls[i].input = d.Input
	}
}

// askApproval ties a request, which names no call, to the likeliest one.
func (d *delivery) askApproval() {
	t := d.openTurn()
	if t == nil {
		return
	}
	var newest, sameInput string
	for _, c := range t.Calls {
		switch {
		case c.Tool != d.Tool:
		case questionKind(c.Tool) != "":
			return // the call is a wait already
		case !t.hasWait(waitKey{fromApproval, c.ID}):
			newest = c.ID
			if c.input == d.Input {
				sameInput = c.ID
			}
		}
	}
	if slices.ContainsFunc(t.Waits, func(w wait) bool { return w.ID == unmatchedWait && w.Tool == "" }) {
		d.send(Event{Type: ApprovalDecided, ID: unmatchedWait}) // this is the request that it stood for
	}
	d.send(Event{Type: ApprovalAsked, ID: cmp.Or(sameInput, newest, unmatchedWait), Tool: d.Tool})
}

func (d *delivery) closeCall(id string, failed bool) {
	d.send(Event{Type: ApprovalDecided, ID: id})
	d.send(Event{Type: ToolResult, ID: id, Failed: failed})
}

// closeBatch clears up after calls the user denied, which have no hook of their own.
func (d *delivery) closeBatch() {
	t := d.openTurn()
	if t == nil {
		return
	}
	t.Queued = false // it goes to the model with the results
	d.send(Event{Type: ApprovalDecided, ID: unmatchedWait})
	for _, id := range d.Batch {
		if t.callIndex(id) >= 0 {
			d.closeCall(id, true)
		}
	}
	for _, w := range slices.Clone(t.Waits) {
		if w.Source == fromQuestion {
			d.send(Event{Type: QuestionAnswered, ID: w.ID})
		}
	}
}

func (d *delivery) notify() bool {
	switch d.Detail {
	case "permission_prompt":
		d.askUnlessWaiting(d.family())
	case "idle_prompt":
		if t := d.openTurn(); t != nil && t.callIndex(backgroundCall) < 0 {
			d.end(EndAborted, "")
		}
	default:
		return false
	}
	return true
}

// stop completes the turn, unless the agent has only paused for its subagents.
func (d *delivery) stop() {
	if d.Background != nil { // a subagent that is killed has no hook of its own
		d.endAll(slices.DeleteFunc(d.family(), func(s *entry) bool {
			return s.ID == d.id || slices.Contains(d.Background, strings.TrimPrefix(s.ID, d.id+"/"))
		}), EndAborted)
	}
	if t := d.openTurn(); t != nil && len(d.Background) > 0 {
		t.abandonWork()
		d.send(Event{Type: ToolCall, ID: backgroundCall, Tool: "Agent"})
	} else {
		d.end(EndCompleted, "")
	}
}

// resume notes that the agent itself is at work, rather than waiting for its subagents.
func (d *delivery) resume() { d.send(Event{Type: ToolResult, ID: backgroundCall, Aborted: true}) }

func (d *delivery) endTask() {
	if child := d.table.entries[d.id+"/"+d.Task]; child != nil {
		kind := map[string]string{"completed": EndCompleted, "failed": EndError}[d.Detail]
		d.to(child).end(cmp.Or(kind, EndAborted), "")
	}
}

// compact gives /compact, which has no prompt and no Stop, a turn of its own.
func (d *delivery) compact() {
	switch {
	case d.Detail != "manual":
		d.send(Event{Type: Activity})
	case d.Name == "PreCompact":
		d.start()
	default:
		d.end(endCompacted, "")
	}
}

func (d *delivery) close() {
	// Whoever leaves a session from its prompt has read its last answer there.
	read := slices.Contains([]string{"prompt_input_exit", "clear", "resume", "logout"}, d.Detail)
	for _, s := range d.family() {
		s.Turn.Seen = s.Turn.Seen || read && s.Turn.outcome() != ""
		d.fold(s, Event{Type: SessionClosed})
	}
}
