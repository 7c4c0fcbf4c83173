// buddy-avatar/render in Node.
/** @import {RenderOptions} from "../static/render" */
import { drawSVG } from "./draw-svg.js";
import { nodeEngine } from "./engine-node.js";

/** @param {RenderOptions} [options] */
export const renderSVG = async (options) => drawSVG(nodeEngine(), options);
