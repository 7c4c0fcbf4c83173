// What the avatars of one document share. An element may move to an iframe or a
// pop-out, where the first document's style sheets, observers and timers are of no use.
import { HOST_STYLE, sizeStyle, STYLE } from "./style.js";

/** How a page tells an avatar of a change.
 * @typedef {{update(): void, intersect(isOnScreen: boolean): void, resize(box: DOMRectReadOnly): void}} Watcher */

/** @type {WeakMap<Document, Page>} */ const pages = new WeakMap();

export class Page {
  /** @param {Window & typeof globalThis} view */
  static of(view) {
    const page = pages.get(view.document) ?? new Page(view);
    pages.set(view.document, page);
    return page;
  }

  printing = false;
  /** @type {Map<Element, Watcher>} */ #watchers = new Map();
  /** @type {Map<string, CSSStyleSheet>} */ #sheets = new Map();
  /** Those that need the main thread for their next frame, with their frame times. @type {Map<{draw(): void}, number>} */
  #awake = new Map();
  #ticking = false;
  #observers;

  /** @param {Window & typeof globalThis} view */
  constructor(view) {
    const { document } = view, watchers = this.#watchers, updateAll = () => watchers.forEach((watcher) => watcher.update());
    this.view = view;
    this.document = document;
    /** How far this document's clock is ahead of the script's. */
    this.lead = view === window ? 0 : view.performance.now() - performance.now();
    this.#observers = [
      new view.ResizeObserver((entries) => entries.forEach((e) => watchers.get(e.target)?.resize(e.contentRect))),
      new view.IntersectionObserver((entries) => entries.forEach((e) => watchers.get(e.target)?.intersect(e.isIntersecting))),
    ];
    const watchRatio = () => view.matchMedia(`(resolution: ${view.devicePixelRatio}dppx)`)
      .addEventListener("change", () => { watchRatio(); updateAll(); }, { once: true });
    watchRatio();
    this.reducedMotion = view.matchMedia("(prefers-reduced-motion: reduce)");
    this.reducedMotion.addEventListener("change", updateAll);
    document.addEventListener("visibilitychange", updateAll);
    // Printing waits for no download, but stills that are at hand show before it starts.
    for (const type of ["beforeprint", "afterprint"]) view.addEventListener(type, () => { this.printing = type === "beforeprint"; updateAll(); });
    new view.MutationObserver(updateAll).observe(document, { subtree: true, attributeFilter: ["lang"] });
  }

  /** @param {Element} element @param {Watcher} watcher */
  watch(element, watcher) {
    this.#watchers.set(element, watcher);
    for (const observer of this.#observers) observer.observe(element);
  }

  /** @param {Element} element */
  unwatch(element) {
    this.#watchers.delete(element);
    for (const observer of this.#observers) observer.unobserve(element);
  }

  /** Returns the style sheets for an avatar of a size. @param {number} size */
  sheets(size) {
    return [HOST_STYLE + STYLE, sizeStyle(size)].map((text) => {
      let sheet = this.#sheets.get(text);
      if (!sheet) {
        this.#sheets.set(text, sheet = new this.view.CSSStyleSheet());
        sheet.replaceSync(text);
      }
      return sheet;
    });
  }

  /** Has a player draw once more. One timer serves all, on whole frames of the clock.
   * @param {{draw(): void}} player @param {number} step */
  wake(player, step) {
    this.#awake.set(player, step);
    if (this.#ticking) return;
    this.#ticking = true;
    queueMicrotask(() => { // once all have asked
      const shortest = Math.min(...this.#awake.values());
      this.view.setTimeout(() => {
        const due = [...this.#awake.keys()];
        this.#awake.clear();
        this.#ticking = false;
        for (const each of due) each.draw();
      }, shortest - performance.now() % shortest + 1);
    });
  }
}
