// Runs in the tab that draws SVG documents.
/* exported tile */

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
