/** @import {BuddyAvatar} from "../widget" */
/** @import {Live} from "../ui/live.js" */
import { element } from "../ui/dom.js";
import { phaseName, wordsFor } from "../ui/words.js";
import { Flag } from "./elements.js";

/** How far outside the window a row still has an avatar, in px. */
const MARGIN = 100;

/** @param {Element} row */
function isNear(row) {
  const { top, bottom, height } = row.getBoundingClientRect();
  return height > 0 && bottom > -MARGIN && top < innerHeight + MARGIN;
}

/** @param {string} id */
function newAvatar(id) {
  const avatar = document.createElement("buddy-avatar");
  avatar.setAttribute("size", "24");
  avatar.dataset.session = id;
  return avatar;
}

/**
 * Avatars puts one in each row that it is given, and never removes a node of DSH's.
 * A row far out of sight gets only a label: the browser asks of every avatar whether
 * it is on screen in every frame, and a streaming reply makes 60 of those a second.
 */
export class Avatars {
  /** @type {Map<HTMLElement, {id: string, placeholder: HTMLElement, avatar?: BuddyAvatar}>} */ #mounted = new Map();
  #slots = new Flag("data-buddy-slot");
  #keptDots = new Flag("data-buddy-keeps-dot");
  #unread = new Flag("data-buddy-unread");

  /**
   * @param {[HTMLElement, string][]} rows with their sessions @param {Live} live @param {Map<string, string>} projects by session
   * @param {{dotted: Set<string>, cue: boolean}} options The dotted sessions keep DSH's dot, in the avatar's corner.
   */
  draw(rows, live, projects, { dotted, cue }) {
    const near = rows.map(([row]) => isNear(row)); // before any change, so that layout is done once
    const sessions = new Map(rows), words = wordsFor(document.body), slots = [], kept = [], unread = [];
    // A row that now stands for another session gets another avatar: the old one would ease out of a phase never had.
    for (const [row, { id }] of this.#mounted) if (sessions.get(row) !== id) this.#unmount(row);

    for (const [i, [row, id]] of rows.entries()) {
      const mount = this.#mounted.get(row) ?? { id, placeholder: element("span", { className: "buddy-placeholder", role: "img" }) };
      this.#mounted.set(row, mount);
      const slot = row.querySelector(":scope > [class*=_slot]"), holder = slot ?? row; // an idle row of the flat list has no slot
      const view = live.views.get(id), isUnread = view?.unread && view.display === "idle";
      if (slot) slots.push(slot);
      if (isUnread) unread.push(row);
      else if (slot && dotted.has(id)) kept.push(slot);
      const { placeholder } = mount, avatar = near[i] ? mount.avatar ??= newAvatar(id) : undefined, shown = avatar ?? placeholder;
      if (holder.firstChild !== shown) {
        (avatar ? placeholder : mount.avatar)?.remove();
        holder.prepend(shown);
      }
      const label = phaseName(view, words);
      avatar?.toggleAttribute("cue", cue);
      if (avatar) live.paint(avatar, id, projects.get(id) ?? "");
      else if (placeholder.ariaLabel !== label) placeholder.ariaLabel = label;
    }
    this.#slots.keepOn(slots);
    this.#keptDots.keepOn(kept);
    this.#unread.keepOn(unread);
  }

  /** @param {HTMLElement} row */
  #unmount(row) {
    const { avatar, placeholder } = this.#mounted.get(row) ?? {};
    avatar?.remove();
    placeholder?.remove();
    this.#mounted.delete(row);
  }

  clear() {
    for (const row of this.#mounted.keys()) this.#unmount(row);
    for (const flag of [this.#slots, this.#keptDots, this.#unread]) flag.keepOn([]);
  }
}
