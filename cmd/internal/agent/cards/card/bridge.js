/** @import {Choice, Input, Order, Report, Spot} from "./types" */

/**
 * Runs in a card's frame, ahead of the card's own scripts. It travels as text,
 * so it may use nothing from outside itself. It is a convenience and no defence:
 * the card can do without it whatever it does.
 * @param {{data: unknown, input: Input, frozen: boolean}} start
 * @param {ReturnType<typeof import("./fields.js").fieldAccess>} fields
 */
export function bridge({ data, input: saved, frozen }, fields) {
  const ANCHORS = ["data-part", "data-role", "data-comment-anchor", "id"], LABEL_LENGTH = 60;
  const outer = parent, root = document.body;
  let state = saved.state ?? null, restored = false, followsContent = true;

  /** @param {Report} report */
  const send = (report) => outer.postMessage(JSON.stringify(report), { targetOrigin: "*", includeUserActivation: true });
  /** @template {keyof WindowEventMap} Type @param {Type[]} types @param {(event: WindowEventMap[Type]) => void} listener */
  const on = (types, listener) => types.forEach((type) => addEventListener(type, listener, { capture: true, passive: false }));
  /** @param {Event} event @param {string} selector */
  const closest = ({ target }, selector) => target instanceof Element ? target.closest(selector) : null;

  // Fields and state.

  /** @param {boolean} withPasswords @returns {Input} */
  const collect = (withPasswords) => ({ fields: { ...fields.read(withPasswords), ...!restored && saved.fields }, state });

  function restore() {
    fields.restore(saved.fields ?? {});
    restored = true;
  }

  /** @type {ReturnType<typeof setTimeout> | undefined} */ let drafting;
  let byUser = false;
  /** It waits for the card's own listeners, which may set fields too. @param {Event} [event] */
  function draft(event) {
    byUser ||= event?.isTrusted === true;
    drafting ??= setTimeout(() => {
      send({ type: "draft", input: collect(false), byUser });
      drafting = undefined;
      byUser = false;
    });
  }
  on(["input", "change", "click", "keyup"], draft);

  /** @param {Choice} choice */
  const submit = (choice, checked = true) => send({ type: "submit", choice, input: collect(true), faults: checked ? fields.check() : [] });

  /** The sandbox stops a form ahead of its submit event. @param {HTMLButtonElement} button */
  function submitForm(button) {
    const { form, name, value, formNoValidate } = button;
    if (!form?.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter: button }))) return;
    submit({ action: value || button.textContent?.trim() || name || "submit" }, !formNoValidate);
  }

  /** @type {Set<Element>} */ const disabled = new Set();
  function freeze() {
    for (const control of frozen ? document.querySelectorAll(":is(input, select, textarea, button):not([disabled])") : []) disabled.add(control);
    for (const control of disabled) control.toggleAttribute("disabled", frozen);
    if (!frozen) disabled.clear();
  }
  on(["click"], (event) => {
    // A link would cost the card its frame, even one to a fragment.
    const link = closest(event, ":any-link"), href = link?.getAttribute("href");
    if (link) event.preventDefault();
    if (href?.startsWith("#")) document.getElementById(href.slice(1))?.scrollIntoView();
  });
  on(["click", "dblclick", "pointerdown", "mousedown", "keydown", "beforeinput"], (event) => {
    if (frozen) event.stopImmediatePropagation();
    if (frozen && event.type === "beforeinput") event.preventDefault();
  });
  on(["click"], (event) => {
    const button = closest(event, "[data-visual-action]");
    if (!button) {
      const plain = /** @type {HTMLButtonElement | null} */ (closest(event, "[type=submit], button:not([type], [onclick])"));
      if (plain) setTimeout(() => event.defaultPrevented || submitForm(plain));
      return;
    }
    if (closest(event, ":read-write, select")) return; // the user means to fill in a field that lies within it
    let payload;
    try {
      payload = JSON.parse(button.getAttribute("data-visual-payload") ?? "");
    } catch { /* ignored */ }
    const choice = { action: button.getAttribute("data-visual-action"), payload };
    setTimeout(submit, 0, choice, !button.hasAttribute("formnovalidate")); // after the card's own listeners
  });
  on(["keypress"], (event) => {
    // The browser would click the form's first button, whatever that says.
    if (event.key === "Enter" && closest(event, "select, input:not([type=submit], [type=button], [type=reset], [type=image])")) event.preventDefault();
  });
  on(["keydown"], (event) => {
    const { key, target } = event, custom = closest(event, "[data-visual-action]:not(button, input, select, textarea, summary, a[href])");
    if (custom !== target || key !== "Enter" && key !== " ") return;
    event.preventDefault();
    custom?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });

  // The elements that comments are about.

  /** @param {string} selector */
  const isUnique = (selector) => document.querySelectorAll(selector).length === 1;

  /** @param {Element} element @returns {string} */
  function selectorOf(element) {
    const { parentElement, localName } = element;
    for (const name of ANCHORS.filter((each) => element.hasAttribute(each))) {
      const value = CSS.escape(element.getAttribute(name) ?? ""), anchor = name === "id" && value ? `#${value}` : `[${name}="${value}"]`;
      if (isUnique(anchor)) return anchor;
    }
    if (!parentElement || element === root) return localName;
    const position = [...parentElement.children].filter((sibling) => sibling.localName === localName).indexOf(element) + 1;
    return `${selectorOf(parentElement)} > ${CSS.escape(localName)}:nth-of-type(${position})`;
  }

  /** @param {Element} element @returns {Spot} */
  function spotOf(element) {
    const text = ((element instanceof HTMLElement ? element.innerText : element.textContent) ?? "").replace(/\s+/g, " ").trim();
    const label = [...text.slice(0, 2 * LABEL_LENGTH)].slice(0, LABEL_LENGTH).join("") || element.localName;
    return { selector: selectorOf(element), label, box: element.getBoundingClientRect() };
  }

  on(["contextmenu"], (event) => {
    if (frozen || !(event.target instanceof Element)) return;
    event.preventDefault();
    send({ type: "pick", spot: spotOf(event.target) });
  });

  /** @type {{id: number, selector: string, element?: Element | null}[]} */ let anchors = [];
  /** @type {Element} */ let pointed = root;

  /** A selector is worked out anew each time, since a script may have moved its element. */
  function place() {
    /** @type {[number, Spot][]} */ const places = [];
    for (const anchor of anchors) {
      if (!anchor.element?.isConnected) anchor.element = document.querySelector(anchor.selector);
      if (anchor.element) places.push([anchor.id, spotOf(anchor.element)]);
    }
    if (anchors.length) send({ type: "places", places });
  }

  // Height.

  let last = { content: 0, viewport: 0 };
  function measure() {
    const now = { content: Math.ceil(Math.max(document.documentElement.getBoundingClientRect().height, root.scrollHeight)), viewport: innerHeight };
    // Content that is sized by the viewport would chase it to the limit.
    const grown = now.content - last.content, chasing = grown === now.viewport - last.viewport;
    if (followsContent && grown && !chasing) send({ type: "height", height: now.content });
    last = now;
    place();
  }

  addEventListener("DOMContentLoaded", () => setTimeout(() => { // after the card's own listeners
    restore();
    freeze();
    for (const button of document.querySelectorAll("[data-visual-action]:not([tabindex])")) button.setAttribute("tabindex", "0");
    measure();
    new ResizeObserver(measure).observe(root);
    new MutationObserver(measure).observe(root, { subtree: true, childList: true, attributes: true });
    on(["resize"], measure);
    on(["scroll", "transitionend", "animationend"], place);
    draft();
  }));

  addEventListener("message", (/** @type {MessageEvent<Order>} */ { source, data: order }) => {
    if (source !== outer && source !== outer.parent) return; // another card
    switch (order.type) {
      case "collect":
        place();
        return send({ type: "collected", input: collect(true), faults: fields.check() });
      case "restore":
        saved = order.input;
        return restore();
      case "freeze":
        frozen = order.frozen;
        return freeze();
      case "track":
        anchors = order.anchors.map((anchor) => anchors.find(({ id }) => id === anchor.id) ?? anchor);
        return place();
      case "point":
        pointed = document.elementFromPoint(order.x, order.y) ?? root;
        return send({ type: order.pick ? "pick" : "point", spot: spotOf(pointed) });
      case "step": {
        const all = [root, ...root.querySelectorAll("*")].filter((element) => element.getClientRects().length);
        pointed = all.at((all.indexOf(pointed) + order.by) % all.length) ?? root;
        pointed.scrollIntoView({ block: "nearest" });
        return send({ type: order.by ? "point" : "pick", spot: spotOf(pointed) });
      }
    }
  });

  // A card that focuses a field as it loads means no harm, but would lose the page's trust.
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) { if (document.hasFocus()) focus.call(this, options); };
  on(["focus", "pointerdown"], () => send({ type: "focus" }));

  addEventListener("error", ({ message }) => send({ type: "error", text: message }));
  addEventListener("unhandledrejection", ({ reason }) => send({ type: "error", text: String(reason) }));

  Object.assign(window, {
    dshVisual: {
      root, data, state,
      /** @param {unknown} value */
      setState(value) {
        state = JSON.parse(JSON.stringify(value ?? null));
        draft();
      },
      /** @param {string} action @param {object} [payload] @param {string} [message] */
      followUp: (action, payload, message) => submit({ action, payload, message }),
      /** @param {number} height */
      resize(height) {
        followsContent = false;
        send({ type: "height", height });
      },
    },
  });
}
