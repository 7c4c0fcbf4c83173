package state

import (
	"cmp"
	"slices"
)

// A Hook is what is kept of a Claude Code or Codex hook's payload: the data of
// an [AgentHook] event. What it means depends on the session's state, so the
// table interprets it rather than the short-lived process that sends it.
type Hook struct {
	Source string `json:"source"`          // [SourceClaude] or [SourceCodex]
	Name   string `json:"name"`            // as its agent spells it, or one of ours
	Child  string `json:"child,omitempty"` // the subagent's id
	Dir    string `json:"cwd,omitempty"`
	Turn   string `json:"turn,omitempty"` // Codex's id for the turn
	// Detail is the one word some hooks add: why a session started, the type
	// of a notification, an error's code, an MCP server or a kind of ending.
	Detail    string   `json:"detail,omitempty"`
	Tool      string   `json:"tool,omitempty"`
	Call      string   `json:"call,omitempty"`
	Input     string   `json:"input,omitempty"` // a digest of the call's input
	Interrupt bool     `json:"interrupt,omitempty"`
	Batch     []string `json:"batch,omitempty"` // ids of calls
}

// These two serve senders that cannot know the turn's number.
const (
	HookEnsure = "Ensure" // begins a turn unless one is open
	HookEnd    = "End"    // ends the open turn with the kind in Detail
)

// Trimmed returns a copy of h within the limits on size.
func (h Hook) Trimmed() Hook {
	for _, name := range []*string{&h.Source, &h.Name, &h.Detail, &h.Tool} {
		*name = clip(*name, maxNameBytes)
	}
	for _, id := range []*string{&h.Child, &h.Turn, &h.Call, &h.Input} {
		*id = clipID(*id)
	}
	h.Dir = clip(h.Dir, maxPathBytes)
	h.Batch = slices.Clone(h.Batch[:min(len(h.Batch), MaxOpenCalls)])
	for i, id := range h.Batch {
		h.Batch[i] = clipID(id)
	}
	return h
}

// looseWait is the id of an approval that could not be tied to a call.
const looseWait = "loose"

// A delivery is one hook being turned into events. Its first error sticks.
type delivery struct {
	*Hook
	table      *Table
	id, parent string
	now        int64
	err        error
}

func (t *Table) applyHook(id string, h *Hook, now int64) error {
	if id == "" {
		return errSessionID
	}
	d := delivery{Hook: h, table: t, id: id, now: now}
	if h.Child == "" {
		if d.admitCodexTurn() {
			d.translate()
		}
		return d.err
	}
	child := d
	child.id, child.parent = id+"/"+h.Child, id
	if child.translate() {
		d.send(Event{Type: Activity})
	}
	return cmp.Or(child.err, d.err)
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
		d.start()
	case "PreToolUse":
		d.ensure()
		d.openCall()
	case "PermissionRequest":
		d.ensure()
		d.askApproval()
	case "PostToolUse", "PostToolUseFailure", "PermissionDenied":
		d.send(Event{Type: ApprovalDecided, ID: looseWait})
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
		d.end(EndCompleted, "")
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
		d.send(Event{Type: Activity})
	case "SessionEnd":
		for _, s := range d.family() {
			d.fold(s, Event{Type: SessionClosed})
		}
	case HookEnsure:
		d.ensure()
	case HookEnd:
		d.end(d.Detail, "")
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
	d.send(Event{Type: ApprovalDecided, ID: looseWait})
	if d.Source == SourceCodex {
		// Codex reports no denial: going on to another call is the only sign.
		for _, c := range slices.Clone(t.Calls) {
			if t.hasWait(waitKey{fromApproval, c.ID}) {
				d.closeCall(c.ID, false)
			}
		}
	}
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
	d.send(Event{Type: ApprovalAsked, ID: cmp.Or(sameInput, newest, looseWait), Tool: d.Tool})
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
	d.send(Event{Type: ApprovalDecided, ID: looseWait})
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
		if !slices.ContainsFunc(d.family(), func(s *entry) bool { return len(s.Turn.Waits) > 0 }) {
			d.send(Event{Type: ApprovalAsked, ID: looseWait})
		}
	case "idle_prompt":
		d.end(EndAborted, "")
	default:
		return false
	}
	return true
}

// family returns the session and its children, as far as they are known.
func (d *delivery) family() []*entry {
	var family []*entry
	if s := d.table.entries[d.id]; s != nil {
		family = append(family, s)
	}
	for child := range d.table.children[d.id] {
		family = append(family, child)
	}
	return family
}

// describe creates the session if need be. It returns nil if that is refused.
func (d *delivery) describe() *entry {
	s, err := d.table.open(d.id, d.now)
	if err != nil {
		d.err = err
		return nil
	}
	d.fold(s, Event{Type: SessionMeta, Meta: &Meta{Dir: d.Dir, Parent: d.parent, Source: d.Source}})
	return s
}

func (d *delivery) start() {
	if s := d.describe(); s != nil {
		d.fold(s, Event{Type: TurnStart})
	}
}

func (d *delivery) ensure() {
	if d.openTurn() == nil {
		d.start()
	}
}

func (d *delivery) end(kind, code string) {
	if t := d.openTurn(); t != nil {
		d.send(Event{Type: TurnEnd, Turn: new(t.Number), Ending: kind, Code: code})
	}
}

func (d *delivery) openTurn() *turn {
	if s := d.table.entries[d.id]; s != nil && s.Turn.open() {
		return &s.Turn
	}
	return nil
}

// send folds e into the open turn, if there is one.
func (d *delivery) send(e Event) {
	if d.openTurn() != nil {
		d.fold(d.table.entries[d.id], e)
	}
}

func (d *delivery) fold(s *entry, e Event) {
	d.err = cmp.Or(d.err, d.table.fold(s, &e, d.now))
}
