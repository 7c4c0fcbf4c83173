// The page's side of a card of HTML. Everything inside the frame is the card's,
// so all that comes out of it is checked here.
/** @import {Card, Choice, Collected, Input, Order, Spot} from "./types" */
import { element } from "../ui/dom.js";
import { bridge } from "./bridge.js";
import { fieldAccess } from "./fields.js";
import { guardFocus } from "./focus.js";
import { drawWithoutScripts, hasScripts, isIsolated } from "./isolation.js";
import { words } from "./words.js";

const MIN_HEIGHT = 140, MAX_HEIGHT = 1200;
/** Characters in a message. It is far above an answer's limit, so that the server is the one to refuse. */
const MAX_REPORT = 2 << 20;
/** How long a frame may take to hand over its fields, in ms, before the user is offered its last draft instead. */
const TIMEOUT = 10_000;

/**
 * @typedef {object} Listener
 * @property {(input: Input, byUser: boolean) => void} draft
 * @property {(choice: Choice, collected: Collected, gesture: boolean | undefined) => void} submit The gesture is undefined if there is no telling.
 * @property {(text: string) => void} error
 * @property {() => void} removed
 * @property {(scriptsHeld: boolean) => void} drawn
 * @property {(spot: Spot) => void} point
 * @property {(spot: Spot, gesture: boolean) => void} pick
 * @property {(places: Map<unknown, Spot>) => void} places
 */

export class Sandbox {
  /** The outer frame: an empty page of ours, whose policies bind the card's frame inside it. */
  element = element("iframe", { src: new URL("outer.html", import.meta.url).href });

  #card;
  #style;
  #input;
  #listener;
  #frozen = false;
  #tookFocus = false;
  #trusted = false;
  #proveGesture;
  /** @type {HTMLIFrameElement | undefined} */ #frame;
  #loaded = false;
  /** Set while the frame owes its fields. @type {((collected: Collected) => void) | undefined} */ #collected;

  /** @param {Card} card @param {string} style @param {Input} input @param {Listener} listener @param {AbortSignal} signal */
  constructor(card, style, { fields, state }, listener, signal) {
    this.#card = card;
    this.#style = style;
    this.#input = /** @type {Input} */ ({ fields, state });
    this.#listener = listener;
    this.#proveGesture = guardFocus(this.element, () => { this.#tookFocus = true; }, signal);
    this.element.style.height = `${card.height}px`;
    this.element.onload = () => this.#draw(); // again whenever the host moves the card
  }

  /** @param {Order} order */
  order(order) { this.#frame?.contentWindow?.postMessage(order, "*"); }

  /** @param {boolean} frozen */
  freeze(frozen) {
    if (frozen !== this.#frozen) this.order({ type: "freeze", frozen });
    this.#frozen = frozen;
  }

  /** Draws the card again with its scripts, although this browser cannot keep them off the network. */
  trust() {
    this.#trusted = true;
    this.element.contentWindow?.location.reload();
  }

  /** Shows another tab's input. Scripts read their state only as they start. @param {Input} input @param {Input} before */
  replace({ fields, state = null }, before) {
    this.#input = { fields, state };
    if (this.#loaded && JSON.stringify(state) === JSON.stringify(before.state ?? null)) this.order({ type: "restore", input: this.#input });
    else this.#draw();
  }

  /** Returns the fields and state as they are now. @returns {Promise<Collected>} */
  collect() {
    if (!this.element.isConnected) return Promise.resolve({ input: this.#input, faults: [] });
    return /** @type {Promise<Collected>} */ (new Promise((resolve) => {
      this.#collected = resolve;
      this.order({ type: "collect" });
      setTimeout(() => resolve({ input: this.#input, faults: [{ name: "", text: words().stuck }] }), TIMEOUT);
    })).finally(() => { this.#collected = undefined; });
  }

  async #draw() {
    const page = this.element.contentDocument, outer = page?.defaultView;
    // An error page in its place would have no policy.
    if (!outer || page.documentElement.id !== "outer") return;
    const { html = "", data = null } = this.#card, runsScripts = this.#trusted || await isIsolated(outer);
    if (page !== this.element.contentDocument) return;
    const nonce = crypto.getRandomValues(new Uint32Array(4)).join("");
    const policy = `connect-src 'none'${runsScripts ? "" : `; script-src 'nonce-${nonce}'`}`;
    const frame = this.#frame = page.createElement("iframe");
    this.#loaded = false;
    frame.sandbox.add("allow-scripts");
    frame.title = this.element.title;
    frame.srcdoc = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><style>${this.#style}</style><body>` +
      script(bridge, { data, input: this.#input, frozen: this.#frozen }, nonce, fieldAccess) + (runsScripts ? html : script(drawWithoutScripts, html, nonce));
    frame.onload = () => {
      frame.onload = () => this.#remove();
      this.#loaded = true;
      this.order({ type: "freeze", frozen: this.#frozen });
      if (this.#collected) this.order({ type: "collect" }); // in case the user was quicker than the frame
      this.#listener.drawn(!runsScripts && hasScripts(html));
    };
    page.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => effectiveDirective === "frame-src" && this.#remove());
    outer.addEventListener("message", (event) => event.source === frame.contentWindow && this.#receive(event));
    page.body.replaceChildren(frame);
  }

  #remove() {
    this.#frame = undefined;
    this.element.remove();
    this.#listener.removed();
  }

  /** @param {MessageEvent} event */
  #receive(event) {
    const report = parse(event.data), listener = this.#listener;
    // The browser, not the sender, says whether the sender's own frame has just been used. This
    // page's activation would not do: it is also set by typing a prompt, or by another card.
    const used = "userActivation" in event ? event.userActivation?.isActive === true : undefined;
    const gesture = this.#tookFocus ? undefined : used;
    if (used) this.#proveGesture();
    switch (report.type) {
      case "draft":
        return listener.draft(this.#input = inputOf(report.input), report.byUser === true);
      case "collected":
        return this.#collected?.(collectedOf(report));
      case "submit": {
        const { action, payload, message } = objectOf(report.choice);
        const choice = { action: textOf(action), payload: objectOf(payload), message: textOf(message) || undefined };
        return listener.submit(choice, collectedOf(report), gesture);
      }
      case "height":
        this.element.style.height = `${Math.min(Math.max(numberOf(report.height), MIN_HEIGHT), MAX_HEIGHT)}px`;
        return;
      case "error":
        return listener.error(textOf(report.text).slice(0, 200));
      case "point":
        return listener.point(spotOf(report.spot));
      case "pick":
        return listener.pick(spotOf(report.spot), gesture ?? navigator.userActivation?.isActive);
      case "places":
        return listener.places(new Map([report.places].flat().filter(Array.isArray).map(([id, spot]) => [id, spotOf(spot)])));
    }
  }
}

/**
 * Returns HTML that calls a function with an argument, and with what a helper returns.
 * @template T, H @param {(argument: T, help: H) => void} run @param {T} argument @param {string} nonce @param {() => H} [helper]
 */
function script(run, argument, nonce, helper) {
  const literal = JSON.stringify(JSON.stringify(argument)).replaceAll("<", "\\u003c");
  return `<script nonce="${nonce}">document.currentScript.remove(); (${run})(JSON.parse(${literal}), (${helper})?.())</script>`;
}

/** @param {unknown} text */
function parse(text) {
  try {
    return objectOf(typeof text === "string" && text.length <= MAX_REPORT && JSON.parse(text));
  } catch {
    return {};
  }
}

/** @param {any} value @returns {Record<string, any>} */
const objectOf = (value) => value && typeof value === "object" && !Array.isArray(value) ? value : {};
/** @param {unknown} value */
const textOf = (value) => typeof value === "string" ? value : typeof value === "number" ? String(value) : "";
/** @param {unknown} value */
const numberOf = (value) => Number(textOf(value)) || 0;

/** @param {unknown} value @returns {Input} */
function inputOf(value) {
  const { fields, state = null } = objectOf(value);
  const entries = Object.entries(objectOf(fields)).map(([name, field]) => [name, Array.isArray(field) ? field.map(textOf) : textOf(field)]);
  return { fields: Object.fromEntries(entries), state };
}

/** @param {Record<string, unknown>} report @returns {Collected} */
const collectedOf = ({ input, faults = [] }) => ({
  input: inputOf(input),
  faults: [faults].flat().map(objectOf).map(({ name, text }) => ({ name: textOf(name), text: textOf(text).slice(0, 200) })),
});

/** @param {unknown} value @returns {Spot} */
function spotOf(value) {
  const { selector, label, box } = objectOf(value), { x, y, width, height } = objectOf(box);
  return {
    selector: textOf(selector),
    label: [...textOf(label)].slice(0, 60).join(""),
    box: { x: numberOf(x), y: numberOf(y), width: numberOf(width), height: numberOf(height) },
  };
}
