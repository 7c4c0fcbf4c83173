package state

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
)

// ParseEvent reads one JSON object. Unknown fields are ignored, and a field of
// the wrong type counts as absent.
func ParseEvent(line []byte) (Event, error) {
	object, err := jsonl.Object(line)
	if err != nil {
		return Event{}, err
	}
	return EventOf(object)
}

// EventOf is [ParseEvent] for an object already checked by [jsonl.Object].
func EventOf(object gjson.Result) (Event, error) {
	var e Event
	var data gjson.Result
	for key, value := range object.ForEach {
		switch key.Str {
		case "session":
			e.Session = strings.Clone(value.Str)
		case "type":
			e.Type = e.word(value, "type")
		case "seq":
			e.Seq = e.count(value, "seq")
		case "time":
			e.Time = e.millis(value, "time")
		case "surfaceOp":
			e.Rewrite = value.IsObject()
		case "data":
			if e.expect(value.IsObject(), value, "data", "an object") {
				data = value
			}
		}
	}
	err := e.readData(data)
	return e, err
}

func (e *Event) readData(data gjson.Result) error {
	if e.Type == AgentHook {
		return e.readHook(data)
	}
	e.Turn = e.count(data.Get("turn"), "turn")
	switch e.Type {
	case ToolCall:
		e.ID = e.id(data, "callId")
		e.Tool = clip(data.Get("name").Str, maxNameBytes)
		e.require(e.ID != "", "callId")
	case ToolResult:
		e.readResult(data)
	case ApprovalAsked, ApprovalDecided, QuestionAsked, QuestionAnswered:
		e.ID = e.id(data, "id")
		e.Tool = clip(data.Get("toolName").Str, maxNameBytes)
	case Retry, RetryStarted:
		e.ID = e.id(data, "retryId")
		e.Delay = e.millis(data.Get("delayMs"), "delayMs")
		e.readError(data.Get("failure"))
	case TurnEnd:
		e.Ending = e.oneOf(data.Get("reason.kind"), "reason.kind", endings...)
		e.require(e.Turn != nil, "turn")
		e.require(e.Ending != "", "reason.kind")
		e.readError(data.Get("reason.error"))
	case AgentError:
		e.readError(data.Get("error"))
	case AgentStatus:
		e.Status = e.oneOf(data.Get("status"), "status", "running", "idle")
	case SessionTitle:
		e.Title = clip(strings.TrimSpace(data.Get("title").Str), maxTextBytes)
	case SessionMeta:
		e.readMeta(data)
	case QuestionsSnapshot:
		return e.readQuestions(data.Get("active"))
	}
	return nil
}

func (e *Event) readHook(data gjson.Result) error {
	var h Hook
	if err := json.Unmarshal([]byte(data.Raw), &h); err != nil {
		return fmt.Errorf(`"data" of %s is not a record from buddy hook`, AgentHook)
	}
	e.Hook = new(h.Trimmed())
	return nil
}

// readResult accepts the three shapes that releases of DeepSeek Harness use.
func (e *Event) readResult(data gjson.Result) {
	message, failure := data.Get("message"), data.Get("error")
	e.ID = cmp.Or(e.id(message, "source.callId"), e.id(message, "toolCallId"), e.id(data, "callId"))
	e.require(e.ID != "", "callId")
	e.Failed = failure.Type != gjson.Null && failure.Type != gjson.False ||
		e.flag(message, "content.0.isError") || e.flag(message, "isError") || e.flag(data, "isError")
	e.readError(failure)
}

// readError takes the first code in a chain of wrapped errors.
func (e *Event) readError(failure gjson.Result) {
	const maxDepth = 8
	e.Aborted = failure.IsObject() && failure.Get("name").Str == "AbortError"
	for depth := 0; depth < maxDepth && e.Code == "" && failure.IsObject(); depth++ {
		e.Code = clip(failure.Get("code").Str, maxNameBytes)
		if inner := failure.Get("error"); inner.IsObject() {
			failure = inner
		} else {
			failure = failure.Get("cause")
		}
	}
}

func (e *Event) readMeta(data gjson.Result) {
	e.Meta = &Meta{
		Dir:    clip(data.Get("cwd").Str, maxPathBytes),
		Parent: e.id(data, "parent"),
		Source: e.word(data.Get("source"), "source"),
		Job:    e.id(data, "job"),
	}
	if id := data.Get("workspaceId"); e.expect(id.Type == gjson.String, id, "workspaceId", "a string") {
		e.Meta.Workspace = new(clipID(id.Str))
	}
}

func (e *Event) readQuestions(active gjson.Result) error {
	if !active.IsArray() {
		return nil
	}
	e.Questions = []string{}
	for _, question := range active.ForEach {
		// A continued question has timed out but can still be answered.
		if state := e.word(question.Get("state"), "state"); state != "open" && state != "continued" {
			continue
		}
		if len(e.Questions) == maxWaits {
			return errWaits
		}
		e.Questions = append(e.Questions, e.id(question, "callId"))
	}
	return nil
}
