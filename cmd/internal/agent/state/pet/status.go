// Package pet keeps the status file that desktop pets poll.
package pet

import (
	"cmp"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// A look is how a status is presented.
type look struct {
	bubble    string
	namesTool bool
	progress  float64
	mood      string
}

func lookOf(status state.PetStatus) look {
	const busy = 0.6
	switch status {
	case state.PetThinking:
		return look{"Thinking", false, 0.15, "thinking"}
	case state.PetInterrupted:
		return look{"Interrupted", false, 0.3, "surprised"}
	case state.PetWaiting:
		return look{"Waiting for you", false, 0.5, "listening"}
	case state.PetError:
		return look{"Something went wrong", false, 0.9, "sad"}
	case state.PetDone:
		return look{"All done", false, 1, "celebrate"}
	case state.PetLongTask:
		return look{"This one takes a while", false, busy, "humming"}
	case state.PetProud:
		return look{"Three in a row", false, busy, "proud"}
	case state.PetStruggling:
		return look{"This keeps failing", false, busy, "confused"}
	case state.PetReading:
		return look{"Reading", true, busy, "curious"}
	case state.PetWriting:
		return look{"Writing", true, busy, "writing"}
	case state.PetRunning:
		return look{"Running", true, busy, "progress"}
	case state.PetSearching:
		return look{"Searching", true, busy, "searching"}
	case state.PetDelegating:
		return look{"Delegating", true, busy, "sending"}
	case state.PetPlanning:
		return look{"Planning", true, busy, "dictating"}
	case state.PetWorking:
		return look{"Working", true, busy, "working"}
	}
	return look{"Resting", false, 0, "idle"}
}

// content is the status file.
type content struct {
	Title    string          `json:"title"`
	Bubble   string          `json:"bubble"`
	Status   state.PetStatus `json:"status"`
	Progress float64         `json:"progress"`
	Mood     string          `json:"mood"` // buddy's own: the one that acts out the status
}

func contentOf(p state.Pet, title string) content {
	l := lookOf(p.Status)
	if l.namesTool && p.Tool != "" {
		l.bubble += ": " + p.Tool
	}
	return content{cmp.Or(title, DefaultTitle), l.bubble, p.Status, l.progress, l.mood}
}
