// "#shell" in Node: the box, with this very avatar's still in it.
import { INPUTS, LOOKS } from "../../internal/widget/script/options.js";
import { INKS } from "./builtin.js";
import { nodeEngine } from "./engine-node.js";
import { optionsOf, wrap } from "./wrap.js";

/** @param {Record<string, string | undefined>} attributes */
export function shell(attributes) {
  const options = optionsOf(attributes);
  if (attributes.character) return wrap(options, ""); // only the browser can resolve its URL
  const query = options.query([...LOOKS, ...INPUTS].filter((name) => name !== "fps" && name !== "loop")), engine = nodeEngine();
  query.set(...options.subject);
  query.set("scale", "2");
  if (options.followsPointer) query.delete("gaze");
  if (attributes.project !== undefined) query.set("project", attributes.project);
  try {
    const { handle, ink, radius } = engine.open(`${query}`, 0);
    engine.close(handle);
    options.radius = radius;
    if (attributes.label !== undefined) query.set("label", attributes.label);
    const color = options.color(INKS, ink).replace(/[&"<>]/g, (c) => `&#${c.charCodeAt(0)};`);
    return wrap(options, `<svg color="${color}"${engine.renderSVG(query).trim().slice("<svg".length)}`);
  } catch (error) {
    if (/** @type {Error} */ (error).cause !== 400) throw error;
    return wrap(options, ""); // a bad value must not fail the whole page
  }
}
