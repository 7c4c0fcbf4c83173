// The tool buddy_card. buddy serve checks its arguments and keeps its deadline.
/** @import {Tool} from "../harness" */
/** @import {Child} from "./child.js" */

const DESCRIPTION = `Show the user an interactive card in the chat, and wait for the answer. Use it when a choice, a form, \
a draft to comment on or a plan to rearrange is easier to see than to describe. Give exactly one of html and flow. \
Several calls in one step appear together.

The result is {ok, answer: {action, payload: {fields, flow?}, state, comments: [{selector, label, text}], message?}}. \
action is the id that the user chose, or "done" or "flow" (the Hand back button), or "timeout" (nobody answered). \
"done" carries no verdict: it is not approval. If you need a decision, list actions.`;

const HTML = `A self-contained document or fragment, up to 256 KiB. It has no network: only inline scripts, inline styles \
and data: images work, and links, storage and form submission do not. Plain controls are already styled. The theme may be \
light or dark, so take colours from var(--text), --muted, --surface, --sunken, --line, --accent, --good, --warn and --bad. \
data-visual-field="NAME" on an input, select or textarea puts its value in payload.fields. \
A click on data-visual-action="ID" submits, adding the JSON object in data-visual-payload to payload. \
The user can comment on any element; data-part="NAME" gives it a readable selector. \
Scripts have dshVisual: root, data, state, setState(json), resize(px), and followUp(action, payload, message), \
which submits but only just after a click or key press in the card.`;

const string = { type: "string" }, number = { type: "number" };
/** @param {string[]} required @param {object} properties */
const listOf = (required, properties) => ({ type: "array", items: { type: "object", required, properties } });

/** @param {Child} child @returns {Tool} */
export const cardTool = (child) => ({
  name: "buddy_card",
  description: DESCRIPTION,
  parameters: {
    type: "object",
    properties: {
      html: { ...string, description: HTML },
      flow: {
        type: "object",
        description: "A graph of up to 200 nodes for the user to edit. Leave out x and y to have it laid out.",
        required: ["nodes"],
        properties: {
          nodes: listOf(["id", "label"], { id: string, label: string, x: number, y: number }),
          edges: listOf(["from", "to"], { from: string, to: string, label: string }),
        },
      },
      title: { ...string, description: "Plain text for the header." },
      data: { type: "object", description: "Given to scripts as dshVisual.data." },
      height: { ...number, description: "The starting height in pixels, 160 to 900." },
      actions: {
        ...listOf(["id", "label"], { id: string, label: string }),
        description: "Up to 8 buttons, the main one first. The ids done, flow, timeout and cancelled are reserved.",
      },
      timeoutMs: { ...number, description: "How long to wait, 1000 to 3600000. The default is 600000." },
    },
  },
  output: { schema: { type: "object" }, render: (_, result) => [{ type: "text", text: JSON.stringify(result) }] },
  isConcurrencySafe: () => true,
  async execute(card, { agent, callId, signal }) {
    if (!child.ready) throw new Error("buddy is not running, so no card can be shown");
    try {
      return await child.ask("/cards/ask", { body: { session: agent.session.id, call: callId, card }, signal });
    } catch (error) {
      // DSH replaces what a stopped call returns by an abort error of its own, but not what it throws.
      if (signal.aborted) return { ok: false };
      const lost = error instanceof Error && "code" in error;
      throw lost ? new Error("buddy stopped before the card was answered", { cause: error }) : error;
    }
  },
});
