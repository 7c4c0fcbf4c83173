// The form holds what the user has chosen. Its fields are named as buddy's options.
import { find, write } from "./dom.js";

/** @typedef {Record<string, string>} Choices */

const form = find("form", HTMLFormElement);

/** Choosing one of these clears the fields that would contradict or override it. @type {Record<string, string[]>} */
const CLEARS = {
  state: ["mood", "timeline"], mood: ["state", "timeline"], timeline: ["state", "mood"], seed: ["color", "shape"],
};

/** The options that decide how an avatar looks, whatever it is doing. */
export const LOOKS = ["color", "shape", "seed", "keep-body", "dots", "loop"];

/** @param {string} name */
const fields = (name) => [...form.querySelectorAll("input")].filter((input) => input.name === name);

/** @param {string} name @param {string} [value] none clears the field */
function choose(name, value) {
  for (const input of fields(name)) input.checked = input.value === value;
}

/** @param {string} name */
const initial = (name) => fields(name).find((input) => input.defaultChecked)?.value;

/** Returns the choices. An ink or shape that goes without saying is left out. @returns {Choices} */
export function choices() {
  const chosen = /** @type {Choices} */ (Object.fromEntries(new FormData(form)));
  if (fields("motion")[0].checked) chosen.motion = "reduced"; // a form omits it while disabled
  if (chosen.seed) return chosen;
  delete chosen.seed;
  for (const name of CLEARS.seed) if (chosen[name] === initial(name)) delete chosen[name];
  return chosen;
}

/** Makes the other fields, and the page's colours, agree with one that has changed. @param {string} changed */
function settle(changed) {
  for (const name of CLEARS[changed] ?? []) choose(name);
  const data = new FormData(form);
  if (!["state", "mood", "timeline"].some((name) => data.has(name))) choose("state", initial("state"));
  for (const name of CLEARS.seed) if (!data.get("seed") && !data.has(name)) choose(name, initial(name));

  const checked = (/** @type {string} */ name) => fields(name).find((input) => input.checked);
  for (const name of CLEARS.seed) write(`[data-names=${name}]`, checked(name)?.value ?? "from the seed");
  document.documentElement.style.colorScheme = `${data.get("theme")}`;
  document.documentElement.style.setProperty("--ink", checked("color")?.dataset.hex ?? null);
}

/** Calls a listener now, and whenever the choices change. @param {() => void} listener */
export function watchChoices(listener) {
  const changed = (name = "") => { settle(name); listener(); };
  let typing = 0;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (name === "seed") { // each seed has sprites of its own
      clearTimeout(typing);
      typing = window.setTimeout(changed, 200, name);
    } else if (name) changed(name);
  });

  // The widget obeys the system's preference, so then the switch cannot be turned off.
  const reduced = matchMedia("(prefers-reduced-motion: reduce)"), [motion] = fields("motion");
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const followMotion = () => { motion.checked = motion.disabled = reduced.matches; };
  const followTheme = () => choose("theme", dark.matches ? "dark" : "light");
  reduced.addEventListener("change", () => { followMotion(); changed(); });
  dark.addEventListener("change", () => { followTheme(); changed(); });
  followMotion();
  followTheme();
  if (matchMedia("(width < 40rem)").matches) choose("size", "128");
  changed();
}
