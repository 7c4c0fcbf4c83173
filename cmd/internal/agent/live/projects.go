package live

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
)

// projects tells new projects, which may be coloured automatically, from old.
type projects struct {
	hosted bool

	mu     sync.Mutex
	listed map[string]bool // by the host; nil until it has posted a list
}

// existingProjects returns nil while the host's list is awaited.
func (l *Routes) existingProjects() []string {
	l.projects.mu.Lock()
	defer l.projects.mu.Unlock()
	if l.projects.hosted && l.projects.listed == nil {
		return nil
	}
	existing := map[string]bool{}
	maps.Copy(existing, l.projects.listed)
	_, rows, _ := l.store.SharedChanges(0)
	for row := range rows {
		existing[row.Project] = true
	}
	delete(existing, "")
	return append([]string{}, slices.Sorted(maps.Keys(existing))...)
}

// postProjects takes a host's whole list. Nothing in the first is new: automatic
// colours may have been switched on by a server that knew none of them.
func (l *Routes) postProjects(r *http.Request) (any, error) {
	type project struct{ ID, Path string }
	var list struct{ Projects []project }
	if err := ReadObject(r, maxProjectsBytes, &list); err != nil {
		return nil, err
	}
	if list.Projects == nil || slices.ContainsFunc(list.Projects, func(p project) bool { return p.ID == "" }) {
		return nil, Refuse(http.StatusBadRequest, `bad body: want "projects", a list of objects with "id" and perhaps "path"`)
	}
	l.projects.mu.Lock()
	defer l.projects.mu.Unlock()
	old, listed := l.projects.listed, map[string]bool{}
	var failure error
	for _, p := range list.Projects {
		var err error
		if old != nil && !old[p.ID] {
			err = l.autoColor(p.ID, p.Path)
		}
		listed[p.ID] = err == nil // so that the next list tries again
		failure = cmp.Or(failure, err)
	}
	l.projects.listed = listed
	return map[string]bool{"ok": true}, failure
}

// watchProjects colours the projects that sessions name, unless a host lists them.
func (l *Routes) watchProjects(ctx context.Context) {
	const gap = 100 * time.Millisecond // keeps a flood of events cheap
	if l.projects.hosted {
		return
	}
	seen, version := map[string]bool{}, uint64(0)
	l.store.Repeat(ctx, gap, func() bool {
		snapshot, rows, _ := l.store.SharedChanges(version)
		version = snapshot.Version
		if len(seen) > state.MaxSessions {
			clear(seen) // it only saves work: the settings remember too
		}
		for row := range rows {
			if project := row.Project; project != "" && !seen[project] && ctx.Err() == nil {
				seen[project] = true
				if err := l.autoColor(project, ""); err != nil {
					l.log.Warn("an automatic colour was not saved", "error", err)
				}
			}
		}
		return false
	})
}

// autoColor gives a new project a colour, if that is switched on and can be done.
func (l *Routes) autoColor(project, dir string) error {
	if !l.palette.current().settings.Auto {
		return nil
	}
	defer l.palette.reload()
	_, err := l.palette.AutoColor(project, dir)
	if errors.Is(err, prefs.ErrRefused) || errors.Is(err, prefs.ErrInvalid) {
		return nil
	}
	return err
}
