// "#shell" on a server that is not Node, where no engine can start at once: only the box.
import { optionsOf, wrap } from "./wrap.js";

/** @param {Record<string, string | undefined>} attributes */
export const shell = (attributes) => wrap(optionsOf(attributes), "");
