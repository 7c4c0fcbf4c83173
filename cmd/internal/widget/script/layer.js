// Puts a sprite in the page, as SVG frames or as a tinted strip.
/** @import {Loaded} from "./types" */

/** @param {string} className @param {...Node} children */
export function div(className, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

/** In device pixels. Chromium drops the parts of a moving box that are some 3,000
 * from the view, and wakes the main thread each time that a loop jumps back to them. */
const LONGEST_COLUMN = 2400;

/** Returns the CSS length of so many frames. @param {number} count */
const cells = (count) => `calc(${count} * var(--side) + ${Math.sign(count) * 0.003}px)`;

/** Lays out strips in columns, side by side.
 * @param {HTMLImageElement} ink @param {HTMLImageElement | undefined} ribbons @param {number} frames @param {number} rows */
function fold(ink, ribbons, frames, rows) {
  const starts = Array.from({ length: Math.ceil(frames / rows) }, (_, column) => column * rows);
  const mask = div("ink"), strip = div("strip", mask);
  strip.style.cssText = `width: ${cells(starts.length)}; height: ${cells(rows)}`;
  Object.assign(mask.style, {
    maskImage: starts.map(() => `url("${ink.src}")`).join(),
    maskPosition: starts.map((start, i) => `${cells(i)} ${cells(-start)}`).join(),
    maskSize: `${cells(1)} ${cells(frames)}`,
  });
  if (ribbons) strip.append(div("ribbons", ...starts.map((start, i) => {
    const column = /** @type {HTMLElement} */ (ribbons.cloneNode());
    column.style.cssText = `left: ${cells(i)}; top: ${cells(-start)}; width: ${cells(1)}; height: ${cells(frames)}`;
    return column;
  })));
  return strip;
}

/** A layer shows one sprite. */
export class Layer {
  element = div("");
  #shown = "";
  /** @type {Animation | undefined} */ #animation;

  /** @param {Element} parent @param {Loaded} sprite @param {number} step @param {boolean} loops */
  constructor(parent, sprite, step, loops) {
    parent.append(this.element); // first, so that the animation belongs to the parent's document
    this.sprite = sprite;
    this.step = step;
    const { frames, strips: [ink, ribbons] = [] } = sprite;
    if (!ink) return;
    const rows = Math.min(frames, Math.ceil(Math.max(LONGEST_COLUMN / ink.naturalWidth, Math.sqrt(frames))));
    const strip = this.element.appendChild(fold(ink, ribbons, frames, rows));
    if (frames > 1) this.animate(strip, rows, loops);
  }

  /** Steps through a picture that has the frames in columns. @param {Element} strip @param {number} rows @param {boolean} loops */
  animate(strip, rows, loops) {
    const { frames } = this.sprite, columns = Math.ceil(frames / rows), keyframes = [];
    for (let column = 0; column < columns; column++) {
      const first = column * rows, count = Math.min(rows, frames - first);
      const at = (/** @type {number} */ row) => `translate(${-100 * column / columns}%, ${-100 * row / rows}%)`;
      keyframes.push({ offset: first / frames, transform: at(0), easing: `steps(${Math.max(count, 2)}, jump-none)` },
        { offset: (first + count) / frames, transform: at(count - 1) });
    }
    this.#animation = strip.animate(keyframes, { duration: frames * this.step, iterations: loops ? Infinity : 1, fill: "both" });
  }

  /** Shows a frame. Given the clock's origin, the compositor plays a strip on from there.
   * @param {number} frame @param {number} [origin] @param {number} [speed] */
  show(frame, origin, speed = 1) {
    const animation = this.#animation, { svgs, frames } = this.sprite;
    const shown = animation && origin !== undefined ? `${origin} ${speed}` : `${frame % frames}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (svgs) this.element.replaceChildren(svgs[frame % frames].cloneNode(true));
    if (!animation) return;
    animation.playbackRate = speed;
    if (origin === undefined) {
      animation.pause();
      animation.currentTime = (frame + 0.5) * this.step;
    } else animation.startTime = origin;
  }

  freeze() { this.#animation?.pause(); }

  remove() {
    this.#animation?.cancel();
    this.element.remove();
  }
}
