// Unsent input, kept in localStorage until its card ends or its deadline passes.
/** @import {Input, Key} from "./types" */

const PREFIX = "buddy card ";
/** Twice what an answer may hold, in characters. The storage is the host's too. */
const MAX_LENGTH = 96_000;
/** How long past its deadline a draft is kept, in ms, in case the server's clock is behind. */
const GRACE = 3_600_000;

export class Draft {
  #name;

  /** @param {Key} key @param {number} deadline */
  constructor({ session, call }, deadline) {
    this.#name = `${PREFIX}${deadline} ${JSON.stringify([session, call])}`;
    attempt(() => {
      for (const name of Object.keys(localStorage)) {
        if (name.startsWith(PREFIX) && parseInt(name.slice(PREFIX.length)) + GRACE < Date.now()) localStorage.removeItem(name);
      }
    });
  }

  /** @returns {Input} */
  load() { return attempt(() => JSON.parse(localStorage.getItem(this.#name) ?? "")) ?? {}; }

  /** Reports whether it could. @param {Input} input */
  save(input) {
    const text = JSON.stringify(input);
    return text.length <= MAX_LENGTH && Boolean(attempt(() => (localStorage.setItem(this.#name, text), true)));
  }

  discard() { attempt(() => localStorage.removeItem(this.#name)); }
}

/** Storage may be full or turned off. @template T @param {() => T} use */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
