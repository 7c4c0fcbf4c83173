package prefs

import (
	"encoding/json"
	"fmt"
	"slices"
	"unicode/utf16"
)

// The plugin's limits on the two lists, which it would apply to our files too.
const (
	maxListed  = 5000
	maxIDUnits = 512 // in UTF-16
)

// Settings is settings.json. Its lists hold projects under the keys of [Colors].
type Settings struct {
	Auto     bool     `json:"autoColorNewFolders"`
	Baseline bool     `json:"baselineComplete"`       // the projects older than Auto are in Known
	Known    []string `json:"knownWorkspaces"`        // not to be coloured automatically
	Assigned []string `json:"autoAssignedWorkspaces"` // once were
}

const (
	autoKey     = "autoColorNewFolders"
	baselineKey = "baselineComplete"
	knownKey    = "knownWorkspaces"
	assignedKey = "autoAssignedWorkspaces"
)

func parseSettings(o object) (_ *Settings, skipped []string) {
	list := func(key string) []string {
		ids := listable(field[[]string](o, key)) // an entry of another type decodes as ""
		return ids[:min(len(ids), maxListed)]
	}
	flag := func(key string) (on bool) {
		if o[key] != nil && json.Unmarshal(o[key], &on) != nil {
			skipped = append(skipped, fmt.Sprintf("%q is neither true nor false", key))
		}
		return on
	}
	s := &Settings{flag(autoKey), flag(baselineKey), list(knownKey), list(assignedKey)}
	return s, skipped
}

func (s *Store) saveSettings(old *contents[Settings], v Settings) error {
	return s.settings.save(old, old.object.
		with(autoKey, v.Auto).with(baselineKey, v.Baseline).
		with(knownKey, v.Known).with(assignedKey, v.Assigned))
}

// listable returns the ids that a list may hold, each once.
func listable(ids []string) []string {
	kept, seen := []string{}, map[string]bool{}
	for _, id := range ids {
		if fitsList(id) && !seen[id] {
			kept, seen[id] = append(kept, id), true
		}
	}
	return kept
}

func fitsList(id string) bool {
	return id != "" && (len(id) <= maxIDUnits || len(utf16.Encode([]rune(id))) <= maxIDUnits)
}

// extend returns list with ids added, less its oldest entries if it overflows.
func extend(list []string, ids ...string) []string {
	list = listable(slices.Concat(list, ids))
	return list[max(0, len(list)-maxListed):]
}

// EnableAuto switches automatic colours on for all projects but the existing
// ones. A nil list means that they are not known yet, and is refused: taking it
// for an empty one would recolour them all.
func (s *Store) EnableAuto(existing []string) error {
	if existing == nil {
		return fmt.Errorf("%w: the list of existing projects is not available yet", ErrRefused)
	}
	return s.update(func() error {
		colors, old := s.Colors(), s.settings.load()
		keys := make([]string, len(existing))
		for i, project := range existing {
			keys[i] = colors.Key(project)
		}
		return s.saveSettings(old, Settings{true, true, extend(old.value.Known, keys...), old.value.Assigned})
	})
}

// DisableAuto switches automatic colours off. Those already assigned stay.
func (s *Store) DisableAuto() error {
	return s.update(func() error {
		old := s.settings.load()
		off := *old.value
		off.Auto = false
		return s.saveSettings(old, off)
	})
}
