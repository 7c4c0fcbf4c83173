// Sessions in words.
/** @import {Row, View} from "../ui/types" */
import { phaseName } from "../ui/words.js";
import { words } from "./words.js";

const SOURCES = new Map([["claude", "Claude Code"], ["codex", "Codex"], ["dsh", "DeepSeek Harness"], ["run", "buddy run"], ["ask", "Card"]]);

/** @param {Row} row */
export const titleOf = (row) => row.title.trim() || row.id;

/** @param {Row} row */
export const sourceOf = (row) => SOURCES.get(row.source) ?? row.source;

/** A workspace's id may be a UUID, so its directory is the better name. @param {Row} row */
export const projectOf = ({ project, cwd }) => (cwd || project).split(/[\\/]/).findLast(Boolean) ?? (project || words.noProject);

/** @param {View} view */
export const phaseOf = (view) => phaseName(view, words);

/** Returns what there is to add to the phase: a tool, a wait, an error's code. @param {View} view */
export function detailOf({ row, display, seen }) {
  if (seen && display === "idle") return `${words[row.outcome === "done" ? "done" : "blocked"].toLowerCase()}, ${words.seen}`;
  if (display === "thinking" && row.retrying) return words.retrying;
  if (Object.hasOwn(words.details, row.detail)) return words.details[row.detail];
  return display === "blocked" ? row.detail.toLowerCase().replaceAll("_", " ") : row.detail;
}

/** Returns a time in its largest unit. @param {number} ms */
export function shortDuration(ms) {
  const amounts = [1, 60, 3600, 86400].map((seconds) => Math.max(0, Math.floor(ms / 1000 / seconds)));
  const unit = Math.max(0, amounts.findLastIndex(Boolean));
  return amounts[unit] + words.units[unit];
}

/** Leaves equal text alone, so that a selection in it survives and it is not announced again.
 * @param {Node} node @param {string} text */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
