// In the worker: draws a whole loop as one picture, with the frames in columns.
/** @import {Engine} from "./engine.js" */
import { contextOf, paint } from "./paint.js";

/** Avatars that are playing get their turn after so many milliseconds. */
const SLICE = 6;
/** Chromium wakes the main thread when a loop jumps much further than this. */
const TALLEST = 2400;

/** @param {Engine} engine @param {string} query @param {string} ink */
export async function drawStrip(engine, query, ink) {
  const { handle, frames, side } = engine.open(query, 0);
  const columns = Math.ceil(frames / Math.floor(TALLEST / side)), rows = Math.ceil(frames / columns);
  const context = contextOf(new OffscreenCanvas(side * columns, side * rows));
  for (let frame = 0, since = performance.now(); frame < frames; frame++) {
    if (performance.now() - since > SLICE) {
      await new Promise((resolve) => setTimeout(resolve));
      since = performance.now();
    }
    context.save();
    context.translate(side * Math.floor(frame / rows), side * (frame % rows));
    context.beginPath();
    context.rect(0, 0, side, side);
    context.clip();
    paint(context, engine.draw(handle, frame), ink);
    context.restore();
  }
  engine.close(handle);
  const image = context.canvas.transferToImageBitmap();
  context.canvas.width = 0; // frees its pixels now
  return image;
}
