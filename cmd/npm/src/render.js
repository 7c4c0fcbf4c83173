// buddy-avatar/render in a browser. The engine is fetched on first use.
/** @import {RenderOptions} from "../static/render" */
import { compileEngine } from "./compile.js";
import { drawSVG } from "./draw-svg.js";
import { Engine } from "./engine.js";

/** @type {Promise<Engine> | undefined} */ let loading;

/** @param {RenderOptions} [options] */
export async function renderSVG(options) {
  let engine;
  try {
    engine = await (loading ??= compileEngine().then(Engine.start));
    return drawSVG(engine, options);
  } finally {
    if (!engine || engine.isBroken) loading = undefined;
  }
}
