// In the worker: draws a whole loop as the two strips that a server would send.
/** @import {Engine} from "./engine.js" */
import { hasColors, paint } from "./paint.js";

/** Avatars that are playing get their turn after so many milliseconds. */
const SLICE = 6;

/** Returns PNG files of the ink's coverage and, if there are any, the other colours. @param {Engine} engine @param {string} query */
export async function drawStrips(engine, query) {
  const { handle, frames, side } = engine.open(query, 0);
  // Reading pixels back from a GPU would cost more than painting them.
  const newStrip = () => /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(side, side * frames).getContext("2d", { willReadFrequently: true }));
  const strips = [newStrip()];
  for (let frame = 0, since = performance.now(); frame < frames; frame++) {
    if (performance.now() - since > SLICE) {
      await new Promise((resolve) => setTimeout(resolve));
      since = performance.now();
    }
    const scene = engine.draw(handle, frame);
    if (hasColors(scene)) strips[1] ??= newStrip();
    strips.forEach((context, i) => {
      if (i && !hasColors(scene)) return;
      context.save();
      context.translate(0, side * frame);
      context.beginPath();
      context.rect(0, 0, side, side);
      context.clip();
      paint(context, scene, "#000", i ? "colors" : "ink");
      context.restore();
    });
  }
  engine.close(handle);
  return Promise.all(strips.map(({ canvas }) => canvas.convertToBlob().finally(() => canvas.width = 0)));
}
