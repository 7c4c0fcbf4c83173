// The timeline's editor. The list's rows are the steps.
import { FPS, lists } from "./catalogue.js";
import { wrap } from "./clock.js";
import { find, write } from "./dom.js";

const MAX_STEPS = 100; // the server's limit
const list = find("#timeline ol", HTMLOListElement), add = find("#add", HTMLButtonElement);

/** @param {Element} row */
function read(row) {
  const { valueAsNumber, min, max } = find("input", HTMLInputElement, row);
  const seconds = Math.round(10 * Math.min(Math.max(valueAsNumber || 0, Number(min)), Number(max))) / 10;
  return { act: find("select", HTMLSelectElement, row).value, seconds, frames: Math.round(seconds * FPS) };
}

const steps = () => [...list.children].map(read);

/** Returns what a timeline calls one of the widget's acts. @param {string} act */
export function stepName(act) {
  const name = act.replace(/^mood-/, "");
  return lists.states.some((state) => state.name === name) ? act : name;
}

/** Returns the timeline as its option is written. */
export const timelineText = () => steps().map(({ act, seconds }) => `${stepName(act)}:${seconds}s`).join();

export const timelineLength = () => steps().reduce((sum, { frames }) => sum + frames, 0);

/** Returns the step at a frame, the act that it changed from and how long ago.
 * Neighbours that are alike run together, round the seam too. @param {number} frame */
export function timelineAt(frame) {
  const all = steps();
  let index = 0, elapsed = wrap(frame, timelineLength());
  while (elapsed >= all[index].frames) elapsed -= all[index++].frames;
  const { act, frames } = all[index], progress = (elapsed + 1) / frames;
  for (const before of [...all.slice(index + 1), ...all.slice(0, index)].reverse()) {
    if (before.act !== act) return { index, progress, act, from: before.act, elapsed };
    elapsed += before.frames;
  }
  return { index, progress, act, from: undefined, elapsed: frame };
}

/** Shows how far the stage is through a step. @param {{index: number, progress: number}} [place] */
export function markStep(place) {
  list.querySelectorAll("li").forEach((row, i) => row.style.setProperty("--progress", i === place?.index ? `${place.progress}` : null));
}

/** @param {string} act @param {number} seconds */
function append(act, seconds) {
  list.append(find("#timeline > template", HTMLTemplateElement).content.cloneNode(true));
  const row = find("li:last-child", HTMLLIElement, list), select = find("select", HTMLSelectElement, row);
  select.value = act;
  find("input", HTMLInputElement, row).valueAsNumber = seconds;
  return select;
}

/** A row moves by having its neighbour jump over it, so that it keeps the focus. @param {HTMLButtonElement} button */
function rearrange(button) {
  const row = /** @type {Element} */ (button.parentElement), { previousElementSibling: before, nextElementSibling: after } = row;
  const neighbour = after ?? before;
  if (button.value === "earlier" && before) row.after(before);
  if (button.value === "later" && after) row.before(after);
  if (button.value === "remove" && neighbour) {
    find("[value=remove]", HTMLElement, neighbour).focus();
    row.remove();
  }
}

function showTotal() {
  write("#total", `${(timelineLength() / FPS).toFixed(1)} s`);
  add.disabled = list.children.length >= MAX_STEPS;
}

/** Replaces the steps with those of a timeline option. @param {string} [text] */
export function restoreTimeline(text) {
  list.replaceChildren();
  for (const step of (text || "thinking:1.5s,working:3s,done:4s").split(",").slice(0, MAX_STEPS)) {
    const [act, length] = step.split(":"), select = append(act, parseFloat(length) || 2);
    select.value ||= `mood-${act}`;
    select.value ||= "idle";
  }
  showTotal();
}

/** Calls a listener after each edit. @param {() => void} listener */
export function watchTimeline(listener) {
  const edited = () => { showTotal(); listener(); };
  add.addEventListener("click", () => { append("idle", 2).focus(); edited(); });
  list.addEventListener("input", edited);
  list.addEventListener("change", () => { // once typed, a length shows as it is played
    for (const row of list.children) find("input", HTMLInputElement, row).valueAsNumber = read(row).seconds;
  });
  list.addEventListener("click", ({ target }) => {
    const button = /** @type {Element} */ (target).closest("button");
    if (button) { rearrange(button); edited(); }
  });
}
