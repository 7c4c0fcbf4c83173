// The worker: one engine and one clock for all of a page's canvases. connection.js calls it.
/** @import {Direction} from "./types" */
import { drawStrip } from "./draw-strip.js";
import { Engine } from "./engine.js";
import { Screen } from "./screen.js";

/** @type {Engine} */ let engine;
/** @type {Map<number, Screen>} */ const screens = new Map();
/** Those with more frames to come. While there are none, nothing runs. @type {Set<Screen>} */
const moving = new Set();
let scheduled = false;

/** How far this thread's clock is ahead of the page's. The quickest message tells best; `timeOrigin` drifts when a computer sleeps. */
let lead = Infinity;
const pageTime = (time = performance.now()) => time - lead;

/** @param {Screen} screen @param {number} now */
function advance(screen, now) {
  if (screen.tick(now)) moving.add(screen);
  else moving.delete(screen);
}

function schedule() {
  if (scheduled || !moving.size) return;
  scheduled = true;
  const directions = [...moving].map(({ direction }) => direction);
  const step = Math.min(...directions.map(({ play }) => play.step)), wait = step - pageTime() % step;
  // A hidden window gives its workers no animation frames, though an avatar in its pop-out needs them.
  if (directions.some(({ away }) => away)) setTimeout(tick, wait + 1);
  else if (step < 17) requestAnimationFrame(tick);
  else setTimeout(() => requestAnimationFrame(tick), wait);
}

/** @param {number} [time] */
function tick(time) {
  scheduled = false;
  for (const screen of moving) advance(screen, pageTime(time));
  schedule();
}

const methods = {
  /** @param {WebAssembly.Module} module */
  async start(module) { engine = await Engine.start(module); },
  addCharacter: (/** @type {Uint8Array} */ packed) => engine.addCharacter(packed),
  open: (/** @type {string} */ query, /** @type {number} */ from) => engine.open(query, from),
  close: (/** @type {number} */ handle) => engine.close(handle),
  drawStrip: (/** @type {string} */ query, /** @type {string} */ ink) => drawStrip(engine, query, ink),

  /** @param {number} handle @param {number} from @param {number} frame */
  change(handle, from, frame) {
    engine.change(handle, from, frame, [...screens.values()].find(({ direction }) => direction.play.handle === from)?.inputs);
  },

  /** Plays a track, and paints its first frame at once.
   * @param {number} id @param {Direction} direction @param {string} inputs @param {OffscreenCanvas} [canvas] with a new id */
  show(id, direction, inputs, canvas) {
    if (canvas) screens.set(id, new Screen(engine, canvas, direction));
    const screen = /** @type {Screen} */ (screens.get(id));
    screen.direct(direction);
    try {
      screen.steer(engine.parseInputs(inputs), pageTime());
    } finally { // a bad input leaves the last good ones
      advance(screen, pageTime());
      schedule();
    }
  },

  /** @param {number} id @param {string} inputs */
  steer(id, inputs) {
    const screen = /** @type {Screen} */ (screens.get(id));
    screen.steer(engine.parseInputs(inputs), pageTime());
    moving.add(screen);
    schedule();
  },

  /** @param {number} id @param {boolean} isKept whether it may be shown again */
  hide(id, isKept) {
    const screen = /** @type {Screen} */ (screens.get(id));
    if (!isKept) screens.delete(id);
    moving.delete(screen);
    screen.clear();
  },
};

/** @typedef {typeof methods} Methods */

onmessage = async ({ data: { id, sent, method, args } }) => {
  lead = Math.min(lead, performance.now() - sent);
  try {
    const result = await Reflect.apply(Reflect.get(methods, method), undefined, args);
    if (id) postMessage({ id, result }, { transfer: result instanceof ImageBitmap ? [result] : [] });
  } catch (error) {
    const { message, cause } = /** @type {Error} */ (error);
    postMessage({ id, error: { message, cause } });
  }
};
