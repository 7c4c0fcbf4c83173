import { element } from "../ui/dom.js";
import { words } from "./words.js";

/** Below this many seconds, each of them is counted. */
const SOON = 120;

/** The time that an open card has left. */
export class Countdown {
  element = element("time", { className: "deadline", role: "timer" });

  #now;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;

  /** @param {() => number} now the server's clock @param {AbortSignal} signal */
  constructor(now, signal) {
    this.#now = now;
    signal.addEventListener("abort", () => this.show(undefined));
  }

  /** @param {number | undefined} deadline */
  show(deadline) {
    clearTimeout(this.#timer);
    this.element.hidden = !deadline;
    if (!deadline) return;
    const seconds = Math.max(0, Math.floor((deadline - this.#now()) / 1000)), soon = seconds < SOON;
    const text = soon ? words().secondsLeft(seconds) : words().minutesLeft(Math.floor(seconds / 60));
    if (text !== this.element.textContent) this.element.textContent = text;
    this.element.classList.toggle("soon", soon);
    this.element.dateTime = new Date(deadline).toISOString();
    this.#timer = setTimeout(() => this.show(deadline), 1000);
  }
}
