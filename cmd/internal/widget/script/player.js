// What the two sources of frames have in common: a box, and the clock of the act in it.
/** @import {Clock} from "./clock.js" */
/** @import {Page} from "./page.js" */
/** @import {Host, Play} from "./types" */
import { elapsed, timeInto } from "./clock.js";
import { div } from "./layer.js";

/** @template {Play} P */
export class Player {
  box = Object.assign(div(""), { id: "box" });
  /** It outlasts `clear`, so that an act goes on when it comes back into view. @type {P | undefined} */
  play;
  /** @type {Clock} */ clock = { origin: 0, speed: 1 };
  /** The element sets it before it asks for anything. @type {Page} */
  page = /** @type {any} */ (undefined);

  /** @param {Host} host */
  constructor(host) { this.host = host; }

  get duration() { return this.play ? this.play.frames * this.play.step : 0; }
  get elapsed() { return elapsed(this.clock, performance.now()); }
  get time() { return this.play ? timeInto(this.play, this.elapsed) : 0; }
  get runs() { return this.clock.held === undefined && !this.page.document.hidden; }

  /** @param {number} time */
  #setClock(time, paused = this.clock.held !== undefined, speed = this.clock.speed) {
    const step = this.play?.step ?? 1;
    this.clock = { origin: Math.floor((performance.now() - time / speed) / step) * step, speed, held: paused ? time : undefined };
  }

  /** @param {number} time */
  seek(time) {
    if (!this.play || !Number.isFinite(time)) return;
    this.play.linger = 0;
    this.#setClock(time < 0 ? time % this.duration + this.duration : time);
  }

  /** Takes `paused` and `speed` from the attributes. */
  setPace() {
    const { paused, speed } = this.host.options;
    if (speed === this.clock.speed && paused === (this.clock.held !== undefined)) return;
    this.#setClock(this.time, paused, speed);
    if (this.play) this.play.linger = 0;
  }

  /** Makes an act the one to draw. The same act goes on, a change starts at 0, and a loop at its phase.
   * @param {P} play its linger is the longest, of which the phase takes a share @param {number} phase */
  start(play, phase) {
    const old = this.play, time = this.time, { step, frames, entry, once } = play;
    const goesOn = old?.act === play.act && old.once === once && old.frames > 1;
    play.linger = once || this.clock.held !== undefined ? 0 : Math.round(play.linger * phase / step) * step;
    play.ended = old?.act === play.act && old.ended;
    this.play = play;
    this.#setClock(goesOn ? time : entry || once ? 0 : Math.floor(phase * frames) * step);
  }

  /** Returns when a layer's first frame is due on its document's timeline. @param {number} [linger] */
  originAfter(linger = 0) { return this.clock.origin + linger / this.clock.speed + this.page.lead; }
}
