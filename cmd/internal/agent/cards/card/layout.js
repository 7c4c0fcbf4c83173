// Where a graph's nodes and arrows go. Positions are top left corners, in pixels, with y down.
/** @import {Edge, LooseNode, Node, Point} from "./types" */

export const NODE = { width: 124, height: 44 }, MARGIN = 16, HEAD_LENGTH = 9;
/** The least room that a node takes with its arrows and their labels, and the most that looks well. */
const CELL = { width: NODE.width + 44, height: NODE.height + 32 }, ROOMY = { width: NODE.width + 96, height: NODE.height + 56 };

/**
 * Gives each node that lacks a position a free one: ranks from left to right if
 * they fit, else from top to bottom, else in rows that wind down past the height.
 * @param {LooseNode[]} nodes @param {Edge[]} edges @param {number} width @param {number} height @returns {Node[]}
 */
export function layOut(nodes, edges, width, height) {
  const ranks = rank(nodes, edges), widest = Math.max(0, ...ranks.map(({ length }) => length));
  const { columns, rows } = grid(width, height);
  /** The middle of the i-th of n cells that share a side. @param {"width" | "height"} side @param {number} i @param {number} n @param {number} most */
  const at = (side, i, n, most) => {
    const length = side === "width" ? width : height, room = length - 2 * MARGIN - NODE[side];
    const step = Math.max(CELL[side], Math.min(ROOMY[side], room / Math.max(most - 1, 1)));
    return Math.round(MARGIN + Math.max(0, room - step * (most - 1)) / 2 + step * (i + (most - n) / 2));
  };
  const order = ranks.flat(), lines = Math.ceil(order.length / columns);
  const wanted = new Map(ranks.flatMap((members, r) => members.map((id, i) => {
    if (ranks.length <= columns && widest <= rows) return [id, { x: at("width", r, ranks.length, ranks.length), y: at("height", i, members.length, widest) }];
    if (widest <= columns && ranks.length <= rows) return [id, { x: at("width", i, members.length, widest), y: at("height", r, ranks.length, ranks.length) }];
    const k = order.indexOf(id), line = Math.floor(k / columns), column = line % 2 ? columns - 1 - k % columns : k % columns;
    return [id, { x: at("width", column, columns, columns), y: at("height", line, lines, lines) }];
  })));

  const taken = /** @type {Point[]} */ (nodes.filter(({ x, y }) => x !== undefined && y !== undefined));
  return nodes.map((node) => {
    if (taken.includes(/** @type {Point} */ (node))) return /** @type {Node} */ ({ ...node });
    const { x, y } = /** @type {Point} */ (wanted.get(node.id));
    const first = { x: node.x ?? x, y: node.y ?? y }, spot = isFree(first, taken) ? first : freeSpot(taken, width);
    taken.push(spot);
    return { ...node, ...spot };
  });
}

/** Returns the first cell, by rows, that no node is near. @param {Point[]} taken @param {number} width */
export function freeSpot(taken, width) {
  const { columns } = grid(width, 0);
  for (let k = 0; ; k++) {
    const spot = { x: MARGIN + k % columns * CELL.width, y: MARGIN + Math.floor(k / columns) * CELL.height };
    if (isFree(spot, taken)) return spot;
  }
}

/** @param {number} width @param {number} height */
const grid = (width, height) => ({
  columns: Math.max(1, 1 + Math.floor((width - 2 * MARGIN - NODE.width) / CELL.width)),
  rows: Math.max(1, 1 + Math.floor((height - 2 * MARGIN - NODE.height) / CELL.height)),
});

/** @param {Point} spot @param {Point[]} taken */
const isFree = ({ x, y }, taken) => taken.every((other) => Math.abs(other.x - x) >= NODE.width + 8 || Math.abs(other.y - y) >= NODE.height + 8);

/** Groups ids by the longest path that leads to them, less the edges that close a cycle. @param {LooseNode[]} nodes @param {Edge[]} edges */
function rank(nodes, edges) {
  const out = new Map(nodes.map(({ id }) => [id, edges.filter(({ from }) => from === id)])), seen = new Set();
  /** @type {string[]} */ const sorted = [];
  /** @param {string} id */
  const visit = (id) => {
    if (seen.has(id)) return;
    seen.add(id);
    for (const { to } of out.get(id) ?? []) visit(to);
    sorted.unshift(id);
  };
  for (const { id } of nodes) visit(id);

  const depths = new Map(), done = new Set();
  for (const id of sorted) {
    done.add(id);
    for (const { to } of out.get(id) ?? []) if (!done.has(to)) depths.set(to, Math.max(depths.get(to) ?? 0, (depths.get(id) ?? 0) + 1));
  }
  /** @type {string[][]} */ const ranks = [];
  for (const { id } of nodes) (ranks[depths.get(id) ?? 0] ??= []).push(id);
  return ranks;
}

/**
 * Returns the path of an arrow between two nodes' borders, and the middle of its label. It
 * bows to its left, clear of an arrow that comes back or of nodes in its way.
 * @param {Point} from @param {Point} to @param {Point[]} nodes @param {boolean} returned @param {number} labelWidth
 */
export function arrow(from, to, nodes, returned, labelWidth) {
  const [a, b] = [from, to].map(({ x, y }) => ({ x: x + NODE.width / 2, y: y + NODE.height / 2 }));
  const dx = b.x - a.x, dy = b.y - a.y, length = Math.hypot(dx, dy);
  if (!length) return { path: `M${a.x - 14} ${from.y}c-8-24 36-24 28-3`, middle: { x: a.x + 36, y: from.y - 10 } };
  const reach = (Math.abs(dy) * NODE.width + Math.abs(dx) * NODE.height) / 2 / length; // of a node, across the arrow
  const blocked = nodes.some((node) => {
    const x = node.x - from.x, y = node.y - from.y, along = (x * dx + y * dy) / length;
    return node !== from && node !== to && along > 0 && along < length && Math.abs(x * dy - y * dx) / length < reach;
  });
  const bow = (blocked ? 2 * (reach + 28) : returned ? 20 : 0) / length;
  const control = { x: a.x + dx / 2 + dy * bow, y: a.y + dy / 2 - dx * bow };
  const [start, end] = [a, b].map((centre) => {
    const x = control.x - centre.x, y = control.y - centre.y;
    const t = Math.min((NODE.width / 2 + 3) / Math.abs(x), (NODE.height / 2 + 3) / Math.abs(y), 1);
    return { x: centre.x + x * t, y: centre.y + y * t };
  });
  // A label that would hide the arrow, or run under its nodes, goes outside them.
  const gap = Math.abs(end.x - start.x), crowded = Math.abs(dy) < NODE.height && labelWidth > gap - 2 * HEAD_LENGTH;
  const lift = !crowded ? 0 : (labelWidth < gap ? 12 : NODE.height / 2 + 10) * (bow ? Math.sign(dx) : 1);
  return {
    path: `M${start.x} ${start.y}Q${control.x} ${control.y} ${end.x} ${end.y}`,
    middle: { x: (start.x + 2 * control.x + end.x) / 4, y: (start.y + 2 * control.y + end.y) / 4 - lift },
  };
}
