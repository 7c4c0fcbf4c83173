// The form holds what the user has chosen. Its fields are named as buddy's options.
import { find, write } from "./dom.js";

/** @typedef {Record<string, string>} Choices */

const form = find("form", HTMLFormElement);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)"), dark = matchMedia("(prefers-color-scheme: dark)");

/** Only one of these can be chosen. */
const ACTS = ["state", "mood", "timeline"];
/** A seed or a character decides these, unless the user has. */
const DERIVED = ["color", "shape"];
/** The options that decide how an avatar looks, whatever it is doing. */
export const LOOKS = ["character", "color", "shape", "seed", "keep-body", "dots", "loop", "cue", "gaze", "level", "progress"];

/** Those of DERIVED that the user has chosen. @type {Set<string>} */
const picked = new Set();

/** @param {string} name */
const fields = (name) => [...form.querySelectorAll("input")].filter((input) => input.name === name);

/** @param {string} name @param {string} [value] none clears the field */
function choose(name, value) {
  for (const input of fields(name)) {
    if (input.type === "text") input.value = value ?? "";
    else input.checked = input.value === value;
  }
}

/** @param {string} name @param {string} value */
const isChosen = (name, value) => new FormData(form).get(name) === value;

/** @param {string} name */
function initial(name) {
  if (name === "theme") return dark.matches ? "dark" : "light";
  if (name === "size" && matchMedia("(width < 40rem)").matches) return "128";
  return fields(name).find((input) => input.defaultChecked)?.value;
}

/** Returns the choices. An ink or shape that the user has not chosen is left out. @returns {Choices} */
export function choices() {
  const chosen = /** @type {Choices} */ (Object.fromEntries(new FormData(form)));
  for (const name of ["seed", "character", "loop", "gaze", "level", "progress"]) if (!chosen[name]) delete chosen[name];
  for (const name of DERIVED) if (!picked.has(name)) delete chosen[name];
  return chosen;
}

/** Reports whether the stage holds still. The designer's own preference is no part of the design.
 * @param {Choices} chosen */
export const isStill = (chosen) => Boolean(chosen.motion) || reducedMotion.matches;

/** Replaces all the choices. Any that is missing or unknown gets its first value. @param {Choices} chosen */
export function restore(chosen) {
  const act = ACTS.findLast((name) => name in chosen);
  picked.clear();
  for (const name of new Set([...form.querySelectorAll("input")].map((input) => input.name).filter(Boolean))) {
    const isKnown = name in chosen && fields(name).some((input) => input.type === "text" || input.value === chosen[name]);
    choose(name, isKnown ? chosen[name] : initial(name));
    if (isKnown && DERIVED.includes(name)) picked.add(name);
  }
  settle(act ?? "");
}

/** Makes the other fields, and the page's colours, agree with one that has changed. @param {string} changed */
function settle(changed) {
  if (ACTS.includes(changed)) for (const name of ACTS) if (name !== changed) choose(name);
  // The stage would play each step once, and a picture the whole timeline.
  if (isChosen("timeline", "on") && isChosen("loop", "once")) choose(changed === "loop" ? "timeline" : "loop", "");
  const data = new FormData(form), source = ["character", "seed"].find((name) => data.get(name));
  if (!ACTS.some((name) => data.has(name))) choose("state", initial("state"));

  const checked = (/** @type {string} */ name) => fields(name).find((input) => input.checked);
  for (const name of DERIVED) {
    if (!picked.has(name)) choose(name, source ? undefined : initial(name));
    write(`[data-names=${name}]`, checked(name)?.value ?? `from the ${source}`);
    const reset = find(`[data-resets=${name}]`, HTMLElement);
    [reset.hidden, reset.textContent] = [!source || !picked.has(name), `Use the ${source}’s`];
  }
  document.documentElement.style.colorScheme = `${data.get("theme")}`;
  document.documentElement.style.setProperty("--ink", checked("color")?.dataset.hex ?? null);
}

/** Calls a listener with the name of each field that the user changes, and with none if the system's preferences do.
 * @param {(name?: string) => void} listener */
export function watchChoices(listener) {
  const changed = (/** @type {string} */ name) => { settle(name); listener(name); };
  let typing = 0;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (name === "seed") { // each seed has sprites of its own
      clearTimeout(typing);
      typing = window.setTimeout(changed, 200, name);
    } else if (name && !DERIVED.includes(name)) changed(name);
  });
  for (const name of DERIVED) {
    // A click on the one that is already checked picks it too, and fires no input.
    for (const input of fields(name)) input.addEventListener("click", () => { picked.add(name); changed(name); });
    find(`[data-resets=${name}]`, HTMLElement).addEventListener("click", () => { picked.delete(name); changed(name); });
  }
  reducedMotion.addEventListener("change", () => listener());
  dark.addEventListener("change", () => { choose("theme", initial("theme")); settle("theme"); listener(); });
}
