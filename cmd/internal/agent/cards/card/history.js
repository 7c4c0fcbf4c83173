const MAX_STEPS = 100;

/** The versions of a JSON value that undo and redo step through. @template T */
export class History {
  /** @type {string[]} */ #versions;
  #at = 0;
  /** @type {unknown} */ #gesture;

  /** @param {T} first */
  constructor(first) { this.#versions = [JSON.stringify(first)]; }

  /** Adds a version, or replaces the last if the same gesture made that. @param {T} value @param {unknown} [gesture] */
  record(value, gesture) {
    const text = JSON.stringify(value), continued = gesture !== undefined && gesture === this.#gesture;
    if (text === this.#versions[this.#at]) return;
    this.#versions = [...this.#versions.slice(0, continued ? this.#at : this.#at + 1), text].slice(-MAX_STEPS - 1);
    this.#at = this.#versions.length - 1;
    this.#gesture = gesture;
  }

  /** @param {-1 | 1} by */
  canStep(by) { return this.#at + by in this.#versions; }

  /** Returns the version before or after the present one, or that itself if there is none. @param {-1 | 1} by @returns {T} */
  step(by) {
    if (this.canStep(by)) this.#at += by;
    this.#gesture = undefined;
    return JSON.parse(this.#versions[this.#at]);
  }
}
