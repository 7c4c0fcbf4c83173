// Unsent input, kept in localStorage until its card ends or its deadline passes. All tabs share it.
/** @import {Input, Key} from "./types" */

const PREFIX = "buddy card ";
/** Twice what an answer may hold, in characters. The storage is the host's too. */
const MAX_LENGTH = 96_000;
/** How long past its deadline a draft is kept, in ms, in case the server's clock is behind. */
const GRACE = 3_600_000;

export class Draft {
  #name;
  /** What this tab last stored. @type {string | undefined} */ #written;
  #discarded = new AbortController();

  /**
   * @param {Key} key @param {number} deadline
   * @param {(input: Input, before: Input) => void} changed is told what another tab stores @param {AbortSignal} signal
   */
  constructor({ session, call }, deadline, changed, signal) {
    this.#name = `${PREFIX}${deadline} ${JSON.stringify([session, call])}`;
    addEventListener("storage", ({ key, newValue, oldValue }) => {
      if (key === this.#name && newValue) changed(parse(newValue), parse(oldValue));
    }, { signal: AbortSignal.any([signal, this.#discarded.signal]) });
    attempt(() => {
      for (const name of Object.keys(localStorage)) {
        if (name.startsWith(PREFIX) && parseInt(name.slice(PREFIX.length)) + GRACE < Date.now()) localStorage.removeItem(name);
      }
    });
  }

  load() { return parse(attempt(() => localStorage.getItem(this.#name))); }

  /**
   * Reports whether it could. A card's scripts also run in tabs that nobody uses,
   * so only the user may replace what another tab has stored.
   * @param {Input} input @param {boolean} byUser
   */
  save(input, byUser) {
    const text = JSON.stringify(input);
    return text.length <= MAX_LENGTH && Boolean(attempt(() => {
      const stored = localStorage.getItem(this.#name);
      if (byUser || stored === null || stored === this.#written) localStorage.setItem(this.#name, this.#written = text);
      return true;
    }));
  }

  discard() {
    this.#discarded.abort();
    attempt(() => localStorage.removeItem(this.#name));
  }
}

/** @param {string | null | undefined} text @returns {Input} */
const parse = (text) => attempt(() => JSON.parse(text ?? "")) ?? {};

/** Storage may be full or turned off. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
