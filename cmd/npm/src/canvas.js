// The page's end of a canvas that the worker plays on.
/** @import {Connection} from "./connection.js" */
/** @import {Direction} from "./types" */

let canvases = 0;

export class RemoteCanvas {
  #id = ++canvases;
  #connection;
  #report;
  /** What the worker has been told, and its last complaint. */
  #direction = "";
  #inputs = "";
  #complaint = "";
  /** Settles once the worker has painted what it was last told. */
  painted = Promise.resolve();

  /** A canvas can be handed over only once, so each of these makes its own.
   * @param {Element} parent @param {Connection} connection @param {(message: string) => void} report */
  constructor(parent, connection, report) {
    this.#connection = connection;
    this.#report = report;
    this.element = parent.appendChild(Object.assign(parent.ownerDocument.createElement("canvas"), { width: 1, height: 1 }));
  }

  /** @param {Omit<Direction, "ink">} how @param {string} inputs */
  show(how, inputs) {
    const direction = { ...how, ink: getComputedStyle(this.element).color }, text = JSON.stringify(direction);
    if (text === this.#direction) return this.steer(inputs);
    const canvas = this.#direction ? undefined : this.element.transferControlToOffscreen();
    [this.#direction, this.#inputs] = [text, inputs];
    this.painted = this.#watch(this.#connection.ask("show", this.#id, direction, inputs, canvas));
  }

  /** @param {string} inputs */
  steer(inputs) {
    if (this.#direction && inputs !== this.#inputs) this.#watch(this.#connection.ask("steer", this.#id, this.#inputs = inputs));
  }

  /** Reports a bad input once. @param {Promise<void>} answer */
  #watch(answer) {
    return answer.then(() => { this.#complaint = ""; }, ({ message, cause }) => {
      if (cause === 400 && message !== this.#complaint) this.#report(this.#complaint = message);
    });
  }

  remove() {
    if (this.#direction) this.#connection.tell("hide", this.#id);
    this.element.remove();
  }
}
