package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

func statusCommand() *cobra.Command {
	var asJSON, asLine, link, markSeen bool
	cmd := &cobra.Command{
		Use:   "status [--link [SESSION] | --clear [SESSION...]]",
		Short: "Show what each agent is doing",
		Example: `  buddy status
  buddy status --clear
  tmux set -g status-right '#(buddy status --line)'`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !markSeen && (len(args) > 1 || len(args) == 1 && !link) {
				return badUsage(errors.New("only --clear takes sessions, and --link one"))
			}
			limit := 10 * time.Second
			if asLine {
				limit = serverTimeout
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), limit)
			defer cancel()
			out := cmd.OutOrStdout()
			if link {
				return printLink(ctx, out, strings.Join(args, ""))
			}
			response, err := home.Request(ctx, http.MethodGet, "/state.json", nil)
			var snapshot state.Snapshot
			if err == nil {
				defer response.Body.Close()
				if asJSON {
					_, err = io.Copy(out, response.Body)
					return err
				}
				err = json.NewDecoder(response.Body).Decode(&snapshot)
			}
			markUnread(snapshot.Sessions)
			switch {
			case asLine: // an error would be repeated at every prompt
				return printLines(out, statusLine(snapshot.Sessions))
			case err != nil:
				return err
			case markSeen:
				return clearOutcomes(ctx, snapshot.Sessions, args)
			case len(snapshot.Sessions) == 0:
				return printLines(out, []string{`No sessions. Try "buddy run -- COMMAND" or "buddy hook config claude".`})
			}
			return printStatusTable(out, snapshot)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&asJSON, "json", false, "print the server's state.json")
	flags.BoolVar(&asLine, "line", false, "print one line for tmux or a prompt; nothing if all is idle or there is no server")
	flags.BoolVar(&link, "link", false, "print a link that opens the dashboard, and works once; or a lasting one to a session's picture")
	flags.BoolVar(&markSeen, "clear", false, "mark failures and finished turns as seen: all, or those with the given ids or titles")
	cmd.MarkFlagsMutuallyExclusive("json", "line", "link", "clear")
	return cmd
}

func printLink(ctx context.Context, w io.Writer, session string) error {
	response, err := home.Request(ctx, http.MethodPost, "/link?session="+url.QueryEscape(session), nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Link string }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	asked := response.Request.URL
	asked.RawQuery = ""
	return printLines(w, []string{printable(strings.TrimSuffix(asked.String(), "/link") + answer.Link)})
}

// clearOutcomes marks the turns of the named sessions as seen, or all if none is named.
func clearOutcomes(ctx context.Context, rows []state.Row, names []string) error {
	turns, unknown := []string{}, slices.Clone(names)
	for _, row := range rows {
		isNamed := func(name string) bool { return name == row.ID || name == row.Title }
		if unknown = slices.DeleteFunc(unknown, isNamed); row.Outcome != "" && (len(names) == 0 || slices.ContainsFunc(names, isNamed)) {
			turns = append(turns, row.TurnKey)
		}
	}
	if len(unknown) > 0 {
		return fmt.Errorf(`no session has the id or title %q (see "buddy status")`, unknown[0])
	}
	body, err := json.Marshal(map[string]any{"turns": turns})
	if err != nil {
		return err
	}
	response, err := home.Request(ctx, http.MethodPost, "/seen.json", bytes.NewReader(body))
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// byUrgency lists first the phases that need a person.
var byUrgency = []state.Phase{state.Waiting, state.Blocked, state.Done, unread, state.Working, state.Thinking, state.Idle}

// unread stands for idle in a session whose finished turn nobody has seen.
const unread state.Phase = "unread"

func markUnread(rows []state.Row) {
	for i := range rows {
		if row := &rows[i]; row.Unread && row.Phase == state.Idle && row.CompletedAt != nil {
			row.Phase, row.Since = unread, *row.CompletedAt
		}
	}
}

// printStatusTable puts titles last, where characters of any width upset no column.
func printStatusTable(w io.Writer, s state.Snapshot) error {
	slices.SortStableFunc(s.Sessions, func(a, b state.Row) int {
		return slices.Index(byUrgency, a.Phase) - slices.Index(byUrgency, b.Phase)
	})
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PHASE\tFOR\tDETAIL\tSOURCE\tPROJECT\tSESSION")
	for _, row := range s.Sessions {
		name := cmp.Or(row.Title, row.ID)
		if row.Parent != "" {
			name = "↳ " + name
		}
		age := time.Duration(s.Now-row.Since) * time.Millisecond
		fmt.Fprintf(table, "%s\t%v\t%s\t%s\t%s\t%s\n", printable(string(row.Phase)), age.Truncate(time.Second),
			shortened(row.Detail, 24), printable(row.Source), shortened(projectName(row), 24), shortened(name, 80))
	}
	return table.Flush()
}

func projectName(row state.Row) string {
	if row.Dir != "" {
		return filepath.Base(row.Dir)
	}
	return row.Project
}

// statusLine counts the sessions in each phase but idle, and names the newest
// of the most urgent. It is one line or none.
func statusLine(rows []state.Row) []string {
	// tmux, zsh and bash would each obey some of these. No one escape suits them
	// all, so they become their full-width forms.
	inert := strings.NewReplacer("#", "＃", "%", "％", "$", "＄", "`", "｀", `\`, "＼", "!", "！")
	var parts []string
	for _, phase := range byUrgency {
		inPhase := slices.DeleteFunc(slices.Clone(rows), func(row state.Row) bool { return row.Phase != phase })
		if len(inPhase) == 0 || phase == state.Idle {
			continue
		}
		part := fmt.Sprintf("%d %s", len(inPhase), phase)
		if first := inPhase[0]; parts == nil {
			part += " (" + inert.Replace(shortened(cmp.Or(first.Title, projectName(first), first.ID), 30)) + ")"
		}
		parts = append(parts, part)
	}
	if parts == nil {
		return nil
	}
	return []string{strings.Join(parts, ", ")}
}

// shortened returns text as at most so many characters, fit for a terminal.
func shortened(text string, limit int) string {
	chars := []rune(printable(text))
	if len(chars) > limit {
		chars = append(chars[:limit-1], '…')
	}
	return string(chars)
}
