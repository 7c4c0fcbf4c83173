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
	status PetStatus
	setAt  int64
	tool   string // the last one called

	successes, failures int // in a row
	failedTool          string
}

func (m *mood) called(tool string, now int64) {
	m.status, m.setAt, m.tool = category(tool), now, tool
}

func (m *mood) succeeded(now int64) {
	m.failures = 0
	if m.successes++; m.successes == 3 {
		m.status, m.setAt = PetProud, now
	}
}

func (m *mood) failed(tool string, now int64) {
	if tool != m.failedTool {
		m.failures = 0
	}
	m.successes, m.failedTool = 0, tool
	if m.failures++; m.failures >= 2 {
		m.status, m.setAt = PetStruggling, now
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
	t := &s.turn
	longAt := t.startedAt + s.longTask
	switch {
	case phase == Blocked:
		return PetError
	case t.ending != nil && now-t.ending.at <= doneLimit:
		return t.ending.petStatus()
	case phase == Idle:
		return PetIdle
	case phase == Waiting:
		return PetWaiting
	case t.open() && now >= longAt && t.mood.setAt < longAt:
		return PetLongTask
	}
	return t.mood.status
}

func (e *ending) petStatus() PetStatus {
	switch e.kind {
	case EndCompleted:
		return PetDone
	case EndMaxTokens, "timeout":
		return PetError
	case EndAborted, EndInterrupted, "cancelled":
		return PetInterrupted
	case "blocked": // a policy refused the next step
		return PetWaiting
	}
	return PetIdle
}
