/** @import {Live} from "../ui/live.js" */
import { css } from "../ui/live.js";

const TINT = "--buddy-tint";

/** Folders tints the icon of each group that has a stored colour. */
export class Folders {
  /** @type {Map<HTMLElement, string>} */ #tinted = new Map();

  /** @param {Map<HTMLElement, string>} headings with their projects @param {Live} live */
  draw(headings, live) {
    /** @type {Map<HTMLElement, string>} */ const tints = new Map();
    for (const [heading, project] of headings) {
      const ink = live.ink(project), folder = heading.querySelector("[class*=_folder]");
      if (ink?.stored && folder instanceof HTMLElement) tints.set(folder, css(ink));
    }
    this.#apply(tints);
  }

  clear() { this.#apply(new Map()); }

  /** @param {Map<HTMLElement, string>} tints */
  #apply(tints) {
    for (const folder of this.#tinted.keys()) {
      if (tints.has(folder)) continue;
      folder.removeAttribute("data-buddy-tinted");
      folder.style.removeProperty(TINT);
      if (!folder.getAttribute("style")) folder.removeAttribute("style");
    }
    for (const [folder, tint] of tints) {
      folder.toggleAttribute("data-buddy-tinted", true);
      folder.style.setProperty(TINT, tint);
    }
    this.#tinted = tints;
  }
}
