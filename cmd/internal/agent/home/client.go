package home

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/state"
)

// Request asks the user's server for a path such as "/state.json", with the
// token. The server is looked for anew each time, since it may have moved. Any
// status but 200 is an error; otherwise the caller must close the body.
func Request(ctx context.Context, method, path string, body io.Reader) (*http.Response, error) {
	dir, err := Find()
	if err != nil {
		return nil, err
	}
	base, err := dir.Address()
	if err != nil {
		return nil, err
	}
	token, err := dir.Token()
	if err != nil {
		return nil, fmt.Errorf("no token: %w (if the server was given BUDDY_TOKEN, set that here too)", err)
	}
	request, err := http.NewRequestWithContext(ctx, method, base+path, body)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+token)

	// A bare transport follows neither redirects nor the environment's proxy,
	// so the token goes to this address alone.
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", request.URL.Redacted(), err)
	}
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		var refusal struct{ Error string }
		if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&refusal) != nil || refusal.Error == "" {
			refusal.Error = response.Status
		}
		if response.StatusCode == http.StatusUnauthorized {
			refusal.Error = "the token was refused (want the server's own BUDDY_TOKEN, or its BUDDY_HOME)"
		}
		return nil, fmt.Errorf("%s: %s", request.URL.Redacted(), refusal.Error)
	}
	return response, nil
}

// Send posts events to the user's server.
func Send(ctx context.Context, messages ...state.Message) error {
	lines, err := state.Batch(messages...)
	if err != nil {
		return err
	}
	response, err := Request(ctx, http.MethodPost, "/events", bytes.NewReader(lines))
	if err != nil {
		return err
	}
	return response.Body.Close()
}
