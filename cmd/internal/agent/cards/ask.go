package cards

import (
	"bytes"
	"context"
	_ "embed" // for the tool
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/home"
)

// Tool describes buddy_card to a model, as JSON in the form of MCP.
//
//go:embed tool.json
var Tool string

// NoPage is what to tell the user of a card that is [Question.Unseen].
const NoPage = `no page is open to show the card, which is waiting; "buddy status --link" prints the dashboard's link`

// A Question is a card that is open on the user's server.
type Question struct{ response *http.Response }

// Ask returns once the card is open. The end of ctx cancels it. The caller must call Wait.
func Ask(ctx context.Context, r Request) (*Question, error) {
	response, err := home.Request(ctx, http.MethodPost, AskPath, bytes.NewReader(Encode(r))) //nolint:bodyclose // Wait does
	if err != nil {
		return nil, err
	}
	return &Question{response}, nil
}

// Unseen reports whether no browser followed the server when the card opened.
func (q *Question) Unseen() bool { return q.response.Header.Get(pagesHeader) == "0" }

// Wait returns once the card has ended. Without an error, the result has an answer.
func (q *Question) Wait() (Result, error) {
	defer q.response.Body.Close()
	var result Result
	if err := json.NewDecoder(q.response.Body).Decode(&result); err != nil {
		return Result{}, fmt.Errorf("the server went away before the card was answered: %w", err)
	}
	if result.Answer == nil {
		return Result{}, errors.New(result.Error)
	}
	return result, nil
}
