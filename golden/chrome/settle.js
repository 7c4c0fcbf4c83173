// Runs in every frame before the page's own scripts. It loads what is lazy and stops what moves.
/* exported watchPage */

/**
 * @param {number} margin how far beyond the window content counts as in view, in CSS pixels
 * @param {string} stillStyle the element that stops an SVG image
 */
function watchPage(margin, stillStyle) {
  /** @type {WeakMap<Element, ShadowRoot>} closed ones too */ const shadows = new WeakMap();
  /** @type {WeakSet<Element>} */ const seen = new WeakSet();
  /** @type {Set<Element & {showing?: string}>} those in view */ const avatars = new Set();

  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (init) {
    const root = attachShadow.call(this, init);
    shadows.set(this, root);
    return root;
  };

  if (margin) {
    window.IntersectionObserver = class extends IntersectionObserver {
      /** @param {IntersectionObserverCallback} callback @param {IntersectionObserverInit} [options] */
      constructor(callback, options) {
        // A margin that shrinks the window marks a place in it, as for the current heading of a table of contents.
        const marksPlace = /-\d.*-\d/.test(options?.rootMargin ?? "");
        const wide = { root: options?.root ?? document, rootMargin: `${margin}px`, scrollMargin: `${margin}px` };
        super(callback, marksPlace ? options : { ...options, ...wide });
      }
    };
  }

  // An avatar shows its still, which is the same whenever it has loaded.
  const inView = new IntersectionObserver((entries) => entries.forEach((e) => (e.isIntersecting ? avatars.add(e.target) : avatars.delete(e.target))));
  const { define } = CustomElementRegistry.prototype;
  CustomElementRegistry.prototype.define = function (name, element, options) {
    const { connectedCallback } = element.prototype;
    if (name === "buddy-avatar") {
      element.prototype.connectedCallback = function () {
        if (!this.hasAttribute("paused")) this.setAttribute("motion", "reduced");
        inView.observe(this);
        connectedCallback.call(this);
      };
    }
    define.call(this, name, element, options);
  };

  /** @param {Document | ShadowRoot} root @returns {Generator<Element>} */
  function* elements(root) {
    for (const element of root.querySelectorAll("*")) {
      yield element;
      const shadow = shadows.get(element) ?? element.shadowRoot;
      if (shadow) yield* elements(shadow);
    }
  }

  /** Stops an SVG image that is never downloaded. Any other URL stays as it is. @param {string} url */
  function stillSVG(url) {
    const [, type, data] = /^data:(image\/svg\+xml[^,]*),(.*)/s.exec(url) ?? [];
    if (!data) return url;
    let svg = data.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
    try {
      if (type.endsWith("base64")) svg = atob(svg);
      if (!svg.includes("keyframes") || svg.includes(stillStyle)) return url;
      return `data:image/svg+xml;base64,${btoa(svg.replace(/<\/svg\s*>\s*$/, `${stillStyle}$&`))}`;
    } catch { return url; } // it is damaged
  }

  /** @param {Element} element */
  function load(element) {
    if (element.matches("img[loading], iframe[loading]")) Object.assign(element, { loading: "eager" });
    if (element instanceof HTMLImageElement && element.src !== stillSVG(element.src)) element.src = stillSVG(element.src);
    if (!(element instanceof HTMLElement) || seen.has(element)) return;
    seen.add(element);
    const { contentVisibility, backgroundImage } = getComputedStyle(element);
    const still = backgroundImage.replace(/url\("((?:[^"\\]|\\.)*)"\)/g, (all, /** @type {string} */ quoted) => {
      const url = quoted.replace(/\\(.)/g, "$1");
      return url === stillSVG(url) ? all : `url("${stillSVG(url)}")`;
    });
    if (still !== backgroundImage) element.style.setProperty("background-image", still, "important");
    if (margin && contentVisibility === "auto") {
      element.style.setProperty("content-visibility", "visible", "important");
      element.style.contain = "content";
    }
  }

  /** What ends goes to its end, and what repeats is taken off. @param {Animation} animation */
  function stop(animation) {
    // One that is paused, or that follows scrolling, stands still already.
    if (animation.playState !== "running" || !(animation.timeline instanceof DocumentTimeline) || !animation.playbackRate) return;
    if (animation.effect?.getComputedTiming().endTime === Infinity) animation.cancel();
    else animation.finish();
  }

  /** The same for SMIL, which the browser runs or else leaves at its start. @param {SVGAnimationElement} animation */
  function stopSMIL(animation) {
    const get = (/** @type {string} */ name) => animation.getAttribute(name) ?? "";
    const target = animation.targetElement, name = get("attributeName");
    const timed = get("begin").split(";").some((begin) => /^\s*($|[-+.\d])|\.(begin|end)\b/.test(begin));
    const stays = get("fill") === "freeze" || animation.localName === "set" && !get("dur");
    let last = get("values").split(";").findLast((value) => value.trim()) ?? get("to");
    if (!timed) return; // it waits for an event
    if (target && name && last && stays && get("repeatCount") !== "indefinite" && get("repeatDur") !== "indefinite") {
      if (animation.localName === "animateTransform") last = `${get("additive") === "sum" && target.getAttribute(name) || ""} ${get("type") || "translate"}(${last})`;
      target.setAttribute(name, last);
      if (name !== "transform") target.style.setProperty(name, last);
    }
    animation.remove();
  }

  /** @param {Element} element */
  function freeze(element) {
    (shadows.get(element) ?? element.shadowRoot)?.getAnimations().forEach(stop);
    if (element instanceof SVGAnimationElement) stopSMIL(element);
    if (element instanceof HTMLElement && element.matches(":focus")) element.style.setProperty("caret-color", "transparent", "important");
    if (element.matches("progress:indeterminate") && getComputedStyle(element).appearance === "auto") element.setAttribute("value", "0");
    if (element.localName === "marquee") { // it starts out of sight
      const text = document.createElement("div");
      for (const { name, value } of element.attributes) text.setAttribute(name, value);
      text.append(...element.childNodes);
      element.replaceWith(text);
    }
    if (element instanceof HTMLMediaElement && (element.autoplay || !element.paused)) {
      element.autoplay = false;
      element.preload = "auto";
      element.pause();
      element.currentTime = 0; // which also takes a poster away, as playing would
    }
  }

  /** @param {Element} element @returns {string | false} what it is waiting for */
  function awaited(element) {
    if (element instanceof HTMLImageElement) return !element.complete && (element.currentSrc || element.src);
    if (!(element instanceof HTMLVideoElement) || element.error || element.preload === "none") return false;
    const hasSource = element.networkState === element.NETWORK_LOADING || element.networkState === element.NETWORK_IDLE;
    return hasSource && (element.seeking || element.readyState < element.HAVE_CURRENT_DATA) && (element.currentSrc || "a video");
  }

  return {
    /** Loads and stops all there is by now, and returns what is still to come. */
    settle() {
      document.getAnimations().forEach(stop);
      const waits = document.fonts.status === "loading" ? ["a font"] : [];
      for (const element of elements(document)) {
        load(element);
        freeze(element);
        const wait = awaited(element);
        if (wait) waits.push(wait);
      }
      if ([...avatars].some((avatar) => !avatar.showing && avatar.checkVisibility({ visibilityProperty: true }))) waits.push("a <buddy-avatar>");
      return waits;
    },
  };
}
