import { element } from "../ui/dom.js";
import { wordsFor } from "../ui/words.js";
import { icon } from "./elements.js";
import { HEADING } from "./rows.js";

const DROP = "M8 1.8c2.6 2.9 4.5 5.3 4.5 7.9a4.5 4.5 0 0 1-9 0c0-2.6 1.9-5 4.5-7.9z";

/** @returns {HTMLElement | null} the heading whose menu is open */
const owner = () => document.querySelector(`${HEADING}[class*=_menuOpen]`);

/** ColourItem is an item in a workspace's menu, which DSH makes anew each time it opens. */
export class ColourItem {
  /** @type {HTMLElement | undefined} */ #item;
  #choose;

  /** @param {(heading: HTMLElement) => void} choose */
  constructor(choose) { this.#choose = choose; }

  /** @param {Map<HTMLElement, string>} headings with their workspaces */
  draw(headings) {
    if (this.#item?.isConnected) return;
    const first = document.querySelector("body > [role=menu] [role=menuitem]"), wrap = first?.closest("[class*=_itemWrap]");
    const heading = wrap && owner();
    if (!first || !wrap || !heading || !headings.get(heading)) return;

    // It borrows the classes of Rename, and so its looks.
    const [picture, label] = [first.firstElementChild, first.lastElementChild].map((part) => element("span", { className: part?.className }));
    picture.append(icon(DROP));
    label.append(wordsFor(heading).colour);
    const onclick = () => this.#clicked();
    this.#item = element("div", { className: wrap.className },
      element("button", { className: first.className, type: "button", role: "menuitem", onclick }, picture, label));
    wrap.after(this.#item);
  }

  #clicked() {
    const heading = owner();
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" })); // closes the menu
    if (heading) this.#choose(heading);
  }

  clear() { this.#item?.remove(); }
}
