package state

import "encoding/json"

// The event types that have an effect. Any other only keeps its session alive.
const (
	TurnStart        = "turn/start"
	TurnEnd          = "turn/end"
	StepStart        = "step/start"
	StepEnd          = "step/end"
	AssistantChunk   = "assistant/chunk"
	AssistantMessage = "assistant/message"
	AssistantAttempt = "assistant/attempt"
	Activity         = "activity"
	ToolCall         = "tool/call"
	ToolResult       = "tool/result"
	ApprovalAsked    = "approval/asked"
	ApprovalDecided  = "approval/decided"
	QuestionAsked    = "question/asked"
	QuestionAnswered = "question/answered"
	Retry            = "llm/retry"
	RetryStarted     = "llm/retry-started"

	SessionTitle      = "session/title"
	SessionMeta       = "session/meta"
	SessionClosed     = "session/closed"
	AgentStatus       = "agent/status"
	AgentError        = "agent/error"
	QuestionsSnapshot = "questions/snapshot"

	// Heartbeat says that the process reporting on a session is alive. Once
	// one has been sent, the session shows idle whenever they stop for 45 s
	// before its turn has ended.
	Heartbeat = "session/heartbeat"
	// AgentHook carries a [Hook], which a [Table] turns into other events.
	AgentHook = "agent/hook"
)

// The kinds of ending.
const (
	EndCompleted   = "completed"
	EndError       = "error"
	EndMaxTokens   = "max-tokens"
	EndTimeout     = "timeout"
	EndAborted     = "aborted"
	EndInterrupted = "interrupted"
	EndCancelled   = "cancelled"
	EndRefused     = "blocked" // a policy refused the next step, which is not the blocked phase
)

var endings = []string{EndCompleted, EndError, EndMaxTokens, EndTimeout, EndAborted, EndInterrupted, EndCancelled, EndRefused}

// The sources that buddy has integrations for. Any other word will do too.
const (
	SourceDSH    = "dsh"
	SourceClaude = "claude"
	SourceCodex  = "codex"
	SourceRun    = "run" // any command under buddy run
	SourceAsk    = "ask" // a card that belongs to no agent
)

// CardPrefix begins the id of a session that exists only for a card.
const CardPrefix = SourceAsk + ":"

// A Message is an event as its sender writes it: encoded as JSON, it is one
// line of a batch.
type Message struct {
	Session string `json:"session"`
	Type    string `json:"type"`
	Time    int64  `json:"time,omitempty"`
	Data    any    `json:"data,omitempty"`
}

// Batch encodes messages as JSON lines.
func Batch(messages ...Message) (lines []byte, err error) {
	for _, m := range messages {
		line, err := json.Marshal(m)
		if err != nil {
			return nil, err
		}
		lines = append(append(lines, line...), '\n')
	}
	return lines, nil
}

// An Event is what is kept of a line. Nil and empty fields were absent.
type Event struct {
	Session string
	Type    string
	Seq     *int64
	Time    *int64
	Turn    *int64
	Rewrite bool // compaction restating an old event

	ID      string // of the call, wait or retry
	Tool    string
	Failed  bool   // of a result
	Aborted bool   // the error is a cancellation, not a fault
	Code    string // of the error
	Ending  string // the kind of a turn's ending
	Delay   *int64 // before a retry
	Status  string // of the agent
	Title   string

	Questions []string // the ids of a snapshot's open questions; nil if unavailable
	Meta      *Meta
	Hook      *Hook

	// Warning names the first thing that was passed over although its sender
	// probably meant something by it. It quotes nothing of the line.
	Warning  string
	replayed bool // its time is no later than one that its session has had
}

// Meta is the data of a [SessionMeta] event.
type Meta struct {
	Workspace *string `json:"workspaceId,omitempty"` // empty after leaving a workspace
	Dir       string  `json:"cwd,omitempty"`
	Parent    string  `json:"parent,omitempty"`
	Source    string  `json:"source,omitempty"`
	// Job is the same for each run of one command. A new run replaces those that have ended.
	Job string `json:"job,omitempty"`
}
