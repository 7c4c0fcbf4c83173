// Bubbletea shows an avatar in a Bubble Tea program. The keys 1 to 6 change its state.
package main

import (
	"fmt"
	"log"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/buddy-avatar/buddy/cmd/picture"
	"github.com/buddy-avatar/buddy/cmd/picture/term"
	"github.com/buddy-avatar/buddy/motion"
)

type model struct {
	avatars map[motion.State]*term.Avatar
	state   motion.State
	since   time.Time
}

func tick() tea.Cmd { return tea.Tick(time.Second/30, func(t time.Time) tea.Msg { return t }) }

func (m model) Init() tea.Cmd { return tick() }

func (m model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case time.Time:
		return m, tick()
	case tea.KeyMsg:
		switch key := msg.String(); key {
		case "1", "2", "3", "4", "5", "6":
			m.state, m.since = motion.States()[key[0]-'1'], time.Now()
		case "q", "ctrl+c":
			return m, tea.Quit
		}
	}
	return m, nil
}

func (m model) View() string {
	return fmt.Sprintf("%s\n%s (1 to 6 change the state, q quits)\n", m.avatars[m.state].Frame(time.Since(m.since)), m.state)
}

func main() {
	m := model{avatars: map[motion.State]*term.Avatar{}, state: motion.Working, since: time.Now()}
	for _, state := range motion.States() {
		avatar, err := term.New(picture.Spec{Act: state, Size: 32, Seed: "agent-7"}, term.DepthFromEnv())
		if err != nil {
			log.Fatal(err)
		}
		m.avatars[state] = avatar
	}
	if _, err := tea.NewProgram(m).Run(); err != nil {
		log.Fatal(err)
	}
}
