// Which session each row of the sidebar stands for. Later releases of DSH say so
// in data-row-key. For the others the list is worked out as DSH does it, and
// believed only where the page agrees.
/** @import {ListView, SessionList, SessionSummary, WorkspaceList} from "../harness" */

/**
 * @typedef {{sessions: SessionList, workspaces: WorkspaceList, view?: ListView}} Lists
 * @typedef {{key: string, title?: string, path?: string, members: SessionSummary[]}} Group Ungrouped has the empty key.
 * @typedef {{rows: Map<HTMLElement, string>, headings: Map<HTMLElement, string>}} Identities
 */

// DSH's class names are a build hash, an underscore and a name.
export const HEADING = "[role=treeitem][aria-expanded]";
export const ROW = "div[role=treeitem][aria-selected]";
export const SECTION = "[class*=_groupSection]";
export const OVERFLOW = ":scope > [class*=_sessionOverflowButton]";
const FLAT_ORDER = "__flat_session_order__";

/** @param {Element | null | undefined} element */
export const isOpen = (element) => element?.ariaExpanded === "true";

/** @param {ParentNode} parent @param {string} selector */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {Element} row */
const titleOf = (row) => row.querySelector("[class*=_title]")?.textContent;

/** Puts first the sessions that a saved order lists. @param {SessionSummary[]} members @param {string[]} [order] */
function inOrder(members, order = []) {
  const places = new Map(order.map((id, place) => [id, place]));
  const placeOf = (/** @type {SessionSummary} */ { id }) => places.get(id) ?? order.length;
  return members.toSorted((a, b) => placeOf(a) - placeOf(b));
}

/** @param {SessionSummary} a @param {SessionSummary} b */
const newestFirst = (a, b) => b.updatedAt - a.updatedAt || (a.id < b.id ? -1 : 1);

/** Returns the groups, each with the sessions it shows when fully open. @param {Lists} lists @returns {Group[]} */
export function arrange({ sessions, workspaces, view }) {
  const archived = new Set(workspaces.archivedSessionIds), housed = new Set(workspaces.items.flatMap(({ sessionIds }) => sessionIds));
  /** @param {string[]} ids */
  const visible = (ids) => ids.flatMap((id) => sessions.byId[id] ?? [])
    .filter(({ id, origin, blank }) => origin !== "subagent" && !archived.has(id) && (!blank || id === sessions.current));
  /** @type {Group[]} */
  const groups = workspaces.items.map(({ workspaceId, title, path, sessionIds }) => ({ key: workspaceId, title, path, members: visible(sessionIds) }));
  const strays = visible(sessions.ids.filter((id) => !housed.has(id)));
  if (strays.length) groups.push({ key: "", members: strays.sort(newestFirst) });
  return groups.map((group) => ({ ...group, members: inOrder(group.members, view?.sessionOrderByAccount[group.key]) }));
}

/** Returns the rows and group headings in `region` whose ids are certain.
 * @param {Element} region @param {Lists} lists @param {Group[]} groups */
export function identify(region, { sessions, view }, groups) {
  /** @type {Identities} */
  const found = { rows: new Map(), headings: new Map() };

  /** @param {HTMLElement[]} rows @param {SessionSummary[]} members @param {boolean} whole */
  function match(rows, members, whole) {
    const agree = (whole ? rows.length === members.length : rows.length < members.length) && rows.every((row, i) =>
      (members[i].blank || titleOf(row) === members[i].displayTitle) && row.ariaSelected === `${members[i].id === sessions.current}`);
    if (agree) rows.forEach((row, i) => found.rows.set(row, members[i].id));
    return agree;
  }

  const keyed = all(region, "[data-row-key]"), sections = all(region, SECTION);
  if (keyed.length) {
    for (const element of keyed) {
      const [, kind, id] = element.dataset.rowKey?.match(/^(session|workspace):(.*)/) ?? [];
      if (kind) found[kind === "session" ? "rows" : "headings"].set(element, id);
    }
  } else if (view?.groupBy === "flat") {
    match(all(region, ROW), inOrder(groups.flatMap(({ members }) => members).sort(newestFirst), view.sessionOrderByAccount[FLAT_ORDER]), true);
  } else if (view && sections.length === groups.length) {
    groups.forEach(({ key, title, members }, i) => {
      const [heading] = all(sections[i], HEADING), overflow = sections[i].querySelector(OVERFLOW);
      if (!heading || key && titleOf(heading) !== title) return;
      if (!isOpen(heading) || match(all(sections[i], ROW), members, !overflow || isOpen(overflow))) found.headings.set(heading, key);
    });
  }
  return found;
}
