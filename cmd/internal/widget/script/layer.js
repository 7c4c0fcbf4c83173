// Puts a sprite in the page, as SVG frames or as a tinted strip.
/** @import {Loaded} from "../manifest" */

// Layout rounds lengths down. The .003px keeps a whole number of device pixels whole.
// In a busy page each step of a strip revisits every box and positioned layer round it, so there are few.
export const sheet = new CSSStyleSheet();
sheet.replaceSync(`
:host { display: inline-block; flex: none; vertical-align: middle }
:host([hidden]) { display: none }
#root { direction: ltr; writing-mode: horizontal-tb; transition: visibility 1ms; forced-color-adjust: none; print-color-adjust: exact }
#root * { pointer-events: none }
#root #box { contain: strict; isolation: isolate; width: calc(var(--side) + .003px); height: calc(var(--side) + .003px) }
#box div[class=""] { display: contents }
.fading, img, div > svg { position: absolute; top: 0; left: 0; width: 100%; height: 100% }
svg { fill: currentcolor }
.ink { height: 100%; background: currentcolor; mask: 0 0 / 100% 100% no-repeat }
img, .fading { mix-blend-mode: plus-lighter }`);

/** @param {string} className @param {...Node} children */
export function div(className, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

/** A layer shows one sprite. */
export class Layer {
  element = div("");
  #shown = "";
  /** @type {Animation | undefined} */ #animation;

  /** @param {Loaded} sprite @param {number} step @param {boolean} loops */
  constructor(sprite, step, loops) {
    this.sprite = sprite;
    this.step = step;
    const { frames, strips: [ink, ribbons] = [] } = sprite;
    if (!ink) return;
    const strip = div("strip", div("ink"), ...(ribbons ? [ribbons.cloneNode()] : []));
    /** @type {HTMLElement} */ (strip.firstChild).style.maskImage = `url("${ink.src}")`;
    strip.style.height = `calc(${frames} * var(--side) + .003px)`;
    this.element.append(strip);
    if (frames < 2) return;
    this.#animation = strip.animate({ transform: ["translateY(0)", `translateY(${100 / frames - 100}%)`] },
      { duration: frames * step, easing: `steps(${frames}, jump-none)`, iterations: loops ? Infinity : 1, fill: "both" });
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
