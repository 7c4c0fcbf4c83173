// Functions that run in the tab. Being async, they stay inside the block they are evaluated in.
/* exported locate, tile */

/**
 * Waits for the page to settle and returns the area to capture, in whole CSS pixels of the document.
 * @param {string} selector
 * @param {boolean} full
 * @param {number} wait in milliseconds
 */
async function locate(selector, full, wait) {
  const sleep = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
  await document.fonts.ready;
  await sleep(wait);
  if (!selector) {
    const root = document.documentElement;
    const [width, height] = full ? [root.scrollWidth, root.scrollHeight] : [0, 0];
    return { x: 0, y: 0, width: Math.max(width, innerWidth), height: Math.max(height, innerHeight), scale: 1 };
  }
  for (const end = performance.now() + 5000; performance.now() < end; await sleep(50)) {
    const element = document.querySelector(selector);
    if (!element?.checkVisibility({ visibilityProperty: true })) continue;
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
    const box = element.getBoundingClientRect();
    if (!box.width || !box.height) continue;
    const x = Math.round(box.left + scrollX), y = Math.round(box.top + scrollY);
    return { x, y, width: Math.round(box.right + scrollX) - x, height: Math.round(box.bottom + scrollY) - y, scale: 1 };
  }
  throw new Error(`no visible element matches ${JSON.stringify(selector)}`);
}

/**
 * Lays SVG documents out in rows, each as an <img> would show it.
 * @param {string[]} documents
 * @param {number} width
 * @param {number} height
 * @param {number} first the number of the first document, for errors
 */
async function tile(documents, width, height, first) {
  // An image runs no script and fetches nothing.
  document.head.innerHTML = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">`;
  document.body.replaceChildren();
  document.body.style.cssText = "margin:0; display:flex; flex-wrap:wrap; align-content:start; overflow:hidden";
  await Promise.all(documents.map((text, i) => {
    const cell = document.body.appendChild(document.createElement("div"));
    cell.style.cssText = `width:${width}px; height:${height}px; display:flex; contain:strict`;
    // Chromium builds a whole page for every SVG image, which inlining avoids. A shadow root keeps ids
    // apart, so only documents that could tell the difference need to be images.
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    if (svg instanceof SVGSVGElement && svg.hasAttribute("viewBox") && !svg.querySelector("parsererror, style, script, foreignObject, image, a")) {
      Object.assign(svg.style, { width: `${width}px`, height: `${height}px` });
      return cell.attachShadow({ mode: "open" }).append(svg);
    }
    const image = cell.appendChild(new Image(width, height));
    image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
    return new Promise((resolve, reject) => {
      image.onload = resolve;
      image.onerror = () => reject(new Error(`document ${first + i} is not an SVG that Chromium can draw`));
    });
  }));
  return true;
}
