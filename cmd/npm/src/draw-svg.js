// Turns an object of options into the engine's call.
/** @import {RenderOptions} from "../static/render" */
/** @import {Engine} from "./engine.js" */

/** @type {WeakMap<object, string>} */ const characters = new WeakMap();

/** @param {Engine} engine @param {RenderOptions} [options] */
export function drawSVG(engine, { character, ...options } = {}) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(options)) {
    if (value !== undefined && value !== null) query.append(key.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`), `${value}`);
  }
  if (character) {
    if (typeof character !== "object") throw new TypeError("character: want the bytes of a packed character");
    const name = characters.get(character) ?? engine.addCharacter(new Uint8Array(character));
    characters.set(character, name);
    query.set("character", name);
  }
  return engine.renderSVG(`${query}`);
}
