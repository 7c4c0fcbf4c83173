// Plays one act after another in a box: the clock, the changes and the dissolves.
/** @import {Play} from "../manifest" */
import { div, Layer } from "./layer.js";

/** The players that need the main thread, with their frame times. @type {Map<Player, number>} */
const awake = new Map();
let ticking = false;

/** One timer serves all, on whole frames of the page's clock. */
function wake() {
  if (ticking || !awake.size) return;
  ticking = true;
  const step = Math.min(...awake.values());
  setTimeout(() => {
    for (const player of [...awake.keys()]) player.draw();
    ticking = false;
    wake();
  }, step - performance.now() % step + 1);
}

export class Player {
  box = Object.assign(div(""), { id: "box" });
  /** It outlasts `clear`, so that an act goes on when it comes back into view. @type {Play | undefined} */
  play;
  /** @type {Layer | undefined} */ #layer;
  // The clock: when the act began on the page's timeline, or the time it is held at.
  #origin = 0;
  #speed = 1;
  /** @type {number | undefined} */ #held;

  get showing() { return this.#layer ? this.play?.act : undefined; }

  get duration() { return this.play ? this.play.loop.frames * this.play.step : 0; }

  /** The clock's time, less the halt after a change. */
  get time() {
    if (!this.play) return 0;
    const time = this.#clock(), { entry, linger } = this.play;
    return time < entry ? time : Math.max(entry, time - linger);
  }

  #clock() { return this.#held ?? Math.max(0, performance.now() - this.#origin) * this.#speed; }

  /** @param {number} time */
  #setClock(time, paused = this.#held !== undefined) {
    const step = this.play?.step ?? 1;
    this.#held = paused ? time : undefined;
    this.#origin = Math.floor((performance.now() - time / this.#speed) / step) * step;
  }

  /** @param {number} time */
  seek(time) {
    if (!this.play || !Number.isFinite(time)) return;
    this.play.linger = 0;
    this.#setClock(time < 0 ? time % this.duration + this.duration : time);
    this.draw();
  }

  /** @param {{paused: boolean, speed: number}} pace */
  setPace({ paused, speed }) {
    if (speed === this.#speed && paused === (this.#held !== undefined)) return;
    const time = this.time;
    this.#speed = speed;
    this.#setClock(time, paused);
    if (this.play) this.play.linger = 0;
  }

  /** Makes an act the one to draw. It returns false if that is on screen already.
   * @param {Play} play @param {number} phase @param {number} dissolve */
  begin(play, phase, dissolve) {
    const old = this.play, layer = this.#layer;
    if (old?.act === play.act && old.loop.id === play.loop.id && layer) return false;
    const goesOn = old?.act === play.act && old.loop.frames > 1, time = this.time;
    this.play = play;
    this.#setClock(goesOn ? time : play.clip ? 0 : Math.floor(phase * play.loop.frames) * play.step);
    if (!layer) this.box.append(div(""));
    else if (dissolve && old?.act !== play.act && this.#held === undefined) this.#dissolve(layer, dissolve / this.#speed);
    return true;
  }

  /** What is showing, a dissolve included, fades out as one. Adding the two pictures keeps solid what is solid in both.
   * @param {Layer} layer @param {number} duration */
  #dissolve(layer, duration) {
    layer.freeze();
    const past = div("fading", ...this.box.children), next = div("fading");
    this.box.append(past, next);
    this.#layer = undefined;
    next.animate({ opacity: [0, 1] }, duration);
    past.animate({ opacity: [1, 0] }, { duration, fill: "forwards" }).onfinish = () => {
      layer.remove();
      past.remove();
      next.className = "";
    };
  }

  clear() {
    this.#layer?.remove();
    this.#layer = undefined;
    this.box.replaceChildren();
  }

  /** Shows the frame for the clock's time, and stays awake if the compositor cannot go on alone. */
  draw() {
    const { play, time } = this;
    awake.delete(this);
    if (!play || !this.box.firstChild) return;
    const sprite = play.clip && time < play.entry - 1e-6 ? play.clip : play.loop;
    if (this.#layer?.sprite !== sprite) {
      this.#layer?.remove();
      this.#layer = new Layer(sprite, play.step, sprite === play.loop);
      this.box.lastElementChild?.append(this.#layer.element);
    }
    const runs = this.#held === undefined && !document.hidden;
    const changing = this.#clock() < play.entry + play.linger, lingers = changing && sprite === play.loop;
    const origin = this.#origin + (changing ? 0 : play.linger / this.#speed);
    this.#layer.show(Math.floor(time / play.step + 1e-6), runs && !lingers ? origin : undefined, this.#speed);
    if (runs && (changing || sprite.svgs && sprite.frames > 1)) {
      awake.set(this, play.step);
      wake();
    }
  }
}
