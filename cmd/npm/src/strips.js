// Gets small avatars their strips, one at a time and only for those that stay in view.
// A strip is a bitmap rather than an image, whose decoded pixels a browser would keep long after.
/** @import {Connection} from "./connection.js" */
/** @import {Track} from "./types" */
import { Layer } from "../../internal/widget/script/layer.js";

/** @typedef {{connection: Connection, track: Track, query: string, onStrip(): void}} Order */

/** A row that scrolls past within so many milliseconds is not worth a strip. */
const STAYS = 300;
/** The pixels of one strip, and of all avatars' together. Past either, an avatar plays on its canvas. */
const LARGEST = 2 ** 24, BUDGET = 2 ** 26;

/** Those that an order wants, by id. @type {Map<string, ImageBitmap>} */
const strips = new Map();
/** @type {Map<Order, {id: string, ink: string, since: number}>} */ const orders = new Map();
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
  if (!strips.has(id) && !drawing) drawOrders();
  return strips.get(id);
}

/** @param {Order} order */
export function cancelStrip(order) {
  const id = orders.get(order)?.id;
  orders.delete(order);
  if (id) dropUnwanted(id);
}

/** @param {string} id */
const ordersFor = (id) => [...orders].filter(([, wanted]) => wanted.id === id).map(([order]) => order);

/** @param {string} id */
function dropUnwanted(id) {
  if (!strips.has(id) || ordersFor(id).length) return;
  strips.get(id)?.close();
  strips.delete(id);
}

const pixelsInUse = () => [...orders].reduce((sum, [{ track }, { id }]) => sum + (strips.has(id) ? pixelsOf(track) : 0), 0);

async function drawOrders() {
  drawing = true;
  for (const [order, { id, ink, since }] of orders) { // this visits those added meanwhile too
    const wait = since + STAYS - performance.now();
    if (wait > 0 && !strips.has(id)) await new Promise((resolve) => setTimeout(resolve, wait));
    if (orders.get(order)?.id !== id || strips.has(id) || pixelsInUse() + pixelsOf(order.track) > BUDGET) continue;
    const image = await order.connection.ask("drawStrip", order.query, ink).catch(() => {}); // the avatar then plays on as it is
    if (!image) continue;
    strips.set(id, image);
    for (const waiting of ordersFor(id)) waiting.onStrip();
    dropUnwanted(id);
  }
  drawing = false;
}

/** A strip in the page, which the compositor steps through. */
export class StripLayer extends Layer {
  #context;

  /** @param {Element} parent @param {ImageBitmap} image @param {Track} track */
  constructor(parent, image, { key, side, frames, step, once }) {
    super(parent, { id: key, frames }, step, !once);
    this.image = image;
    const { width, height } = image, canvas = Object.assign(document.createElement("canvas"), { className: "strip", width, height });
    [canvas.style.width, canvas.style.height] = [width, height].map((length) => `calc(${length / side} * var(--side) + .003px)`);
    this.#context = this.element.appendChild(canvas).getContext("bitmaprenderer");
    this.#context?.transferFromImageBitmap(structuredClone(image));
    this.animate(canvas, height / side, !once);
  }

  remove() {
    super.remove();
    if (!this.#context) return;
    this.#context.canvas.width = this.#context.canvas.height = 1;
    this.#context.transferFromImageBitmap(null); // frees its pixels now
  }
}
