package server

import (
	"context"
	"encoding/json"
	"net/http"
	"path/filepath"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/input"
)

// watchInterval leaves most of a second for the playground to notice an edit and draw it.
const watchInterval = 150 * time.Millisecond

// A roster is what the playground knows of the server's characters.
type roster struct {
	Characters []listedCharacter `json:"characters"`
	// Revision changes with the characters. It is 0 if they never will.
	Revision int64 `json:"revision"`
	// Error is about the files as they are now. The characters are the last that could be read.
	Error string `json:"error,omitempty"`
}

type listedCharacter struct {
	Name    string   `json:"name"`
	File    string   `json:"file"` // for the command that the playground offers
	Motions []string `json:"motions"`
}

// LoadCharacters reads character files, and lets URLs name them.
func (s *Server) LoadCharacters(paths []string) error { return s.load(new(input.Files), paths, 0) }

// WatchCharacters is [Server.LoadCharacters] that reads the files again whenever one of
// them, or a drawing that it names, is saved, until ctx ends.
func (s *Server) WatchCharacters(ctx context.Context, paths []string) error {
	files := new(input.Files)
	if err := s.load(files, paths, time.Now().UnixMilli()); err != nil {
		return err
	}
	go func() {
		for tick := time.Tick(watchInterval); ctx.Err() == nil; <-tick {
			if !files.Changed() {
				continue
			}
			files = new(input.Files)
			last := *s.roster.Load()
			if err := s.load(files, paths, last.Revision+1); err != nil {
				s.log.Warn("keeping the last good character", "error", err)
				last.Error = err.Error()
				s.roster.Store(&last)
			}
		}
	}()
	return nil
}

func (s *Server) load(files *input.Files, paths []string, revision int64) error {
	all, err := files.Characters(paths)
	if err != nil {
		return err
	}
	r := &roster{Revision: revision}
	for i, c := range all {
		listed := listedCharacter{Name: c.Name, File: paths[i], Motions: []string{}}
		if !filepath.IsLocal(listed.File) { // anyone may read the list
			listed.File = filepath.Base(listed.File)
		}
		for _, m := range c.Library.Motions {
			listed.Motions = append(listed.Motions, m.Name)
		}
		r.Characters = append(r.Characters, listed)
	}
	s.Pictures.SetCharacters(all)
	s.roster.Store(r)
	return nil
}

func (s *Server) serveRoster(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(s.roster.Load()) // it fails only if the client has left
}
