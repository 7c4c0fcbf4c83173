// The popover in which a project's colour is chosen. It brings its own styles, so it works in any page.
/** @import {Theme} from "./types" */
import { element } from "./dom.js";
import { css, watch } from "./live.js";
import { wordsFor } from "./words.js";

const COLUMNS = 8, MARGIN = 8;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -COLUMNS, ArrowDown: COLUMNS };

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
* { box-sizing: border-box; font: inherit; color: inherit }
[popover] {
  --line: light-dark(#dcdee3, #383c45); --paper: light-dark(#fff, #22252b); --text: light-dark(#1b1d22, #eceef2);
  inset: auto; width: 292px; max-width: calc(100vw - ${2 * MARGIN}px); margin: 0; padding: 14px;
  border: 1px solid var(--line); border-radius: 14px; background: var(--paper); color: var(--text);
  box-shadow: 0 12px 36px #0003; font: 13px/1.4 system-ui, sans-serif; text-align: start;
}
h2 { margin: 0; overflow: hidden; font-weight: 600; text-overflow: ellipsis; white-space: nowrap }
button, label, label input { cursor: pointer }
:focus-visible { outline: 2px solid var(--text); outline-offset: 2px }
.inks { display: grid; grid-template-columns: repeat(${COLUMNS}, 1fr); gap: 8px; margin: 12px 0 14px }
.inks button { aspect-ratio: 1; padding: 0; border: 0; border-radius: 50%; background: currentcolor; forced-color-adjust: none }
.inks button:hover { scale: 1.1 }
.inks [aria-pressed=true] { box-shadow: inset 0 0 0 3px, inset 0 0 0 6px var(--paper) }
form { display: flex; gap: 6px }
form > * { height: 30px; padding: 0 10px; border: 1px solid var(--line); border-radius: 8px; background: none }
form input { flex: 1; min-width: 0; font-family: ui-monospace, monospace }
form :focus-visible { outline-offset: -1px }
form button:hover { background: var(--line) }
label { display: flex; gap: 8px; align-items: center; margin-top: 14px; padding-top: 12px; border-top: 1px solid var(--line) }
label input { margin: 0; accent-color: var(--text) }
p { margin: 10px 0 0; color: light-dark(#c21f30, #ff8591); overflow-wrap: anywhere }
p:empty { margin: 0 }`);

/**
 * Opens the palette below an anchor. Escape, a click elsewhere or the signal removes it.
 * @param {object} options
 * @param {string} options.project its id
 * @param {string} options.name what the user calls it
 * @param {string} [options.path] its directory, to be stored with the colour
 * @param {Element} options.anchor
 * @param {Theme} [options.theme] the default follows the page's `color-scheme`
 * @param {AbortSignal} [options.signal]
 * @param {string} [problem] to show at once
 */
export function openPalette(options, problem = "") {
  const { project, name, path, anchor, theme, signal } = options;
  if (signal?.aborted) return;
  const words = wordsFor(anchor), closed = new AbortController(), opener = document.activeElement;
  const live = watch(draw, { signal: closed.signal });

  const inks = element("div", { className: "inks", role: "group", ariaLabel: words.colour });
  const hex = element("input", { ariaLabel: words.hex, placeholder: "#rrggbb", required: true, spellcheck: false, autocomplete: "off" });
  const reset = element("button", { type: "button", onclick: () => pick(null) }, words.reset);
  const form = element("form", {}, hex, element("button", {}, words.apply), reset);
  const auto = element("input", { type: "checkbox", role: "switch", onchange: () => save(live.setAuto(auto.checked)) });
  const alert = element("p", { role: "alert" }, problem);
  const popover = element("div", { popover: "auto", role: "dialog", ariaLabel: `${words.colour}: ${name}`, tabIndex: -1 },
    element("h2", {}, name), inks, form, element("label", {}, auto, words.auto), alert);
  const host = element("div", { className: "buddy-palette" }), shadow = host.attachShadow({ mode: "open" });
  const swatches = () => [...inks.querySelectorAll("button")];
  /** @type {string | undefined} */ let shown;

  function draw() {
    if (!inks.firstChild) {
      for (const ink of live.colors?.palette ?? []) {
        const id = ink.name ?? "", title = words.inks[id] ?? id;
        const swatch = element("button", { title, ariaLabel: title, value: ink.exact, tabIndex: inks.firstChild ? -1 : 0, onclick: () => pick(id) });
        inks.appendChild(swatch).style.color = css(ink, theme);
      }
    }
    const ink = live.ink(project), stored = ink?.stored ? ink.exact : "";
    for (const swatch of swatches()) swatch.ariaPressed = `${swatch.value === stored}`;
    if (stored !== shown) hex.value = shown = stored; // and otherwise leave what is being typed
    auto.checked = live.auto;
  }

  /** @param {string | null} color */
  function pick(color) { save(live.pick(project, color, path), color); }

  /** @param {Promise<void>} saving @param {string | null} [color] */
  function save(saving, color) {
    alert.textContent = "";
    saving.catch(({ cause }) => {
      /** @type {Record<number, string | undefined>} */
      const reasons = { 400: color ? words.notAColour(color) : undefined, 401: words.signedOut, 403: words.signedOut, 409: words.notReady, 500: words.notStored };
      const why = words.notSaved + (reasons[cause] ?? words.noAnswer);
      if (closed.signal.aborted) return openPalette(options, why);
      alert.textContent = why;
      place();
    });
  }

  /** @param {HTMLElement | undefined} target */
  function focus(target) {
    if (target) for (const swatch of swatches()) swatch.tabIndex = swatch === target ? 0 : -1;
    (target ?? popover).focus();
  }

  let box = anchor.getBoundingClientRect();
  function place() {
    if (anchor.isConnected) box = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = popover;
    const top = box.bottom + height + 2 * MARGIN <= innerHeight ? box.bottom + MARGIN : box.top - height - MARGIN;
    const room = document.documentElement.clientWidth, left = box.left < room / 2 ? box.left : box.right - width;
    popover.style.left = `${Math.max(MARGIN, Math.min(left, room - width - MARGIN))}px`;
    popover.style.top = `${Math.max(MARGIN, top)}px`;
  }

  function close() {
    if (closed.signal.aborted) return;
    closed.abort();
    if (shadow.activeElement && opener instanceof HTMLElement) opener.focus();
    host.remove();
  }

  form.onsubmit = (event) => {
    event.preventDefault();
    pick(hex.value.trim());
  };
  inks.onkeydown = (event) => {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const all = swatches();
    focus(all.at((all.findIndex((swatch) => swatch === event.target) + ARROWS[event.key]) % all.length));
  };
  popover.onkeydown = (event) => {
    event.stopPropagation(); // the page's shortcuts are not meant
    if (event.key === "Escape") return close();
    // Tab goes round, since the palette lies far from its anchor in the page's order.
    const first = swatches().find(({ tabIndex }) => tabIndex === 0) ?? hex;
    if (event.key !== "Tab" || event.target !== (event.shiftKey ? first : auto)) return;
    event.preventDefault();
    (event.shiftKey ? auto : first).focus();
  };
  popover.ontoggle = () => popover.matches(":popover-open") || close();
  signal?.addEventListener("abort", close, { signal: closed.signal });
  for (const type of ["resize", "scroll"]) addEventListener(type, place, { capture: true, signal: closed.signal });

  if (theme) popover.style.colorScheme = theme;
  shadow.adoptedStyleSheets = [sheet];
  shadow.append(popover);
  document.body.append(host);
  draw();
  popover.showPopover();
  place();
  focus(swatches().find(({ ariaPressed }) => ariaPressed === "true") ?? swatches()[0]);
}
