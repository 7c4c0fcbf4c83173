// Reads an element's attributes. Those that choose sprites are for the server to judge.
/** @import {Manifest} from "../manifest" */

const CHINESE = new Map([
  ["idle", "空闲"], ["working", "工作中"], ["waiting", "等待回应"],
  ["blocked", "受阻"], ["thinking", "思考中"], ["done", "已完成"],
]);
const SPRITE_OPTIONS = ["shape", "seed", "fps", "loop", "dots", "keep-body"];
export const ATTRIBUTES = [...SPRITE_OPTIONS, "state", "session", "mood", "size", "color", "project", "theme", "label", "renderer", "motion", "speed", "paused"];

/** A bad value is reported once, and gives way to the default or the nearest good one. */
export class Options {
  #element;
  #report;
  /** @type {Record<string, string>} */ #bad = {};

  /** @param {Element} element @param {(message: string) => void} report */
  constructor(element, report) {
    this.#element = element;
    this.#report = report;
  }

  /** @param {string} name */
  #word(name) { return this.#element.getAttribute(name)?.trim().toLowerCase() ?? ""; }

  /** @param {string} name */
  has(name) { return this.#element.hasAttribute(name) && this.#word(name) !== "false"; }

  /** @param {string} name @param {unknown} isGood @param {string} want */
  #check(name, isGood, want) {
    const value = isGood ? "" : this.#word(name), known = this.#bad[name];
    this.#bad[name] = value;
    if (value && value !== known) this.#report(`${name}: bad value "${value}" (want ${want})`);
  }

  /** @param {string} name @param {...string} words */
  #oneOf(name, ...words) {
    const word = words.find((w) => w === this.#word(name));
    this.#check(name, word, words.join(", "));
    return word;
  }

  get size() {
    const asked = Number(this.#word("size").replace(/px$/, "")), size = Math.round(Math.min(Math.max(asked || 64, 8), 2048));
    this.#check("size", size === asked, "a whole number from 8 to 2048");
    return size;
  }

  /** The side in device pixels. */
  get cell() { return Math.round(this.size * devicePixelRatio); }

  get speed() {
    const speed = Number(this.#word("speed")), isGood = speed > 0 && isFinite(speed);
    this.#check("speed", isGood, "a number above 0");
    return isGood ? speed : 1;
  }

  get paused() { return this.has("paused"); }
  get reduced() { return Boolean(this.#oneOf("motion", "reduced")); }
  get renderer() { return this.#oneOf("renderer", "svg", "strip"); }
  get mood() { return this.#word("mood"); }

  /** The state or mood, as a manifest names it. */
  get act() {
    const state = this.#oneOf("state", ...CHINESE.keys()) ?? "idle";
    return this.mood ? `mood-${this.mood}` : state;
  }

  /** Returns the query for a manifest. @param {string} mood */
  query(mood) {
    const { size, cell } = this;
    const query = new URLSearchParams({ size: `${size}`, scale: `${Math.min(Math.max(cell / size, 0.5), 4)}` });
    for (const name of SPRITE_OPTIONS) {
      const value = this.#element.getAttribute(name);
      if (value || value === "" && name === "keep-body") query.set(name, value);
    }
    if (mood) query.set("mood", mood);
    return `${query}`;
  }

  /** @param {Manifest} [manifest] */
  label(manifest) {
    const { act, mood } = this, chinese = this.#element.matches(":lang(zh)");
    return this.#element.getAttribute("label") ?? manifest?.acts[act]?.labels?.[chinese ? "zh" : "en"] ?? (mood || chinese && CHINESE.get(act) || act);
  }

  /** Returns the ink as a CSS colour. @param {Manifest} manifest */
  color({ ink, inks }) {
    const color = this.#word("color"), project = this.#element.getAttribute("project"), theme = this.#oneOf("theme", "light", "dark");
    const exact = color === "currentcolor" ? color
      : inks.find(({ name }) => name === color)?.exact ?? color.match(/^#?((?:[\da-f]{3}){1,2})$/)?.[1].replace(/^/, "#");
    this.#check("color", exact, "an ink's name, or 3 or 6 hex digits");
    if (project !== null) {
      let hash = 2166136261; // FNV-1a
      for (const unit of (project ? `ws:${project}` : "ungrouped:").split("")) hash = Math.imul(hash ^ unit.charCodeAt(0), 16777619);
      ink = inks[hash & 7];
    }
    return exact ?? (theme === "light" || theme === "dark" ? ink[theme] : `light-dark(${ink.light}, ${ink.dark})`);
  }
}
