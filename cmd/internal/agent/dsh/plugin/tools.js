// The tools buddy_card and buddy_vitals. buddy serve checks their arguments and does their work.
/** @import {HostContext, Tool, ToolDescription} from "../harness" */
/** @import {Child} from "./child.js" */
/** @import {Gate} from "./gate.js" */

/** How long a check-up may take, in ms. buddy gives each metric 3 s. */
const TIMEOUT = 10_000;

/** @param {ToolDescription} tool */
const common = ({ name, description, inputSchema }) => ({ name, description, parameters: inputSchema, isConcurrencySafe: () => true });

/** @param {ToolDescription} tool @param {Child} child @param {HostContext} ctx @param {Gate} gate @returns {Tool} */
export const cardTool = (tool, child, ctx, gate) => ({
  ...common(tool),
  output: { schema: { type: "object" }, render: (_, result) => [{ type: "text", text: JSON.stringify(result) }] },
  async execute(card, { agent, callId, signal }) {
    const obstacle = gate.closed ?? (child.ready ? undefined : "buddy is not running");
    if (obstacle) throw new Error(`no card can be shown: ${obstacle}`);
    // By the same rule DSH refuses its own questions. A subagent has no row, so nobody would see it wait.
    if (!(ctx.get("agents")?.roots?.().includes(agent) ?? agent.session.header.origin !== "subagent")) {
      throw new Error("a subagent cannot ask the user; put the open question in your final result instead");
    }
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

/** @param {ToolDescription} tool @param {Child} child @returns {Tool} */
export const vitalsTool = (tool, child) => ({
  ...common(tool),
  description: `${tool.description} The user sees a live card, so there is no need to repeat the figures.`,
  output: {
    schema: { type: "object" },
    render: (_, { text }) => [{ type: "text", text }],
    presentationMeta: (_, { scope, cards }) => ({ scope, cards }),
  },
  async execute(args, { signal }) {
    const scope = Object(args).scope ?? "all";
    const query = new URLSearchParams({ scope: (typeof scope === "string" ? scope : JSON.stringify(scope)).slice(0, 100) });
    return child.ask(`/vitals.json?${query}`, { signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT)]) });
  },
});
