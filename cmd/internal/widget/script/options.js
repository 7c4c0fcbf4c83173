// Reads an element's attributes. Those that choose frames are for Go to judge.
/** @import {Ink} from "../manifest" */
/** @import {Shades} from "./types" */

const CHINESE = new Map([
  ["idle", "空闲"], ["working", "工作中"], ["waiting", "等待回应"],
  ["blocked", "受阻"], ["thinking", "思考中"], ["done", "已完成"],
]);
const LARGEST_STRIP = 72;

export const SWITCHES = ["keep-body", "cue", "paused"];
export const LOOKS = ["shape", "seed", "fps", "loop", "dots", "keep-body", "cue"];
export const INPUTS = ["gaze", "level", "progress"];
export const ATTRIBUTES = [
  ...LOOKS, ...INPUTS, "character", "state", "session", "mood", "size", "padding", "color", "project", "theme", "label", "renderer", "motion", "speed", "paused",
];

/** A bad value is reported once, and gives way to the default or the nearest good one. */
export class Options {
  #element;
  #report;
  /** @type {Record<string, string>} */ #bad = {};
  /** The side of the element's box in CSS pixels, once it has been laid out. @type {number | undefined} */
  side;
  /** How far the body extends, where the blob's is 1. Only its frames' source knows. */
  radius = 1;
  /** A state that Go has refused. @type {string | undefined} */
  #unknown;

  /** @param {Pick<Element, "getAttribute" | "matches"> & {ownerDocument?: Document}} element @param {(message: string) => void} report */
  constructor(element, report) {
    this.#element = element;
    this.#report = report;
  }

  /** @param {string} name */
  #word(name) { return this.#element.getAttribute(name)?.trim().toLowerCase() ?? ""; }

  /** @param {string} name */
  has(name) { return this.#element.getAttribute(name) !== null && this.#word(name) !== "false"; }

  /** @param {string} name @param {unknown} isGood @param {string} want */
  check(name, isGood, want) {
    const value = isGood ? "" : this.#word(name), known = this.#bad[name];
    this.#bad[name] = value;
    if (value && value !== known) this.#report(`${name}: bad value "${value}" (want ${want})`);
  }

  /** @param {string} name @param {...string} words */
  #oneOf(name, ...words) {
    const word = words.find((w) => w === this.#word(name));
    this.check(name, word, words.join(", "));
    return word;
  }

  /** The size that the element has unless CSS gives it another. */
  get ownSize() {
    const asked = Number(this.#word("size").replace(/px$/, "")), size = toSize(asked || 64);
    this.check("size", size === asked, "a whole number from 8 to 2048");
    return size;
  }

  /** The factor on the picture that gives the body its padding. Cropping each state would make the body jump between them. */
  get zoom() {
    const word = this.#word("padding"), padding = word.endsWith("%") ? Number(word.slice(0, -1)) / 100 : Number(word);
    const isGood = word && padding >= 0 && padding <= 0.4;
    this.check("padding", isGood, "0 to 0.4");
    return isGood ? (1.5 - 3 * padding) / this.radius : 1;
  }

  /** The picture's side, which may be more than the element's. */
  get size() { return toSize((this.side ?? this.ownSize) * this.zoom); }
  get ratio() { return this.#element.ownerDocument?.defaultView?.devicePixelRatio ?? 1; }

  /** The side in device pixels. */
  get cell() { return Math.round(this.size * this.ratio); }

  get speed() {
    const speed = Number(this.#word("speed")), isGood = speed > 0 && isFinite(speed);
    this.check("speed", isGood, "a number above 0");
    return isGood ? speed : 1;
  }

  get paused() { return this.has("paused"); }
  get reduced() { return Boolean(this.#oneOf("motion", "reduced")); }
  get renderer() { return this.#oneOf("renderer", "svg", "strip", "canvas"); }
  get wantsStrip() { return this.renderer ? this.renderer === "strip" : this.size <= LARGEST_STRIP; }
  get followsPointer() { return this.#word("gaze") === "pointer"; }

  /** The option that says what to play, and its value. @returns {[string, string]} */
  get subject() {
    const mood = this.#word("mood"), state = this.#word("state");
    if (state !== this.#unknown) this.#unknown = undefined;
    return mood ? ["mood", mood] : ["state", !this.#unknown && state || "idle"];
  }

  /** What is to play, as `showing` names it. */
  get name() {
    const [option, value] = this.subject;
    return option === "mood" ? `mood-${value}` : value;
  }

  /** What is to play, as a manifest names it. */
  get act() {
    const [option, value] = this.subject;
    return option === "state" && CHINESE.has(value) ? value : `mood-${value}`;
  }

  /** Makes the present state count as idle, or with `false` gives it another try. */
  refuseState(refused = true) { this.#unknown = refused ? this.#word("state") : undefined; }

  /** Returns the size and some attributes as the parameters of a URL. @param {string[]} names */
  query(names) {
    const { size, cell } = this;
    const query = new URLSearchParams({ size: `${size}`, scale: `${Math.min(Math.max(cell / size, 0.5), 4)}` });
    for (const name of names) {
      const value = this.#element.getAttribute(name);
      if (value || value === "" && SWITCHES.includes(name)) query.set(name, value);
    }
    return query;
  }

  /** @param {{en: string, zh: string}} [labels] a mood's */
  label(labels) {
    const chinese = this.#element.matches(":lang(zh)");
    return this.#element.getAttribute("label") ?? labels?.[chinese ? "zh" : "en"] ?? (chinese && CHINESE.get(this.act) || this.subject[1]);
  }

  /** Returns the ink as a CSS colour. @param {Ink[]} inks those with names @param {Shades} picked the one for want of a colour */
  color(inks, picked) {
    const text = this.#element.getAttribute("color") ?? "", word = this.#word("color"), theme = this.#oneOf("theme", "light", "dark");
    const exact = inks.find(({ name }) => name === word)?.exact ?? word.match(/^#?((?:[\da-f]{3}){1,2})$/)?.[1].replace(/^/, "#") ??
      (word && (globalThis.CSS?.supports("color", text) ?? true) ? text : undefined); // a server cannot tell
    this.check("color", exact, "an ink's name, 3 or 6 hex digits, or a CSS colour");
    return exact ?? (theme === "light" || theme === "dark" ? picked[theme] : `light-dark(${picked.light}, ${picked.dark})`);
  }
}

/** @param {number} side */
const toSize = (side) => Math.round(Math.min(Math.max(side, 8), 2048));
