// Runs in the top frame. It finds the area to capture, and makes all of it show.
/* exported locator */

/** @typedef {{x: number, y: number, width: number, height: number, scale: number}} Area in whole CSS pixels of the document */

/** @param {typeof IntersectionObserver} Observer the browser's own */
function locator(Observer) {
  return { isShown, scrollStops, bringIntoView, locate, distantFrames, scrollToFrame };

  /** @param {string} selector */
  function isShown(selector) {
    const element = document.querySelector(selector), box = element?.getBoundingClientRect();
    return Boolean(element?.checkVisibility({ visibilityProperty: true }) && box?.width && box.height);
  }

  /** Returns heights to scroll to that pass over the whole page and come back. */
  function scrollStops() {
    const MOST = 24;
    const range = (document.scrollingElement ?? document.documentElement).scrollHeight - innerHeight;
    const count = Math.min(Math.ceil(range / innerHeight), MOST);
    return count > 0 ? [...Array.from({ length: count }, (_, i) => range * (i + 1) / count), scrollY] : [];
  }

  /** Scrolls to an element, and reports whether that moved it. @param {string} selector */
  function bringIntoView(selector) {
    const element = find(selector), before = element.getBoundingClientRect();
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const after = element.getBoundingClientRect();
    return before.x !== after.x || before.y !== after.y;
  }

  /**
   * Returns the area to capture, and what it leaves out.
   * @param {string} selector
   * @param {boolean} full
   * @param {boolean} scrolled whether we have scrolled to the element
   */
  async function locate(selector, full, scrolled) {
    const root = document.scrollingElement ?? document.documentElement;
    if (!selector) {
      const [width, height] = full ? [root.scrollWidth, root.scrollHeight] : [0, 0];
      const clip = { x: 0, y: 0, width: Math.max(width, innerWidth), height: Math.max(height, innerHeight), scale: 1 };
      return { clip, beyond: full, warning: full ? scrollerWarning(document.documentElement, innerWidth * innerHeight) : "" };
    }
    const element = find(selector);
    if (scrolled) uncover(element);
    if (await isClipped(element)) unclip(element);
    let clip = measure(element);
    const isOffPage = () => clip.x < 0 || clip.y < 0 || clip.x + clip.width > Math.max(root.scrollWidth, innerWidth) || clip.y + clip.height > Math.max(root.scrollHeight, innerHeight);
    if (isOffPage()) {
      unclip(element);
      moveToCorner(element);
      clip = measure(element);
    }
    if (isOffPage() || await isClipped(element)) throw new Error(`${JSON.stringify(selector)} would be cut: part of it cannot be brought into view`);
    const box = element.getBoundingClientRect();
    const beyond = box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    return { clip, beyond, warning: scrollerWarning(element, box.width * box.height) };
  }

  /** Lists the frames in an area that are outside the window and may hold another origin's page. @param {Area} area */
  function distantFrames(area) {
    return [...document.querySelectorAll("iframe")].filter((frame) => {
      const box = frame.getBoundingClientRect(), at = measure(frame);
      const isDistant = box.bottom <= 0 || box.top >= innerHeight || box.right <= 0 || box.left >= innerWidth;
      const isInArea = at.x < area.x + area.width && area.x < at.x + at.width && at.y < area.y + area.height && area.y < at.y + at.height;
      return isDistant && isInArea && at.width && at.height && (!frame.contentDocument || frame.contentWindow?.length);
    }).map(measure);
  }

  /** @param {Area} frame */
  function scrollToFrame({ x, y, width, height }) {
    const element = [...document.querySelectorAll("iframe")].find((frame) => measure(frame).x === x && measure(frame).y === y);
    if (element) uncover(element);
    scrollTo({ left: leftEdge() + x + (width - innerWidth) / 2, top: y + (height - innerHeight) / 2, behavior: "instant" });
  }

  /** A page that reads from the right starts left of the window. */
  function leftEdge() {
    const root = document.scrollingElement ?? document.documentElement;
    return getComputedStyle(document.body ?? root).direction === "rtl" ? root.clientWidth - root.scrollWidth : 0;
  }

  /** @param {Element} element @returns {Area} */
  function measure(element) {
    const box = element.getBoundingClientRect(), left = scrollX - leftEdge();
    const x = Math.round(box.left + left), y = Math.round(box.top + scrollY);
    return { x, y, width: Math.round(box.right + left) - x, height: Math.round(box.bottom + scrollY) - y, scale: 1 };
  }

  /** @param {string} selector */
  function find(selector) {
    if (!isShown(selector)) throw new Error(`no visible element matches ${JSON.stringify(selector)}`);
    return /** @type {HTMLElement} */ (document.querySelector(selector));
  }

  /** @param {Element} element @param {Record<string, string>} styles */
  function force(element, styles) {
    const { style } = /** @type {HTMLElement} */ (element);
    for (const [name, value] of Object.entries({ transition: "none", ...styles })) style.setProperty(name, value, "important");
  }

  /** The elements round one as it is drawn, from the nearest. @param {Element} element @returns {Element[]} */
  function ancestors(element) {
    const parent = element.assignedSlot ?? element.parentElement ?? /** @type {ShadowRoot | null} */ (element.parentNode)?.host;
    return parent ? [parent, ...ancestors(parent)] : [];
  }

  /** Hides the bars and banners that our scrolling has brought over an element. @param {Element} element */
  function uncover(element) {
    for (const other of document.querySelectorAll("*")) {
      if (other.contains(element) || element.contains(other)) continue;
      const { position, zIndex } = getComputedStyle(other), isBackdrop = Number(zIndex) < 0 || other.clientWidth >= innerWidth && other.clientHeight >= innerHeight;
      if ((position === "fixed" || position === "sticky") && !isBackdrop) force(other, { opacity: "0" });
    }
  }

  /** Reports whether an ancestor cuts part of an element off. @param {Element} element @returns {Promise<boolean>} */
  function isClipped(element) {
    return new Promise((resolve) => {
      const observer = new Observer(([{ boundingClientRect: whole, intersectionRect: shown }]) => {
        observer.disconnect();
        // Its own clip-path is part of its look, and would be counted here.
        const isShaped = getComputedStyle(element).clipPath !== "none" && !ancestors(element).some((a) => getComputedStyle(a).overflow !== "visible");
        resolve(!isShaped && (whole.width - shown.width >= 1 || whole.height - shown.height >= 1));
      }, { rootMargin: "1000000px" });
      observer.observe(element);
    });
  }

  /** Lets an element out of its scrollers, at the size it has and with nothing over it. @param {HTMLElement} element */
  function unclip(element) {
    const around = ancestors(element), styles = around.map((a) => pick(getComputedStyle(a)));
    const [left, top] = [scrollX, scrollY];
    const backdrop = styles.find((style) => !isClear(style.backgroundColor))?.backgroundColor;
    if (backdrop && isClear(getComputedStyle(element).backgroundColor)) force(element, { "background-color": backdrop });
    around.forEach((ancestor, i) => {
      for (const child of ancestor.children) if (child !== element && !around.includes(child)) force(child, { opacity: "0" });
      const { width, height, display, overflow } = styles[i];
      force(ancestor, { overflow: "visible", "clip-path": "none", contain: "none" });
      if (overflow === "visible" || ancestor === document.documentElement) return;
      // Scrolling had also kept it from growing, and its children's margins inside it.
      force(ancestor, { width, height, "min-width": "0", "min-height": "0", display: display === "block" ? "flow-root" : display });
    });
    scrollTo({ left, top, behavior: "instant" });
  }

  /** Copies from a computed style, which would follow our changes. @param {CSSStyleDeclaration} style */
  function pick({ width, height, display, overflow, backgroundColor }) { return { width, height, display, overflow, backgroundColor }; }

  /** @param {string} color as computed */
  function isClear(color) { return color === "rgba(0, 0, 0, 0)"; }

  /** Brings in an element that no scrolling reaches, and makes the page large enough for it. @param {HTMLElement} element */
  function moveToCorner(element) {
    scrollTo({ left: 0, top: 0, behavior: "instant" });
    force(element, { translate: "none" });
    const { x, y, width, height } = element.getBoundingClientRect();
    force(element, { translate: `${-Math.round(x)}px ${-Math.round(y)}px` });
    const strut = document.documentElement.appendChild(document.createElement("div"));
    strut.style.cssText = `position:absolute; left:0; top:0; width:${width + 1}px; height:${height + 1}px; visibility:hidden`;
  }

  /** Says so if most of a picture is a box that has more to scroll to. @param {Element} within @param {number} area */
  function scrollerWarning(within, area) {
    const scroller = [within, ...within.querySelectorAll("*")].find((e) =>
      e.scrollHeight > e.clientHeight + 1 && e.clientWidth * e.clientHeight > area / 2 && e !== document.scrollingElement && /auto|scroll/.test(getComputedStyle(e).overflowY));
    return scroller ? `<${scroller.localName}> scrolls, and shows ${scroller.clientHeight} of its ${scroller.scrollHeight} px (select what is inside it to capture all)` : "";
  }
}
