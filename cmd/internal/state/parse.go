package state

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/state/jsonl"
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
			e.Type = clip(value.Str, MaxNameBytes)
		case "seq":
			e.Seq = jsonl.Count(value)
		case "time":
			e.Time = jsonl.Millis(value)
		case "surfaceOp":
			e.Rewrite = value.IsObject()
		case "data":
			if value.IsObject() {
				data = value
			}
		}
	}
	err := e.readData(data)
	return e, err
}

func (e *Event) readData(data gjson.Result) error {
	e.Turn = jsonl.Count(data.Get("turn"))
	switch e.Type {
	case ToolCall:
		e.ID = clipID(data.Get("callId").Str)
		e.Tool = clip(data.Get("name").Str, MaxNameBytes)
	case ToolResult:
		e.readResult(data)
	case ApprovalAsked, ApprovalDecided, QuestionAsked, QuestionAnswered:
		e.ID = clipID(data.Get("id").Str)
		e.Tool = clip(data.Get("toolName").Str, MaxNameBytes)
	case Retry, RetryStarted:
		e.ID = clipID(data.Get("retryId").Str)
		e.Delay = jsonl.Millis(data.Get("delayMs"))
		e.readError(data.Get("failure"))
	case TurnEnd:
		e.Ending = clip(data.Get("reason.kind").Str, MaxNameBytes)
		e.readError(data.Get("reason.error"))
	case AgentError:
		e.readError(data.Get("error"))
	case AgentStatus:
		e.Status = clip(data.Get("status").Str, MaxNameBytes)
	case SessionTitle:
		e.Title = clip(strings.TrimSpace(data.Get("title").Str), MaxTextBytes)
	case SessionMeta:
		e.Meta = readMeta(data)
	case QuestionsSnapshot:
		return e.readQuestions(data.Get("active"))
	case AgentHook:
		var h Hook
		if err := json.Unmarshal([]byte(data.Raw), &h); err != nil {
			return fmt.Errorf(`"data" of %s is not a record from buddy hook`, AgentHook)
		}
		e.Hook = new(h.Trimmed())
	}
	return nil
}

// readResult accepts the three shapes that releases of DeepSeek Harness use.
func (e *Event) readResult(data gjson.Result) {
	message, failure := data.Get("message"), data.Get("error")
	e.ID = clipID(cmp.Or(message.Get("source.callId").Str, message.Get("toolCallId").Str, data.Get("callId").Str))
	e.Failed = failure.Type != gjson.Null && failure.Type != gjson.False ||
		message.Get("content.0.isError").Type == gjson.True ||
		message.Get("isError").Type == gjson.True ||
		data.Get("isError").Type == gjson.True
	e.readError(failure)
}

// readError takes the first code in a chain of wrapped errors.
func (e *Event) readError(failure gjson.Result) {
	const maxDepth = 8
	e.Aborted = failure.IsObject() && failure.Get("name").Str == "AbortError"
	for depth := 0; depth < maxDepth && e.Code == "" && failure.IsObject(); depth++ {
		e.Code = clip(failure.Get("code").Str, MaxNameBytes)
		if inner := failure.Get("error"); inner.IsObject() {
			failure = inner
		} else {
			failure = failure.Get("cause")
		}
	}
}

func readMeta(data gjson.Result) *Meta {
	m := &Meta{
		Dir:    clip(data.Get("cwd").Str, MaxPathBytes),
		Parent: clipID(data.Get("parent").Str),
		Source: clip(data.Get("source").Str, MaxNameBytes),
	}
	if id := data.Get("workspaceId"); id.Type == gjson.String {
		m.Workspace = new(clipID(id.Str))
	}
	return m
}

func (e *Event) readQuestions(active gjson.Result) error {
	if !active.IsArray() {
		return nil
	}
	e.Questions = []string{}
	for _, question := range active.ForEach {
		// A continued question has timed out but can still be answered.
		if state := question.Get("state").Str; state != "open" && state != "continued" {
			continue
		}
		if len(e.Questions) == MaxWaits {
			return errWaits
		}
		e.Questions = append(e.Questions, clipID(question.Get("callId").Str))
	}
	return nil
}
