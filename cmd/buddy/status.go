package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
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
	var asJSON, asLine, link bool
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show what each agent is doing",
		Example: `  buddy status
  tmux set -g status-right '#(buddy status --line)'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			limit := 10 * time.Second
			if asLine {
				limit = briefly
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), limit)
			defer cancel()
			out := cmd.OutOrStdout()
			if link {
				return printLink(ctx, out)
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
			switch {
			case asLine: // an error would be repeated at every prompt
				return printLines(out, statusLine(snapshot.Sessions))
			case err != nil:
				return err
			case len(snapshot.Sessions) == 0:
				return printLines(out, []string{`No sessions. Try "buddy run -- COMMAND" or "buddy hook config claude".`})
			}
			return printStatusTable(out, snapshot)
		},
	}
	flags := cmd.Flags()
	flags.BoolVar(&asJSON, "json", false, "print the server's state.json")
	flags.BoolVar(&asLine, "line", false, "print one line for tmux or a prompt; nothing if all is idle or there is no server")
	flags.BoolVar(&link, "link", false, "print a link that opens the dashboard, and works once")
	cmd.MarkFlagsMutuallyExclusive("json", "line", "link")
	return cmd
}

func printLink(ctx context.Context, w io.Writer) error {
	response, err := home.Request(ctx, http.MethodPost, "/link", nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Link string }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return err
	}
	return printLines(w, []string{printable(strings.TrimSuffix(response.Request.URL.String(), "/link") + answer.Link)})
}

// byUrgency lists first the phases that need a person.
var byUrgency = []state.Phase{state.Waiting, state.Blocked, state.Done, state.Working, state.Thinking, state.Idle}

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
