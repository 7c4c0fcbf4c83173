// The sessions that need the user, each one click away.
/** @import {Live} from "../ui/live.js" */
/** @import {View} from "../ui/types" */
import { element, find } from "../ui/dom.js";
import { detailOf, phaseOf, projectOf, shortDuration, titleOf, write } from "./describe.js";
import { words } from "./words.js";

const panel = find("#queue"), list = find("ul", panel), problem = find("[role=alert]", panel);

/** The most pressing first; -1 needs nothing. @param {View} view */
const rankOf = ({ display, row, seen }) => display === "waiting" ? 0 : display === "blocked" ? 1 : row.unread && !seen ? 2 : -1;

export class Queue {
  #live;
  #choose;
  /** In the order shown. @type {Map<string, HTMLElement>} */ #entries = new Map();

  /** @param {Live} live @param {(id: string) => void} choose */
  constructor(live, choose) {
    this.#live = live;
    this.#choose = choose;
    panel.onpointerleave = () => this.draw();
  }

  draw() {
    const live = this.#live;
    const views = (live.status === "live" ? [...live.views.values()] : []).filter((view) => rankOf(view) >= 0)
      .sort((a, b) => rankOf(a) - rankOf(b) || a.row.since - b.row.since || (a.row.id < b.row.id ? -1 : 1));
    // Under a mouse, entries keep their places: new ones go last, and those that are dealt with only fade.
    const held = live.status !== "refused" && panel.matches(":hover") && !matchMedia("(pointer: coarse)").matches;
    const ids = new Set([...held ? this.#entries.keys() : [], ...views.map(({ row }) => row.id)]);
    for (const [id, item] of this.#entries) if (!ids.has(id)) item.remove();
    this.#entries = new Map([...ids].map((id) => [id, this.#entries.get(id) ?? this.#newEntry(id)]));

    let next = list.firstChild;
    for (const [id, item] of this.#entries) {
      if (item === next) next = next.nextSibling;
      else list.insertBefore(item, next);
      this.#drawEntry(item, live.views.get(id));
    }
    panel.hidden = !ids.size;
    for (const [name, rank] of /** @type {const} */ ([["clearFailures", 1], ["markRead", 2]])) {
      const button = /** @type {HTMLButtonElement} */ (find(`[data-word=${name}]`, panel));
      const cleared = views.filter((view) => rankOf(view) === rank).map(({ row }) => row.id);
      button.disabled = !cleared.length;
      button.onclick = () => this.#clear(cleared);
    }
  }

  /** @param {string} id */
  #newEntry(id) {
    const parts = ["title", "age", "detail"].map((className) => element("span", { className }));
    const item = element("li", {}, element("button", { onclick: () => this.#choose(id) }, ...parts),
      element("button", { className: "close", onclick: () => this.#clear([id]) }));
    item.dataset.entry = id;
    return item;
  }

  /** @param {HTMLElement} item @param {View | undefined} view */
  #drawEntry(item, view) {
    const rank = view ? rankOf(view) : -1, [button, clear] = item.children, [title, age, detail] = button.children;
    item.dataset.phase = ["waiting", "blocked", "done"][rank] ?? "idle";
    clear.toggleAttribute("hidden", rank < 1);
    if (!view) return;
    clear.ariaLabel = `${words.clear}: ${titleOf(view.row)}`;
    button.ariaCurrent = `${view.selected}`;
    write(title, titleOf(view.row));
    write(age, shortDuration(this.#live.now - view.row.since));
    write(detail, [projectOf(view.row), phaseOf(view).toLowerCase(), detailOf(view)].filter(Boolean).join(" · "));
  }

  /** @param {string[]} ids */
  #clear(ids) {
    write(problem, "");
    this.#live.clear(ids).catch(() => write(problem, words.notCleared));
  }
}
