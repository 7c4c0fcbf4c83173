// The active-only filter.
/** @import {ListProps} from "../harness" */
/** @import {Group, Identities} from "./rows.js" */
import { element } from "../ui/dom.js";
import { Flag, icon } from "./elements.js";
import { HEADING, OVERFLOW, SECTION, isOpen } from "./rows.js";

const MAX_ATTEMPTS = 4;
/** The time between attempts to open a group, in ms. */
const ATTEMPT_GAP = 1200;
/** DSH saves which groups are open, so a page that closes with the filter on leaves a note. */
const NOTE = "buddy.openedGroups";

/** What the filter has seen of a group and done to it. */
class Visit {
  /** Whether it should be open, as far as the filter knows. @type {boolean | undefined} */
  open;
  opened = false;
  /** The button that the filter pressed for the sessions past the first few. @type {HTMLElement | undefined} */
  overflow;
  toggledByUser = false;
  attempts = 0;
  nextAttempt = 0;
}

export class Filter {
  #button = element("button", { className: "buddy-filter", type: "button", ariaPressed: "false" }, icon("M2 3h12L9.5 8.5V13l-3-1.5v-3z"));
  #hidden = new Flag("data-buddy-hidden");
  /** @type {Map<string, Visit>} */ #visits = new Map();
  /** @type {ListProps["actions"]} */ #actions;
  /** @type {ReturnType<typeof setTimeout> | undefined} */ #timer;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    this.#button.onclick = () => {
      if (this.#on) this.#end();
      else this.#button.ariaPressed = "true";
      redraw();
    };
  }

  get #on() { return this.#button.ariaPressed === "true"; }

  /** Gives the filter the means to open groups, and closes those that an earlier page left open.
   * @param {ListProps["actions"]} actions */
  connect(actions) {
    if (this.#actions || !actions) return;
    this.#actions = actions;
    const note = localStorage.getItem(NOTE);
    localStorage.removeItem(NOTE);
    for (const key of JSON.parse(note ?? "[]")) actions.setGroupExpanded?.(key, false);
  }

  /** @param {Element} region @param {Identities} found @param {Group[]} groups those whose members are known
   * @param {(id: string) => boolean} isActive */
  draw(region, { rows, headings }, groups, isActive) {
    const search = region.querySelector("[class*=_searchSlot]");
    if (!search) this.#button.remove();
    else if (search.previousSibling !== this.#button) search.before(this.#button);
    const label = region.matches(":lang(zh)") ? "只显示活跃会话" : "Show active sessions only";
    if (this.#button.title !== label) this.#button.title = label;
    if (!this.#on) return;

    /** @type {Element[]} */
    const hidden = [...rows].filter(([, id]) => !isActive(id)).map(([row]) => row.closest(`:is(${SECTION}, [role=tree]) > *`) ?? row);
    const rendered = new Set(rows.values());
    for (const [heading, key] of headings) {
      const section = heading.closest(SECTION), members = groups.find((group) => group.key === key)?.members;
      if (!section || !members) continue;
      const active = members.filter(({ id }) => isActive(id)), complete = active.every(({ id }) => rendered.has(id));
      const overflow = /** @type {HTMLElement | null} */ (section.querySelector(OVERFLOW));
      if (!active.length && section.querySelectorAll(HEADING).length === 1) hidden.push(section); // it may hold other groups
      if (overflow && complete) hidden.push(overflow);
      this.#visit(key, isOpen(heading), complete, overflow);
    }
    this.#hidden.keepOn(hidden);
  }

  /** Opens a group that does not show all its active sessions.
   * @param {string} key @param {boolean} open @param {boolean} complete @param {HTMLElement | null} overflow */
  #visit(key, open, complete, overflow) {
    const visit = this.#visits.get(key) ?? new Visit();
    this.#visits.set(key, visit);
    if (visit.open !== undefined && open !== visit.open && !(open && visit.opened)) {
      Object.assign(visit, { toggledByUser: true, opened: false, overflow: undefined });
      this.#writeNote();
    }
    if (complete || open !== visit.open) visit.attempts = visit.nextAttempt = 0;
    visit.open = open;
    if (complete || visit.toggledByUser || visit.attempts === MAX_ATTEMPTS) return;

    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#redraw, ATTEMPT_GAP);
    if (performance.now() < visit.nextAttempt) return;
    visit.attempts++;
    visit.nextAttempt = performance.now() + ATTEMPT_GAP;
    if (!open) {
      visit.opened = true;
      this.#writeNote();
      this.#actions?.setGroupExpanded?.(key, true);
    } else if (overflow && !isOpen(overflow)) {
      visit.overflow = overflow;
      overflow.click();
    }
  }

  #writeNote() {
    const opened = [...this.#visits].filter(([, visit]) => visit.opened).map(([key]) => key);
    if (opened.length) localStorage.setItem(NOTE, JSON.stringify(opened));
    else localStorage.removeItem(NOTE);
  }

  clear() {
    this.#end();
    this.#button.remove();
  }

  /** Switches the filter off, and closes what it opened. */
  #end() {
    if (!this.#on) return;
    this.#button.ariaPressed = "false";
    clearTimeout(this.#timer);
    this.#hidden.keepOn([]);
    for (const [key, { opened, overflow }] of this.#visits) {
      if (isOpen(overflow)) overflow?.click();
      if (opened) this.#actions?.setGroupExpanded?.(key, false);
    }
    this.#visits.clear();
    this.#writeNote();
  }
}
