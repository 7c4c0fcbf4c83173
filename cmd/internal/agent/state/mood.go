package state

// A PetStatus is a finer view of a session than its phase, in the words that
// desktop pets know.
type PetStatus string

// The sixteen statuses.
const (
	PetIdle        PetStatus = "idle"
	PetThinking    PetStatus = "thinking"
	PetWaiting     PetStatus = "waiting"
	PetDone        PetStatus = "done"
	PetError       PetStatus = "error"
	PetInterrupted PetStatus = "interrupted"
	PetLongTask    PetStatus = "longtask"
	PetProud       PetStatus = "proud"
	PetStruggling  PetStatus = "struggling"
	PetReading     PetStatus = "reading"
	PetWriting     PetStatus = "writing"
	PetRunning     PetStatus = "running"
	PetSearching   PetStatus = "searching"
	PetDelegating  PetStatus = "delegating"
	PetPlanning    PetStatus = "planning"
	PetWorking     PetStatus = "working"
)

// mood is how a turn's tool calls are going.
type mood struct {
	Status PetStatus `json:"status"`
	SetAt  int64     `json:"setAt,omitzero"`
	Tool   string    `json:"tool,omitzero"` // the last one called

	Successes  int    `json:"successes,omitzero"` // in a row
	Failures   int    `json:"failures,omitzero"`  // in a row, of FailedTool
	FailedTool string `json:"failedTool,omitzero"`
}

func (m *mood) called(tool string, now int64) {
	m.Status, m.SetAt, m.Tool = category(tool), now, tool
}

func (m *mood) succeeded(now int64) {
	m.Failures = 0
	if m.Successes++; m.Successes == 3 {
		m.Status, m.SetAt = PetProud, now
	}
}

func (m *mood) failed(tool string, now int64) {
	if tool != m.FailedTool {
		m.Failures = 0
	}
	m.Successes, m.FailedTool = 0, tool
	if m.Failures++; m.Failures >= 2 {
		m.Status, m.SetAt = PetStruggling, now
	}
}

// category sorts the tools of DeepSeek Harness, Claude Code and Codex.
func category(tool string) PetStatus {
	switch tool {
	case "read", "glob", "grep", "read_image", "Read", "Glob", "Grep",
		"blender_object_info", "blender_scene_info", "blender_helper_catalog":
		return PetReading
	case "write", "edit", "str_replace_editor", "Write", "Edit", "NotebookEdit", "apply_patch", "file_change",
		"blender_python":
		return PetWriting
	case "bash", "pwsh", "Bash", "PowerShell", "command_execution",
		"blender_render", "blender_render_frames", "blender_export", "blender_import", "blender_preview", "blender_validate_scene":
		return PetRunning
	case "web_search", "web_fetch", "WebSearch", "WebFetch":
		return PetSearching
	case "subagent", "subagent_fork", "workflow", "ralph", "Agent", "Task", "Workflow", "spawn_agent", "collab_tool_call":
		return PetDelegating
	case "todo_write", "TodoWrite", "TaskCreate", "TaskUpdate", "update_plan":
		return PetPlanning
	}
	if questionKind(tool) != "" {
		return PetThinking
	}
	return PetWorking
}

func (s *Session) petStatus(phase Phase, now int64) PetStatus {
	t := &s.Turn
	longAt := t.StartedAt + s.options.longTask()
	switch {
	case phase == Blocked:
		return PetError
	case phase == Waiting:
		return PetWaiting
	case t.Ending != nil && phase == Thinking:
		return PetThinking
	case t.Ending != nil && !t.Seen && now-t.Ending.At <= doneLimit:
		return t.Ending.petStatus()
	case phase == Idle:
		return PetIdle
	case t.open() && now >= longAt && t.Mood.SetAt < longAt:
		return PetLongTask
	}
	return t.Mood.Status
}

func (e *ending) petStatus() PetStatus {
	switch e.Kind {
	case EndCompleted:
		return PetDone
	case EndAborted, EndInterrupted, EndCancelled:
		return PetInterrupted
	case EndRefused:
		return PetWaiting
	}
	return PetIdle
}
