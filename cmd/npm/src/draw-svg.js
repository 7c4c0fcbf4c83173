// Turns an object of options into the engine's call.
/** @import {RenderOptions} from "../static/render" */
/** @import {Engine} from "./engine.js" */

/** @param {Engine} engine @param {RenderOptions} [options] */
export function drawSVG(engine, { character, ...options } = {}) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined && value !== null) query.append(key.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), `${value}`);
  }
  if (character && typeof character !== "object") throw new TypeError("character: want the bytes of a packed character");
  return engine.renderSVG(query, character && new Uint8Array(character));
}
