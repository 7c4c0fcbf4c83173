// Gets small avatars their strips, one at a time and only for those that stay in view.
/** @import {Loaded} from "../../internal/widget/script/types" */
/** @import {Connection} from "./connection.js" */
/** @import {Track} from "./types" */
import { decodeImage } from "../../internal/widget/script/layer.js";

/** @typedef {{connection: Connection, track: Track, query: string, onStrip(): void}} Order */

/** A row that scrolls past within so many milliseconds is not worth a strip. */
const STAYS = 300;
/** How many strips are kept that nobody is showing. */
const SPARE = 24;

/** By their tracks' keys, the least recently used first. @type {Map<string, Loaded>} */
const strips = new Map();
/** With the time of each. @type {Map<Order, number>} */
const orders = new Map();
let drawing = false, forbidden = false;

/** Beyond these bounds a strip decodes to over 64 MB, or is taller than some browsers' canvases. @param {Track} track */
export const fitsStrip = ({ side, frames }) => !forbidden && frames > 1 && side * frames < 2 ** 15 && side * side * frames <= 2 ** 24;

/** Returns an order's strip if it is there, and otherwise sees that it comes. The order stands until `cancelStrip`. @param {Order} order */
export function orderStrip(order) {
  if (!orders.has(order)) orders.set(order, performance.now());
  const { key } = order.track, strip = strips.get(key);
  if (strip) {
    strips.delete(key);
    strips.set(key, strip);
  } else if (!drawing) drawOrders();
  return strip;
}

/** @param {Order} order */
export const cancelStrip = (order) => orders.delete(order);

async function drawOrders() {
  drawing = true;
  for (const [order, since] of orders) { // this visits those added meanwhile too
    const { connection, query, track: { key, frames } } = order, wait = since + STAYS - performance.now();
    if (wait > 0 && !strips.has(key)) await new Promise((resolve) => setTimeout(resolve, wait));
    if (!orders.has(order) || strips.has(key) || forbidden) continue;
    // Without its strip an avatar plays on, on its canvas.
    const files = await connection.ask("drawStrips", query).catch(() => {});
    const images = files && await Promise.all(files.map((file) => decodeImage(URL.createObjectURL(file)))).catch(() => { forbidden = true; });
    if (!images) continue;
    strips.set(key, { id: key, frames, strips: images });
    for (const waiting of [...orders.keys()]) if (waiting.track.key === key) waiting.onStrip();
    dropSpareStrips();
  }
  drawing = false;
}

function dropSpareStrips() {
  const shown = new Set([...orders.keys()].map(({ track }) => track.key));
  for (const { id, strips: images = [] } of [...strips.values()].filter(({ id }) => !shown.has(id)).slice(0, -SPARE)) {
    strips.delete(id);
    for (const image of images) URL.revokeObjectURL(image?.src ?? "");
  }
}
