package client

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"time"

	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// readClaude reads sessions/PID.json, which Claude Code removes when it exits
// and leaves when it is killed. "claude agents --json" says the same, but takes
// up to a second of processor time.
func readClaude(w state.Watch) state.Reading {
	const maxBytes = 16 << 10
	absent := func(status state.ClientStatus) state.Reading {
		if !w.Found { // it may never have been on this machine
			return state.Reading{}
		}
		return state.Reading{Status: status, Since: time.Now().UnixMilli()}
	}
	path := filepath.Join(w.Dir, "sessions", strconv.Itoa(w.PID)+".json")
	info, err := statFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return absent(state.ClientIdle)
	} else if err != nil {
		return state.Reading{}
	}
	fields := gjson.GetManyBytes(readTail(path, info.Size(), maxBytes), "sessionId", "procStart", "status", "waitingFor", "statusUpdatedAt")
	switch session := fields[0].Str; {
	case session == "": // it is being written
		return state.Reading{}
	case session != ownID(w.Session): // as after /clear
		return absent(state.ClientIdle)
	case !isRunning(w.PID, fields[1].String()):
		w.Found = w.Found || w.Host == state.ThisHost()
		return absent(state.ClientCrashed)
	}

	r := state.Reading{Since: cmp.Or(fields[4].Int(), info.ModTime().UnixMilli())}
	switch status := fields[2].Str; {
	case status == "busy":
		r.Status = state.ClientBusy
	case status == "waiting" && fields[3].Str == "dialog open": // one that the user opened, such as /config
		r.Status = state.ClientMidTurn
	case status == "waiting":
		r.Status = state.ClientWaiting
	case status == "idle" || status == "shell": // with a command left running in the background
		r.Status = state.ClientIdle
	}
	return r
}
