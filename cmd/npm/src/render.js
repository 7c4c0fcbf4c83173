// buddy-avatar/render in a browser. The engine is fetched on first use.
/** @import {RenderOptions} from "../static/render" */
import { compileEngine } from "./compile.js";
import { drawSVG } from "./draw-svg.js";
import { Engine } from "./engine.js";

/** @type {Promise<Engine> | undefined} */ let loading;

/** @param {RenderOptions} [options] */
export async function renderSVG(options) {
  loading ??= compileEngine().then(Engine.start);
  loading.catch(() => { loading = undefined; });
  return drawSVG(await loading, options);
}
