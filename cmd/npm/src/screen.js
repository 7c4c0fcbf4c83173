// In the worker: plays a track on one canvas, and eases its live inputs.
/** @import {Engine} from "./engine.js" */
/** @import {Direction, Inputs} from "./types" */
import { elapsed, frameAt, restsAt, timeInto } from "../../internal/widget/script/clock.js";
import { NO_INPUTS } from "./engine.js";
import { contextOf, paint } from "./paint.js";

/** For each of the inputs' numbers, the time in which it covers 63% of the way, in milliseconds. */
const EASING = [70, 70, 140, 130, 140, 160, 140];
/** A level rises faster than it falls, as on a meter. */
const LEVEL = 3, RISING_LEVEL = 35;
/** Where each value is, and its weight. */
const WEIGHTED = [[0, 2], [1, 2], [LEVEL, 4], [5, 6]];
const CLOSE_ENOUGH = 0.002;

export class Screen {
  #engine;
  #context;
  /** @type {Direction} */ direction;
  /** As they are drawn now. */
  inputs = [...NO_INPUTS];
  #targets = NO_INPUTS;
  /** When the inputs were last moved, while they are on their way. @type {number | undefined} */
  #easedAt;
  /** What is on the canvas. */
  #frame = NaN;
  #scene = new Int32Array();

  /** @param {Engine} engine @param {OffscreenCanvas} canvas @param {Direction} direction */
  constructor(engine, canvas, direction) {
    this.#engine = engine;
    this.#context = contextOf(canvas);
    this.direction = direction;
  }

  /** @param {Direction} direction */
  direct(direction) {
    if (direction.ink !== this.direction.ink) this.#scene = new Int32Array();
    this.direction = direction;
    this.#frame = NaN;
  }

  /** Sets where the inputs are to go. @param {Inputs} targets @param {number} now */
  steer(targets, now) {
    const inputs = this.inputs;
    for (const [value, weight] of WEIGHTED) { // one that ends fades out where it is, and one that begins fades in where it is to be
      if (!targets[weight]) targets[value] = inputs[value];
      else if (!inputs[weight]) inputs[value] = targets[value];
    }
    this.#targets = targets;
    this.#easedAt ??= now - this.direction.play.step;
  }

  /** @param {number} now */
  #ease(now) {
    const { runs, play } = this.direction, time = Math.max(now - (this.#easedAt ?? now), 0);
    const jumps = !runs || play.still || !this.#scene.length;
    this.#easedAt = undefined;
    this.inputs = this.inputs.map((from, i) => {
      const to = this.#targets[i];
      if (jumps || Math.abs(to - from) < CLOSE_ENOUGH) return to;
      this.#easedAt = now;
      return to + (from - to) * Math.exp(-time / (i === LEVEL && to > from ? RISING_LEVEL : EASING[i]));
    });
  }

  /** Paints the frame for a time unless it is there already, and reports whether more will come. @param {number} now */
  tick(now) {
    const { play, clock, ink, runs } = this.direction, time = timeInto(play, elapsed(clock, now));
    const frame = play.still ? -1 : frameAt(play, time), easedAt = this.#easedAt;
    const eases = easedAt !== undefined && (!runs || play.still || Math.floor(now / play.step) !== Math.floor(easedAt / play.step));
    if (eases) this.#ease(now);
    if (eases || frame !== this.#frame) {
      this.#frame = frame;
      this.#show(this.#engine.draw(play.handle, frame, this.inputs), ink);
    }
    return runs && (time < restsAt(play) || this.#easedAt !== undefined);
  }

  /** @param {Int32Array} scene @param {string} ink */
  #show(scene, ink) {
    const old = this.#scene, context = this.#context, [side] = scene;
    if (scene.length === old.length && scene.every((n, i) => n === old[i])) return;
    this.#scene = scene.slice();
    if (context.canvas.width === side && context.canvas.height === side) context.clearRect(0, 0, side, side);
    else context.canvas.width = context.canvas.height = side;
    paint(context, scene, ink);
  }

  /** Frees the pixels now, rather than when the collector runs, and forgets the inputs. */
  clear() {
    this.#context.canvas.width = this.#context.canvas.height = 1;
    this.#context.clearRect(0, 0, 1, 1); // only painting reaches the screen
    [this.#scene, this.inputs, this.#targets] = [new Int32Array(), [...NO_INPUTS], NO_INPUTS];
  }
}
