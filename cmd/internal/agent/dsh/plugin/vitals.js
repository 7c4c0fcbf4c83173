// The tool buddy_vitals. buddy serve takes the readings and words them.
/** @import {Tool} from "../harness" */
/** @import {Child} from "./child.js" */

/** How long buddy may take, in ms. It gives each metric 3 s. */
const PATIENCE = 10_000;

/** @param {Child} child @returns {Tool} */
export const vitalsTool = (child) => ({
  name: "buddy_vitals",
  description: `Check how this computer is doing: CPU, memory, disk, battery, network, load and the busiest processes. \
It only reads, and returns at once. You get a short report, and the user sees a live card, so there is no need to repeat the figures.`,
  parameters: {
    type: "object",
    properties: {
      scope: {
        type: "string",
        enum: ["all", "cpu", "mem", "disk", "battery", "net", "load", "process"],
        description: "What to read. The default is all, which adds a score out of 100.",
      },
    },
  },
  output: {
    schema: { type: "object" },
    render: (_, { text }) => [{ type: "text", text }],
    presentationMeta: (_, { scope, cards }) => ({ scope, cards }),
  },
  isConcurrencySafe: () => true,
  async execute(args, { signal }) {
    const scope = Object(args).scope ?? "all";
    const query = new URLSearchParams({ scope: (typeof scope === "string" ? scope : JSON.stringify(scope)).slice(0, 100) });
    return child.ask(`/vitals.json?${query}`, { signal: AbortSignal.any([signal, AbortSignal.timeout(PATIENCE)]) });
  },
});
