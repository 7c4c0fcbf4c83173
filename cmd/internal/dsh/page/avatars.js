/** @import {BuddyAvatar} from "../widget" */
/** @import {Live} from "../ui/live.js" */
import { Flag } from "./elements.js";

/** Avatars puts one in each row that it is given. It never removes a node of DSH's. */
export class Avatars {
  /** @type {Map<HTMLElement, {id: string, avatar: BuddyAvatar}>} */ #mounted = new Map();
  #slots = new Flag("data-buddy-slot");

  /** @param {[HTMLElement, string][]} rows with their sessions
   * @param {Live} live @param {Map<string, string>} projects by session */
  draw(rows, live, projects) {
    const sessions = new Map(rows), slots = [];
    // A row that now stands for another session gets another avatar: the old one would ease out of a phase never had.
    for (const [row, { id, avatar }] of this.#mounted) {
      if (sessions.get(row) === id) continue;
      avatar.remove();
      this.#mounted.delete(row);
    }
    for (const [row, id] of rows) {
      const avatar = this.#mounted.get(row)?.avatar ?? this.#mount(row, id);
      const slot = row.querySelector(":scope > [class*=_slot]"), holder = slot ?? row; // an idle row of the flat list has no slot
      if (slot) slots.push(slot);
      if (holder.firstChild !== avatar) holder.prepend(avatar);
      live.paint(avatar, id, projects.get(id) ?? "");
    }
    this.#slots.keepOn(slots);
  }

  /** @param {HTMLElement} row @param {string} id */
  #mount(row, id) {
    const avatar = document.createElement("buddy-avatar");
    avatar.setAttribute("size", "24");
    avatar.dataset.session = id;
    this.#mounted.set(row, { id, avatar });
    return avatar;
  }

  clear() {
    for (const { avatar } of this.#mounted.values()) avatar.remove();
    this.#mounted.clear();
    this.#slots.keepOn([]);
  }
}
