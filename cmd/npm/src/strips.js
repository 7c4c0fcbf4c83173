// Gets small avatars their strips, one at a time and only for those that stay in view.
// A strip is a bitmap rather than an image, whose decoded pixels a browser would keep long after.
/** @import {Connection} from "./connection.js" */
/** @import {Track} from "./types" */
import { Layer } from "../../internal/widget/script/layer.js";

/** @typedef {{connection: Connection, track: Track, query: string, onStrip(): void}} Order */

/** A row that scrolls past within so many milliseconds is not worth a strip. */
const STAYS = 300;
/** The pixels of one strip, which every GPU must take, and of all together. Past either, an avatar plays on its canvas. */
const LARGEST = 2 ** 23, BUDGET = 2 ** 26;

/** Strips with equal ids have equal pixels. @type {Map<Order, {id: string, ink: string, since: number, strip?: HTMLCanvasElement}>} */
const orders = new Map();
let drawing = false;

/** @param {Track} track */
const pixelsOf = ({ side, frames }) => side * side * frames;

/** @param {Track} track */
export const fitsStrip = (track) => track.frames > 1 && pixelsOf(track) <= LARGEST;

/** Returns an order's strip if it is there, and otherwise sees that it comes. The order stands until `cancelStrip`.
 * @param {Order} order @param {string} ink */
export function orderStrip(order, ink) {
  const id = `${order.track.key} ${ink}`;
  if (orders.get(order)?.id !== id) {
    cancelStrip(order);
    orders.set(order, { id, ink, since: performance.now() });
  }
  const strip = orders.get(order)?.strip;
  if (!strip && !drawing) drawOrders();
  return strip;
}

/** @param {Order} order */
export function cancelStrip(order) {
  const strip = orders.get(order)?.strip;
  orders.delete(order);
  if (strip) freeIfUnused(strip);
}

/** Frees a strip's pixels now, rather than when the collector runs. @param {HTMLCanvasElement} strip */
function freeIfUnused(strip) {
  if (strip.parentNode || [...orders.values()].some((wanted) => wanted.strip === strip)) return;
  strip.width = strip.height = 1;
  strip.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
}

const pixelsInUse = () => [...orders].reduce((sum, [{ track }, { strip }]) => sum + (strip ? pixelsOf(track) : 0), 0);

async function drawOrders() {
  drawing = true;
  for (const [order, wanted] of orders) { // this visits those added meanwhile too
    if (wanted.strip) continue;
    const wait = wanted.since + STAYS - performance.now();
    if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
    if (orders.get(order) !== wanted || pixelsInUse() + pixelsOf(order.track) > BUDGET) continue;
    const twin = [...orders.values()].find(({ id, strip }) => strip && id === wanted.id)?.strip;
    const image = await (twin ? createImageBitmap(twin) : order.connection.ask("drawStrip", order.query, wanted.ink)).catch(() => {});
    if (!image) continue; // the avatar plays on as it is
    wanted.strip = Object.assign(document.createElement("canvas"), { className: "strip", width: image.width, height: image.height });
    wanted.strip.getContext("bitmaprenderer")?.transferFromImageBitmap(image);
    if (orders.get(order) === wanted) order.onStrip();
    else freeIfUnused(wanted.strip);
  }
  drawing = false;
}

/** A strip in the page, which the compositor steps through. */
export class StripLayer extends Layer {
  /** @param {Element} parent @param {HTMLCanvasElement} strip @param {Track} track */
  constructor(parent, strip, { key, side, frames, step, once }) {
    super(parent, { id: key, frames }, step, !once);
    this.strip = this.element.appendChild(strip);
    [strip.style.width, strip.style.height] = [strip.width, strip.height].map((length) => `calc(${length / side} * var(--side) + .003px)`);
    getComputedStyle(strip).getPropertyValue("color"); // gives the transition that tells of a new colour one to start from
    this.animate(strip, strip.height / side, !once);
  }

  remove() {
    super.remove();
    this.strip.remove();
    freeIfUnused(this.strip);
  }
}
