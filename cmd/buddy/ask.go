package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/state/jsonl"
)

type askFlags struct {
	session, title string
	actions        []string
	timeout        time.Duration
}

func askCommand() *cobra.Command {
	var f askFlags
	cmd := &cobra.Command{
		Use:   "ask FILE",
		Short: "Show a card on the dashboard, wait, and print the answer",
		Long: `Show a card on the dashboard, wait, and print the answer as JSON.
FILE holds HTML, or the card's parameters as a JSON object; - is standard input.
The status is 1 if time runs out. Ctrl-C cancels the card.`,
		Example: `  buddy ask review.html --title "Release 1.4" --action ship=Ship --action hold="Not yet"
  echo '{"flow": {"nodes": [{"id": "build"}, {"id": "test"}]}}' | buddy ask -`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			card, err := f.readCard(cmd, args[0])
			if err != nil {
				return badUsage(err)
			}
			return ask(cmd.Context(), cmd.OutOrStdout(), f.session, card)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.title, "title", "", "the `text` of the card's header")
	flags.StringArrayVar(&f.actions, "action", nil, "a button, as `ID[=LABEL]`; may be repeated")
	flags.DurationVar(&f.timeout, "timeout", 0, "how long to wait, from 1s to 1h (default 10m)")
	flags.StringVar(&f.session, "session", "", "the `id` of the session that is waiting (default one for the card alone)")
	return cmd
}

// readCard returns valid parameters: the file's, with the flags' on top.
func (f *askFlags) readCard(cmd *cobra.Command, path string) ([]byte, error) {
	in := cmd.InOrStdin()
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		in = file
	}
	card, err := parametersIn(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if f.title != "" {
		card["title"] = f.title
	}
	if cmd.Flags().Changed("timeout") {
		if f.timeout < cards.MinTimeout || f.timeout > cards.MaxTimeout {
			return nil, fmt.Errorf("bad timeout %v (want 1s to 1h)", f.timeout)
		}
		card["timeoutMs"] = f.timeout.Milliseconds()
	}
	var actions []map[string]string
	for _, action := range f.actions {
		id, label, _ := strings.Cut(action, "=")
		actions = append(actions, map[string]string{"id": id, "label": label})
		card["actions"] = actions
	}
	valid, err := cards.Parse(cards.Encode(card))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return cards.Encode(valid), nil
}

// parametersIn takes text for HTML unless it begins as JSON does.
func parametersIn(r io.Reader) (map[string]any, error) {
	text, err := io.ReadAll(io.LimitReader(jsonl.Text(r), cards.MaxRequestBytes+1))
	switch text = bytes.TrimSpace(text); {
	case err != nil:
		return nil, err
	case len(text) > cards.MaxRequestBytes:
		return nil, fmt.Errorf("longer than %d bytes", cards.MaxRequestBytes)
	case len(text) == 0:
		return nil, errors.New("empty (want HTML or a JSON object)")
	case !utf8.Valid(text) || bytes.ContainsRune(text, 0):
		return nil, errors.New("not text in UTF-8, or in UTF-16 with a byte order mark")
	case bytes.HasPrefix(text, []byte("```")):
		return nil, errors.New("begins with a Markdown fence (want the HTML or JSON inside it)")
	case !bytes.ContainsAny(text[:1], "{[/"):
		return map[string]any{"html": string(text)}, nil
	}
	object, err := jsonl.Object(text)
	if err != nil {
		return nil, err
	}
	parameters := map[string]any{}
	for name, value := range object.Map() {
		parameters[name] = json.RawMessage(value.Raw)
	}
	return parameters, nil
}

func ask(ctx context.Context, out io.Writer, session string, card []byte) error {
	dir, _ := os.Getwd() // without one the session is ungrouped
	question, err := cards.Ask(ctx, cards.Request{Session: session, Dir: dir, Card: card})
	if err != nil {
		return err
	}
	if question.Unseen() {
		warn(cards.NoPage)
	}
	result, err := question.Wait()
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(out, "%s\n", cards.Encode(result)); err != nil {
		return err
	}
	if result.Answer.Action == cards.Timeout {
		return errors.New("nobody answered the card in time")
	}
	return nil
}
