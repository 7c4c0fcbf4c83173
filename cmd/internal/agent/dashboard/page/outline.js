// The order of the list: projects by name, and children under their parents.
/** @import {Row, View} from "../ui/types" */
import { projectOf } from "./describe.js";

/**
 * A line of the list. A project's heading has depth -1, and the row of one of its sessions.
 * @typedef {{key: string, row: Row, depth: number, last: boolean}} Line
 */

const collator = new Intl.Collator(undefined, { numeric: true });

/** @template T @param {Map<string, T[]>} lists @param {string} key @param {T} item */
const add = (lists, key, item) => lists.get(key)?.push(item) ?? lists.set(key, [item]);

/**
 * Returns the lines for the views, the last of which comes first.
 * @param {View[]} views @returns {Line[]}
 */
export function outline(views) {
  const rows = new Map(views.map(({ row }) => [row.id, row]));
  /** @type {Map<string, Row[]>} */ const children = new Map();
  for (const row of rows.values()) if (rows.has(row.parent)) add(children, row.parent, row);

  /** @type {Map<string, Line[]>} */ const projects = new Map();
  const newestFirst = [...rows.values()].reverse(), roots = newestFirst.filter(({ parent }) => !rows.has(parent));
  // Whatever the roots do not lead to is in a circle of parents, and is listed too.
  for (const root of [...roots, ...newestFirst]) {
    const stack = [{ row: root, depth: 0 }];
    for (let next; (next = stack.pop());) {
      const { row, depth } = next;
      if (!rows.delete(row.id)) continue;
      add(projects, root.project, { key: `session ${row.id}`, row, depth, last: false });
      for (const child of children.get(row.id) ?? []) stack.push({ row: child, depth: depth + 1 });
    }
  }

  return [...projects].map(([id, lines]) => {
    // The oldest session names the project, so the name stays as others come.
    const { row } = lines.findLast(({ depth }) => depth === 0) ?? lines[0];
    lines[lines.length - 1].last = true;
    return { id, name: projectOf(row), lines: [{ key: `project ${id}`, row, depth: -1, last: false }, ...lines] };
  }).sort((a, b) => Number(!a.id) - Number(!b.id) || collator.compare(a.name, b.name) || collator.compare(a.id, b.id))
    .flatMap(({ lines }) => lines);
}
