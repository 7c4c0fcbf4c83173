package prefs

import (
	"fmt"
	"slices"

	"github.com/buddy-avatar/buddy/motion/ink"
)

// AutoColor deals with a newly seen project, and returns its stored colour, if
// it now has one. It picks one only for a project never dealt with before, so
// it cannot undo a reset. With automatic colours off, that is [ErrRefused].
func (s *Store) AutoColor(project, dir string) (hex string, err error) {
	if err := checkProject(project, dir); err != nil {
		return "", err
	}
	err = s.update(func() error {
		colors, settings := s.colors.load(), s.settings.load()
		key, next := colors.value.Key(project), *settings.value
		known := slices.Contains(next.Known, key)
		switch hex = colors.value.Projects[key]; {
		case hex != "" && known:
			return nil
		case hex != "":
		case !next.Auto || !next.Baseline:
			return fmt.Errorf("%w: automatic colours are off", ErrRefused)
		case known || slices.Contains(next.Assigned, key):
			return nil
		case !fitsList(key):
			return fmt.Errorf("%w: an id of more than %d characters cannot be coloured automatically", ErrInvalid, maxIDUnits)
		default:
			unused, err := s.unusedColor(colors.value)
			if err != nil {
				return err
			}
			// The colour first: if the lists then fail to save, a retry finds it and mends them.
			if err := s.saveColor(colors, key, unused, dir); err != nil {
				return err
			}
			hex, next.Assigned = unused, extend(next.Assigned, key)
		}
		next.Known = extend(next.Known, key)
		return s.saveSettings(settings, next)
	})
	return hex, err
}

// unusedColor returns an ink that no project has stored or, once all are
// taken, any colour about as vivid as they are.
func (s *Store) unusedColor(c *Colors) (string, error) {
	taken := map[string]bool{}
	for _, hex := range c.Projects {
		taken[hex] = true
	}
	free := slices.DeleteFunc(ink.All(), func(i ink.Ink) bool { return taken[ink.Hex(i.Color)] })
	if len(free) > 0 {
		return ink.Hex(free[s.rand.IntN(len(free))].Color), nil
	}

	const tries = 512
	between := func(low, high float64) float64 { return low + (high-low)*s.rand.Float64() }
	for range tries {
		if hex := ink.Hex(ink.HSL(between(0, 360), between(0.62, 0.82), between(0.40, 0.62))); !taken[hex] {
			return hex, nil
		}
	}
	return "", fmt.Errorf("%w: no unused colour in %d tries", ErrRefused, tries)
}
