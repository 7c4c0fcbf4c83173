// Package mcp gives the tools buddy_card and buddy_vitals to any client of the
// Model Context Protocol.
package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"github.com/buddy-avatar/buddy/cmd/internal/agent/cards"
	"github.com/buddy-avatar/buddy/cmd/internal/agent/vitals"
)

// instructions reach the model even where the client, as Claude Code does, lists only the names of its tools.
const instructions = "buddy_card asks the user with an interactive card (a form, a draft to comment on or a graph to edit) " +
	"and returns the answer. buddy_vitals reports this computer's CPU, memory, disk and battery."

// NewServer returns the tools of one client. A call of buddy_card lasts at most
// wait, or if that is 0 as long as the client allows. The end of ctx cancels the cards.
func NewServer(ctx context.Context, version string, wait time.Duration) *sdk.Server {
	return newServer(version, &asker{lifetime: ctx, wait: wait})
}

func newServer(version string, a *asker) *sdk.Server {
	s := sdk.NewServer(&sdk.Implementation{Name: "buddy", Version: version}, &sdk.ServerOptions{Instructions: instructions})

	card := toolFrom(cards.Tool)
	card.Description += resumeHelp
	card.InputSchema.(object)["properties"].(object)["resume"] = object{
		"type": "string", "description": "Goes on waiting for the card whose result was pending. Give nothing else with it.",
	}
	s.AddTool(card, reportingErrors(a.call))

	monitor := vitals.NewMonitor()
	s.AddTool(toolFrom(vitals.Tool), reportingErrors(func(_ context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		scope, err := vitals.ParseScope(cmp.Or(gjson.GetBytes(r.Params.Arguments, "scope").String(), "all"))
		if err != nil {
			return nil, err
		}
		return textResult(monitor.Read(scope).Text()), nil
	}))
	return s
}

type object = map[string]any

func toolFrom(description string) *sdk.Tool {
	// Clients ask their user before they run a tool that may change something.
	tool := &sdk.Tool{Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}}
	_ = json.Unmarshal([]byte(description), tool) // it is embedded, and tested
	return tool
}

// reportingErrors gives a handler's errors to the model, which can act on them.
func reportingErrors(handle sdk.ToolHandler) sdk.ToolHandler {
	return func(ctx context.Context, r *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		result, err := handle(ctx, r)
		if err != nil {
			result = new(sdk.CallToolResult)
			result.SetError(err)
		}
		return result, nil
	}
}

func textResult(texts ...string) *sdk.CallToolResult {
	result := new(sdk.CallToolResult)
	for _, text := range texts {
		result.Content = append(result.Content, &sdk.TextContent{Text: text})
	}
	return result
}
