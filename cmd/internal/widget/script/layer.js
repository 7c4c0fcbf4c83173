// Puts a sprite in the page, as SVG frames or as a tinted strip.
/** @import {Loaded} from "./types" */

/** @param {string} className @param {...Node} children */
export function div(className, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

/** Returns an image that is ready to show. @param {string} url */
export async function decodeImage(url) {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", alt: "", src: url });
  // Short of memory, a browser may put off decoding an image that it has.
  await image.decode().catch(() => image.naturalWidth || Promise.reject(new Error(`cannot load ${url}`)));
  return image;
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
    const strip = div("strip", div("ink"), ...(ribbons ? [ribbons.cloneNode()] : []));
    /** @type {HTMLElement} */ (strip.firstChild).style.maskImage = `url("${ink.src}")`;
    strip.style.height = `calc(${frames} * var(--side) + .003px)`;
    this.element.append(strip);
    if (frames > 1) this.animate(strip, frames, loops);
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
