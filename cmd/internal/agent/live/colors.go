package live

import (
	"context"
	"encoding/json"
	"image/color"
	"net/http"
	"sync"
	"time"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/prefs"
	"github.com/buddy-avatar/buddy/cmd/internal/sprite"
	"github.com/buddy-avatar/buddy/motion/ink"
)

// A palette spares each frame of each stream a reading of the user's files.
type palette struct {
	*prefs.Store
	backgrounds map[ink.Theme]color.NRGBA

	mu   sync.Mutex
	last choices
}

// choices are the two files as they once were.
type choices struct {
	colors   *prefs.Colors
	settings *prefs.Settings
	outdated chan struct{} // closed when there are newer ones
}

func newPalette(store *prefs.Store, backgrounds map[ink.Theme]color.NRGBA) *palette {
	return &palette{Store: store, backgrounds: backgrounds, last: choices{store.Colors(), store.Settings(), make(chan struct{})}}
}

func (p *palette) current() choices {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.last
}

func (p *palette) reload() choices {
	p.mu.Lock()
	defer p.mu.Unlock()
	if colors, settings := p.Colors(), p.Settings(); colors != p.last.colors || settings != p.last.settings {
		close(p.last.outdated)
		p.last = choices{colors, settings, make(chan struct{})}
	}
	return p.last
}

// watch notices what an editor or another server writes.
func (p *palette) watch(ctx context.Context) {
	for ticks := time.Tick(time.Second); ; p.reload() {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}

// A projectInk is all that a page needs to draw a project on either theme.
type projectInk struct {
	sprite.Ink
	Stored bool `json:"stored"` // rather than the default
}

func (p *palette) inkOf(colors *prefs.Colors, project string) projectInk {
	chosen, stored := colors.Ink(project)
	return projectInk{sprite.LegibleInk("", chosen, p.backgrounds), stored}
}

type colorsBody struct {
	OK bool `json:"ok"`
	*prefs.Colors
	Inks    map[string]projectInk `json:"inks"` // of the stored colours
	Palette []sprite.Ink          `json:"palette"`
	Grey    map[string]string     `json:"grey"` // by theme
}

func (p *palette) colorsBody(colors *prefs.Colors) colorsBody {
	b := colorsBody{OK: true, Colors: colors, Inks: map[string]projectInk{}, Grey: map[string]string{}}
	for project := range colors.Projects {
		b.Inks[project] = p.inkOf(colors, project)
	}
	for _, named := range ink.All() {
		b.Palette = append(b.Palette, sprite.LegibleInk(named.Name, named.Color, p.backgrounds))
	}
	for _, theme := range []ink.Theme{ink.Light, ink.Dark} {
		b.Grey[theme.String()] = ink.Hex(theme.Grey())
	}
	return b
}

func (l *Routes) getColors(*http.Request) (any, error) {
	return l.palette.colorsBody(l.palette.reload().colors), nil
}

func (l *Routes) postColor(r *http.Request) (any, error) {
	var pick struct {
		Project *string
		Color   json.RawMessage // null resets, but leaving it out is a mistake
		Auto    bool
		Path    string
	}
	if err := ReadObject(r, maxColorBytes, &pick); err != nil {
		return nil, err
	}
	var colour string
	var err error
	switch {
	case pick.Project != nil && pick.Auto && pick.Color == nil:
		_, err = l.palette.AutoColor(*pick.Project, pick.Path)
	case pick.Project != nil && !pick.Auto && json.Unmarshal(pick.Color, &colour) == nil:
		err = l.palette.SetColor(*pick.Project, colour, pick.Path)
	default:
		err = Refuse(http.StatusBadRequest, `bad body: want "project", and either "color" (a string or null) or "auto": true`)
	}
	return l.palette.colorsBody(l.palette.reload().colors), err
}

type settingsBody struct {
	OK bool `json:"ok"`
	*prefs.Settings
}

func (l *Routes) getSettings(*http.Request) (any, error) {
	return settingsBody{true, l.palette.reload().settings}, nil
}

func (l *Routes) postSettings(r *http.Request) (any, error) {
	var change struct {
		Auto *bool `json:"autoColorNewFolders"`
	}
	err := ReadObject(r, maxControlBytes, &change)
	switch {
	case err != nil:
	case change.Auto == nil:
		err = Refuse(http.StatusBadRequest, `bad body: want "autoColorNewFolders", true or false`)
	case *change.Auto:
		err = l.palette.EnableAuto(l.existingProjects())
	default:
		err = l.palette.DisableAuto()
	}
	return settingsBody{true, l.palette.reload().settings}, err
}
