// Fills a scene on a canvas. ../engine/scene.go says how a scene is laid out.

const INK = 0, SOLID = 1, RADIAL = 3;
const SUBPIXELS = 256, MAX_OFFSET = 10_000;

/** The option keeps a canvas off the GPU, whose antialiasing is coarse, and which may lose what has been painted. @param {OffscreenCanvas} canvas */
export const contextOf = (canvas) => /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));

/** @param {number} rgba */
const cssColor = (rgba) => `#${(rgba >>> 0).toString(16).padStart(8, "0")}`;

/**
 * Paints a scene over what is there.
 * @param {OffscreenCanvasRenderingContext2D} context its origin is the scene's
 * @param {Int32Array} scene @param {string} ink
 */
export function paint(context, scene, ink) {
  let at = 1;
  const pixels = () => scene[at++] / SUBPIXELS;

  /** Reads a gradient and sets it as the fill. It returns the transform that a radial one needs. @param {number} kind */
  function setGradient(kind) {
    const x = pixels(), y = pixels(), toX = pixels(), toY = pixels(), acrossX = pixels(), acrossY = pixels();
    const gradient = kind === RADIAL ? context.createRadialGradient(0, 0, 0, 0, 0, 1) : context.createLinearGradient(x, y, toX, toY);
    for (let stops = scene[at++]; stops > 0; stops--) gradient.addColorStop(scene[at++] / MAX_OFFSET, cssColor(scene[at++]));
    const isFlat = kind === RADIAL ? (toX - x) * (acrossY - y) === (toY - y) * (acrossX - x) : x === toX && y === toY;
    context.fillStyle = isFlat ? cssColor(scene[at - 1]) : gradient;
    return kind === RADIAL && !isFlat ? /** @type {const} */ ([toX - x, toY - y, acrossX - x, acrossY - y, x, y]) : undefined;
  }

  while (at < scene.length) {
    const kind = scene[at++];
    context.globalAlpha = scene[at++] / 255;
    let transform;
    if (kind === INK) context.fillStyle = ink;
    else if (kind === SOLID) context.fillStyle = cssColor(scene[at++]);
    else transform = setGradient(kind);

    context.beginPath();
    for (let rings = scene[at++]; rings > 0; rings--) {
      let vertices = scene[at++];
      context.moveTo(pixels(), pixels());
      while (--vertices) context.lineTo(pixels(), pixels());
    }
    if (!transform) context.fill();
    else {
      context.save();
      context.transform(...transform); // the path is in place already, so this moves only the paint
      context.fill();
      context.restore();
    }
  }
}
