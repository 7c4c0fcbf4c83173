// The list of sessions. Its lines are equally tall, and only those near the window exist.
/** @import {Live} from "../ui/live.js" */
/** @import {Line} from "./outline.js" */
import { element } from "../ui/dom.js";
import { css } from "../ui/live.js";
import { openPalette } from "../ui/palette.js";
import { keepAnchor } from "./anchor.js";
import { detailOf, phaseOf, projectOf, shortDuration, sourceOf, titleOf, write } from "./describe.js";
import { words } from "./words.js";

/** Lines kept beyond each edge of the window. */
const SPARE = 6;
const DEEPEST = 3;

/** @typedef {{item: HTMLLIElement, button: HTMLButtonElement, draw: (line: Line) => void}} Entry */

/** @param {string} className */
const span = (className) => element("span", { className });

/** @param {Live} live @returns {Entry} */
function heading(live) {
  const name = element("h2", {}), path = span("path"), swatch = span("swatch");
  const button = element("button", { ariaHasPopup: "dialog" }, swatch, words.colour);
  const draw = (/** @type {Line} */ { row }) => {
    const { project, cwd } = row, ink = live.ink(project);
    write(name, projectOf(row));
    write(path, cwd);
    if (ink) swatch.style.color = css(ink);
    button.ariaLabel = `${words.colour}: ${projectOf(row)}`;
    button.onclick = () => openPalette({ project, name: projectOf(row), anchor: button });
  };
  return { item: element("li", { className: "project" }, name, path, button), button, draw };
}

/** @param {Live} live @param {string} id @returns {Entry} */
function session(live, id) {
  const avatar = element("buddy-avatar", { size: 48, ariaHidden: "true" });
  const [title, phase, detail, source, age] = ["title", "phase", "detail", "source", "age"].map(span);
  const button = element("button", { onclick: () => live.select(live.selected === id ? null : id) },
    avatar, title, element("span", { className: "doing" }, phase, detail), source, age);
  avatar.toggleAttribute("cue", true);
  const item = element("li", { className: "session" }, button);
  item.dataset.session = id;
  const draw = (/** @type {Line} */ { depth, last }) => {
    const view = live.views.get(id), known = live.status === "live";
    live.paint(avatar, id);
    if (!view) return;
    const ink = live.ink(view.row.project);
    if (ink) item.style.setProperty("--ink", css(ink));
    item.style.setProperty("--depth", `${Math.min(depth, DEEPEST)}`);
    item.classList.toggle("child", depth > 0);
    item.classList.toggle("last", last);
    item.classList.toggle("unread", known && view.unread);
    item.dataset.phase = known ? view.display : "idle";
    item.ariaLevel = `${depth + 1}`;
    button.ariaPressed = `${view.selected}`;
    write(title, titleOf(view.row));
    write(phase, known ? phaseOf(view) : words.unknown);
    write(detail, known ? detailOf(view) : "");
    write(source, sourceOf(view.row));
    write(age, known ? shortDuration(live.now - view.row.since) : "");
  };
  return { item, button, draw };
}

export class List {
  #root;
  #live;
  /** @type {Line[]} */ #lines = [];
  /** @type {Map<string, Entry & {line: Line, index: number}>} */ #entries = new Map();
  /** The line that Tab stops at. It exists wherever the window is, so that it can keep the focus. */
  #current = { key: "", index: 0 };

  /** @param {HTMLElement} root @param {Live} live */
  constructor(root, live) {
    this.#root = root;
    this.#live = live;
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#fill());
    root.addEventListener("focusin", ({ target }) => {
      for (const { button, line: { key }, index } of this.#entries.values()) {
        button.tabIndex = button === target ? 0 : -1;
        if (button === target) this.#current = { key, index };
      }
    });
    root.onkeydown = (event) => {
      const { index } = this.#current, page = Math.floor(innerHeight / this.#lineHeight()) - 2;
      const to = { ArrowUp: index - 1, ArrowDown: index + 1, PageUp: index - page, PageDown: index + page, Home: 0, End: Infinity }[event.key];
      if (to === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#focus(to);
    };
  }

  /** @param {Line[]} lines */
  show(lines) {
    const focused = this.#root.contains(document.activeElement), index = lines.findIndex(({ key }) => key === this.#current.key);
    this.#lines = lines;
    this.#root.style.setProperty("--lines", `${lines.length}`);
    // The lines that exist move first, and the window with them, or the one under the pointer could be dropped as too far off.
    lines.forEach(({ key }, i) => this.#entries.get(key)?.item.style.setProperty("--line", `${i}`));
    keepAnchor();
    this.#moveTo(index < 0 ? this.#current.index : index);
    if (focused) this.#entries.get(this.#current.key)?.button.focus({ preventScroll: true });
  }

  /** Brings the lines that exist up to date. @param {Set<string>} [ids] only those of these sessions */
  draw(ids) {
    for (const { draw, line } of this.#entries.values()) if (!ids || ids.has(line.row.id)) draw(line);
  }

  /** Scrolls to a session, and gives it the focus. @param {string} id */
  reveal(id) {
    const index = this.#lines.findIndex(({ row, depth }) => row.id === id && depth >= 0);
    if (index >= 0) this.#focus(index);
  }

  /** @param {number} index */
  #focus(index) {
    this.#moveTo(index);
    const entry = this.#entries.get(this.#current.key);
    entry?.button.focus({ preventScroll: true });
    entry?.item.scrollIntoView({ block: "nearest" });
  }

  /** @param {number} to */
  #moveTo(to) {
    const index = Math.max(0, Math.min(to, this.#lines.length - 1));
    this.#current = { key: this.#lines[index]?.key ?? "", index };
    this.#fill();
  }

  #lineHeight() { return this.#root.offsetHeight / this.#lines.length || 60; }

  #fill() {
    const height = this.#lineHeight(), first = Math.floor(-this.#root.getBoundingClientRect().top / height) - SPARE;
    const near = Array.from({ length: Math.ceil(innerHeight / height) + 2 * SPARE }, (_, i) => first + i);
    const wanted = [...new Set([...near, this.#current.index])].filter((index) => this.#lines[index]).sort((a, b) => a - b);
    const keys = new Set(wanted.map((index) => this.#lines[index].key));
    for (const [key, { item }] of this.#entries) if (!keys.has(key) && this.#entries.delete(key)) item.remove();

    let next = this.#root.firstChild;
    for (const index of wanted) {
      const line = this.#lines[index];
      const entry = this.#entries.get(line.key) ?? (line.depth < 0 ? heading(this.#live) : session(this.#live, line.row.id));
      this.#entries.set(line.key, { ...entry, line, index });
      if (entry.item === next) next = next.nextSibling;
      else this.#root.insertBefore(entry.item, next);
      entry.item.style.setProperty("--line", `${index}`);
      entry.item.ariaPosInSet = `${index + 1}`;
      entry.item.ariaSetSize = `${this.#lines.length}`;
      entry.button.tabIndex = index === this.#current.index ? 0 : -1;
      entry.draw(line);
    }
  }
}
