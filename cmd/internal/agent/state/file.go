package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
	"github.com/buddy-avatar/buddy/cmd/internal/atomicfile"
)

// fileVersion is the format of a file of sessions: a [header], then a line for each [entry].
const fileVersion = 1

type header struct {
	Version    int      `json:"version"`
	Generation string   `json:"generation"` // ties the recent changes to the file that they follow
	Sessions   int      `json:"sessions"`   // so that a file cut at a line's end is noticed
	Removed    []string `json:"removed,omitempty"`
}

func writeFile(path string, h header, records [][]byte) error {
	h.Version, h.Sessions = fileVersion, len(records)
	first, err := json.Marshal(h)
	if err != nil {
		return err
	}
	lines := append(append([][]byte{first}, records...), nil)
	return atomicfile.WriteDurably(path, bytes.Join(lines, []byte("\n")), 0o600)
}

// readFile returns what can be read of a file, which may be missing. A damaged
// one is renamed, so that no save replaces it, and the error says so.
func readFile(path string) (h header, sessions []*entry, err error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return h, nil, nil
	} else if err == nil {
		h, sessions, err = decodeFile(file)
		file.Close()
	}
	if err == nil {
		return h, sessions, nil
	}
	aside, renameErr := atomicfile.SetAside(path)
	return h, sessions, errors.Join(fmt.Errorf("%s cannot be read whole (%w), and is set aside as %s", path, err, aside), renameErr)
}

func decodeFile(file *os.File) (h header, sessions []*entry, damage error) {
	for line, err := range jsonl.Lines(file, maxLineBytes) {
		if err != nil {
			return h, sessions, err
		}
		if h.Version == 0 {
			if json.Unmarshal(line.Text, &h) != nil || h.Version != fileVersion {
				return header{}, nil, fmt.Errorf("want a file of sessions, version %d", fileVersion)
			}
		} else if s, err := decodeRecord(line.Text); err != nil {
			damage = fmt.Errorf("line %d: %w", line.Number, err)
		} else {
			sessions = append(sessions, s)
		}
	}
	if damage == nil && (h.Version == 0 || len(sessions) != h.Sessions) {
		damage = errors.New("it is cut short")
	}
	return h, sessions, damage
}
