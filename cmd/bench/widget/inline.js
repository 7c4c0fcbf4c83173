// The usual way to animate an avatar, as a baseline: each is an inline SVG whose
// attributes are rewritten in requestAnimationFrame. It is that design at its
// quickest: the frames are buddy's own and cost nothing to compute, one loop serves
// all avatars, only what changed is written, and those off screen do nothing.
/** @import {Manifest} from "../../internal/widget/manifest" */
/** @typedef {{tag: string, attributes: Record<string, string>, children: Shape[]}} Shape */
/** @typedef {{frames: Shape[], fps: number}} Loop */

/** @param {Element} element @returns {Shape} */
const describe = (element) => ({
  tag: element.localName,
  attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
  children: [...element.children].map(describe),
});

/** Makes an element's children, which now are as `old` says, into `shapes`.
 * @param {Element | ShadowRoot} parent @param {Shape[]} old @param {Shape[]} shapes */
function patch(parent, old, shapes) {
  shapes.forEach(({ tag, attributes, children }, i) => {
    let element = parent.children[i], was = old[i];
    if (was?.tag !== tag) {
      const fresh = document.createElementNS("http://www.w3.org/2000/svg", tag);
      if (element) element.replaceWith(fresh);
      else parent.append(fresh);
      [element, was] = [fresh, { tag, attributes: {}, children: [] }];
    }
    for (const name in was.attributes) if (!(name in attributes)) element.removeAttribute(name);
    for (const name in attributes) if (attributes[name] !== was.attributes[name]) element.setAttribute(name, attributes[name]);
    patch(element, was.children, children);
  });
  for (let i = old.length; i > shapes.length; i--) parent.lastElementChild?.remove();
}

/** @param {URL} url @param {string} state @returns {Promise<Loop>} */
async function getLoop(url, state) {
  /** @type {Manifest} */
  const { acts, fps } = await (await fetch(url)).json();
  const text = await (await fetch(new URL(acts[state]?.loop.svg ?? "", url))).text();
  return { frames: describe(new DOMParser().parseFromString(text, "image/svg+xml").documentElement).children, fps };
}

/** Defines an element that takes the widget's `state`, `size`, `seed`, `fps` and (as CSS) `color`.
 * Named buddy-avatar before widget.js loads, it stands in for the widget on any page.
 * @param {string} name @param {string} server buddy's base URL, ending in a slash */
export function defineInlineAvatar(name, server) {
  /** @type {Map<string, Promise<Loop>>} */ const loops = new Map();
  /** @type {Set<InlineAvatar>} */ const onScreen = new Set();
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":host { display: inline-block; flex: none; vertical-align: middle } svg { display: block; fill: currentcolor }");
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) onScreen[isIntersecting ? "add" : "delete"](/** @type {InlineAvatar} */ (target));
  });
  let created = 0;

  class InlineAvatar extends HTMLElement {
    static observedAttributes = ["state", "size", "color"];
    #root = this.attachShadow({ mode: "open" }); // keeps gradients' ids apart
    #phase = (created++ * 0.618034) % 1;
    /** @type {Shape[]} */ #shown = [];
    /** @type {Loop | undefined} */ #loop;
    /** The state on screen. @type {string | undefined} */ showing;

    connectedCallback() {
      this.#root.adoptedStyleSheets = [sheet];
      observer.observe(this);
    }

    disconnectedCallback() {
      observer.unobserve(this);
      onScreen.delete(this);
    }

    async attributeChangedCallback() {
      await undefined; // attributes are often set together
      const state = this.getAttribute("state") ?? "idle", size = this.getAttribute("size") ?? "64";
      Object.assign(this.style, { width: `${size}px`, height: `${size}px`, color: this.getAttribute("color") });
      const url = new URL(`v1/sprites.json?size=${size}&scale=${devicePixelRatio}`, server);
      for (const name of ["seed", "fps"]) if (this.hasAttribute(name)) url.searchParams.set(name, this.getAttribute(name) ?? "");
      const key = `${state} ${url}`;
      if (!loops.has(key)) loops.set(key, getLoop(url, state));
      const loop = await loops.get(key);
      if (state === (this.getAttribute("state") ?? "idle")) [this.#loop, this.showing] = [loop, state];
    }

    /** @param {number} now */
    draw(now) {
      if (!this.#loop) return;
      const { frames, fps } = this.#loop;
      const frame = frames[(Math.floor(now * fps / 1000) + Math.floor(this.#phase * frames.length)) % frames.length];
      if (frame !== this.#shown[0]) patch(this.#root, this.#shown, this.#shown = [frame]);
    }
  }

  customElements.define(name, InlineAvatar);
  requestAnimationFrame(function tick(now) {
    for (const avatar of onScreen) avatar.draw(now);
    requestAnimationFrame(tick);
  });
}
