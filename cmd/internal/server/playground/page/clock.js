// One clock for every avatar that moves. It counts the widget's frames.
import { FPS } from "./catalogue.js";

/** @param {number} frames */
export const milliseconds = (frames) => frames * 1000 / FPS;

/** The remainder that is never negative. @param {number} frame @param {number} length */
export const wrap = (frame, length) => (frame % length + length) % length;

/** It fires "change" when it jumps, stops, starts or takes another speed. */
class Clock extends EventTarget {
  paused = false;
  speed = 1;
  #frame = 0;
  #since = performance.now();

  get frame() {
    return this.#frame + (this.paused ? 0 : Math.floor((performance.now() - this.#since) * this.speed / milliseconds(1)));
  }

  /** @param {{frame?: number, paused?: boolean, speed?: number}} change */
  set({ frame = this.frame, paused = this.paused, speed = this.speed }) {
    [this.#frame, this.#since, this.paused, this.speed] = [frame, performance.now(), paused, speed];
    this.dispatchEvent(new Event("change"));
  }
}

export const clock = new Clock();
