// Reads a tool's call in the message stream.
/** @import {ToolBlock} from "../harness" */

/** Returns text that is not JSON as it is. */
export function parse(text = "") {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {ToolBlock} block */
export const argumentsOf = (block) => parse((block.kind ? block.call : block)?.argsRaw) || undefined;
