// The page's end of a canvas that the worker plays on.
/** @import {Connection} from "./connection.js" */
/** @import {Direction} from "./types" */

let canvases = 0;
/** Each canvas costs several processes memory until a collector runs, so those of a list that scrolls are used again. @type {RemoteCanvas[]} */
const spares = [];
const MAX_SPARES = 128;

export class RemoteCanvas {
  #id = ++canvases;
  #connection;
  #isHandedOver = false;
  /** @type {((message: string) => void) | undefined} */ #report;
  /** What the worker has been told, and its last complaint. */
  #direction = "";
  #inputs = "";
  #complaint = "";
  /** Settles once the worker has painted what it was last told. */
  painted = Promise.resolve();

  /** Puts a blank one in the page. @param {Element} parent @param {Connection} connection @param {(message: string) => void} report */
  static add(parent, connection, report) {
    const spare = parent.ownerDocument === document ? spares.shift() : undefined;
    const canvas = spare && spare.#connection === connection ? spare : new RemoteCanvas(parent.ownerDocument, connection);
    canvas.#report = report;
    parent.append(canvas.element);
    return canvas;
  }

  /** @param {Document} owner @param {Connection} connection */
  constructor(owner, connection) {
    this.#connection = connection;
    this.element = Object.assign(owner.createElement("canvas"), { width: 1, height: 1 });
  }

  /** @param {Omit<Direction, "ink">} how @param {string} inputs */
  show(how, inputs) {
    const direction = { ...how, ink: getComputedStyle(this.element).color }, text = JSON.stringify(direction);
    if (text === this.#direction) return this.steer(inputs);
    const canvas = this.#isHandedOver ? undefined : this.element.transferControlToOffscreen();
    [this.#direction, this.#inputs, this.#isHandedOver] = [text, inputs, true];
    this.painted = this.#watch(this.#connection.ask("show", this.#id, direction, inputs, canvas));
  }

  /** @param {string} inputs */
  steer(inputs) {
    if (this.#direction && inputs !== this.#inputs) this.#watch(this.#connection.ask("steer", this.#id, this.#inputs = inputs));
  }

  /** Reports a bad input once. @param {Promise<void>} answer */
  #watch(answer) {
    return answer.then(() => { this.#complaint = ""; }, ({ message, cause }) => {
      if (cause === 400 && message !== this.#complaint) this.#report?.(this.#complaint = message);
    });
  }

  remove() {
    const isKept = this.element.ownerDocument === document && spares.length < MAX_SPARES;
    if (this.#isHandedOver) this.#connection.tell("hide", this.#id, isKept);
    if (isKept) spares.push(this);
    [this.#direction, this.#complaint, this.#report] = ["", "", undefined];
    this.element.remove();
  }
}
