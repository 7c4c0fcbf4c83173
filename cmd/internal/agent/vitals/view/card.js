// <buddy-vitals>: the live check-up. The server words the card and draws its rings; this lays them out.
/** @import {Answer, Card, Dial, Program, Verdict} from "./types" */
import { element } from "../ui/dom.js";
import { request } from "../ui/feed.js";
import "../widget.js";

/** @param {string} path */
const here = (path) => new URL(path, import.meta.url).href;

// Fetched now, so that a saved card can be shown while the server is away.
const sheet = await new CSSStyleSheet().replace(await (await fetch(here("card.css"))).text());

/** Between readings, in milliseconds. */
const INTERVAL = 5000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** The requests under way, which a page's cards share. @type {Map<string, Promise<Answer>>} */
const requests = new Map();

/** @param {string} scope */
function read(scope) {
  const answer = requests.get(scope) ?? request(`vitals.json?${new URLSearchParams({ scope })}`).finally(() => requests.delete(scope));
  requests.set(scope, answer);
  return answer;
}

class Vitals extends HTMLElement {
  /** @type {Answer | undefined} */ #answer;
  #old = false;
  #onScreen = false;
  #timer = 0;
  #body = element("section", {});
  #observer = new IntersectionObserver((entries) => {
    this.#onScreen = entries[entries.length - 1].isIntersecting;
    this.#schedule();
  });

  constructor() {
    super();
    Object.assign(this.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] }).append(this.#body);
  }

  /** An answer of /vitals.json to start from, which also sets the scope. @param {Answer} answer */
  set saved(answer) {
    this.#answer = answer;
    this.#draw();
  }

  connectedCallback() {
    this.#draw();
    this.#observer.observe(this);
    document.addEventListener("visibilitychange", this.#schedule);
  }

  disconnectedCallback() {
    this.#observer.disconnect();
    document.removeEventListener("visibilitychange", this.#schedule);
    this.#onScreen = false;
    this.#schedule();
  }

  // Every card in every tab reads on the clock's own beat, so they all show the same sample.
  #schedule = () => {
    clearTimeout(this.#timer);
    if (!this.#onScreen || document.hidden) return;
    const due = this.#answer || this.#old ? INTERVAL - Date.now() % INTERVAL : 0;
    this.#timer = window.setTimeout(() => this.#refresh(), due);
  };

  async #refresh() {
    try {
      this.#answer = await read(this.#answer?.scope ?? this.getAttribute("scope") ?? "all");
      this.#old = false;
    } catch {
      this.#old = true;
    }
    this.#draw();
    this.#schedule();
  }

  #draw() {
    if (!this.#answer || !this.isConnected) return;
    const language = this.matches(":lang(zh)") ? "zh" : "en", card = this.#answer.cards[language];
    this.#body.classList.toggle("old", this.#old);
    this.#body.ariaLabel = card.title;
    patch(this.#body, layOut(card, this.#old, language));
  }
}

/** @param {keyof HTMLElementTagNameMap} tag @param {string} className @param {...(Node | string | undefined)} children */
const part = (tag, className, ...children) => element(tag, { className }, ...children.filter((child) => child !== undefined));

/** @param {Card} card @param {boolean} old @param {string} language */
function layOut(card, old, language) {
  const time = new Date(card.time), today = time.toDateString() === new Date().toDateString();
  return [
    part("header", "", part("h2", "", card.title), part("p", "soft", card.subtitle)),
    part("div", "verdict", ...card.verdict ? verdictOf(card.verdict) : []),
    part("ul", "dials", ...(card.dials ?? []).map(dialOf)),
    part("dl", "", ...(card.facts ?? []).flatMap(({ name, text }) => [part("dt", "soft", name), part("dd", "", text)])),
    part("table", "", ...card.programs ? tableOf(card.busiest, card.programs) : []),
    part("footer", "soft",
      element("span", { role: "status" }, old ? card.old : card.refresh),
      element("time", { dateTime: card.time }, time.toLocaleString(language, { dateStyle: today ? undefined : "medium", timeStyle: "medium" }))),
  ];
}

/** @param {Verdict} verdict */
function verdictOf({ text, note, score, label, mood, ink }) {
  const avatar = document.createElement("buddy-avatar"), badge = part("p", "badge", part("b", "", score), "/ 100");
  for (const [name, value] of Object.entries({ mood, color: ink, size: "84", label: "" })) avatar.setAttribute(name, value);
  Object.assign(badge, { role: "img", ariaLabel: label ?? text }).style.color = ink;
  const tint = part("i", "tint");
  tint.style.color = ink;
  return [tint, avatar, part("div", "", part("h3", "", text), part("p", "soft", note)), badge];
}

/** @param {Dial} dial */
function dialOf({ symbol, percent, name, value, note, reason = "" }) {
  const src = here(`ring.svg?${new URLSearchParams({ symbol, percent: `${percent}` })}`);
  const ring = element("img", { alt: "", src, onerror: () => ring.remove() }); // so that the next refresh asks again
  return element("li", { title: reason }, part("div", "ring", ring), part("b", "value", value), part("b", "", name), part("span", "soft", note));
}

/** @param {string} heading @param {Program[]} programs */
function tableOf(heading, programs) {
  const rows = programs.map(({ name, pid, cpu, bar }) => {
    const filled = part("i", "");
    filled.style.width = `${100 * bar}%`;
    return part("tr", "", element("td", { title: name }, name), part("td", "soft", pid), part("td", "bar", part("div", "", filled)), part("td", "", cpu));
  });
  return [part("tr", "", part("th", "", heading), part("th", "soft", "PID"), part("td", "bar"), part("th", "soft", "CPU")), ...rows];
}

/** Makes an element's children like others, keeping what is the same: a selection, the avatar's motion.
 * @param {Element} parent @param {Node[]} wanted */
function patch(parent, wanted) {
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
  wanted.forEach((next, i) => {
    const shown = parent.childNodes[i];
    if (!shown) parent.append(next);
    else if (shown.isEqualNode(next)) return;
    else if (shown instanceof HTMLImageElement && next instanceof HTMLImageElement) fade(shown, next);
    else if (shown instanceof HTMLElement && next instanceof HTMLElement && shown.tagName === next.tagName) {
      // A page's policy may forbid the style attribute, but not the property.
      for (const { name, value } of next.attributes) {
        if (name === "style") shown.style.cssText = value;
        else if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
      }
      patch(shown, [...next.childNodes]);
    } else shown.replaceWith(next);
  });
}

/** Replaces a ring once the next has arrived, so that it never blinks. @param {HTMLImageElement} shown @param {HTMLImageElement} next */
async function fade(shown, next) {
  if (await next.decode().catch(() => "missing")) return shown.remove(); // no ring is better than a wrong one
  const timing = { duration: reducedMotion.matches ? 0 : 400 };
  shown.before(next);
  next.animate({ opacity: [0, 1] }, timing);
  shown.animate({ opacity: [1, 0] }, timing).onfinish = () => shown.remove();
}

if (!customElements.get("buddy-vitals")) customElements.define("buddy-vitals", Vitals);
