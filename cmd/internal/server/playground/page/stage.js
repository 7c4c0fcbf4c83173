// Directs the lead, which is the avatar on the stage, and the six states below it.
/** @import {BuddyAvatar} from "../../../widget/widget" */
/** @import {Choices} from "./choices.js" */
import { FPS } from "./catalogue.js";
import { isStill, LOOKS } from "./choices.js";
import { clock, milliseconds, wrap } from "./clock.js";
import { find, notify, write } from "./dom.js";
import "./lists.js"; // which adds the six states
import { markStep, timelineAt, timelineLength } from "./timeline.js";

const lead = /** @type {BuddyAvatar} */ (find("#lead", HTMLElement));
const cast = [lead, ...find("#states", HTMLElement).querySelectorAll("buddy-avatar")];

/** Every change between two acts is over within this many frames. */
const CHANGE = FPS;

/** @type {Choices} */ let chosen = {};
/** The clock's frame when the lead's act, or the timeline, began. */
let start = 0;
/** The same for each act that it has shown, so that the small avatars keep step. @type {Map<string | undefined, number>} */
const starts = new Map();
/** The act that the lead shows, and the one that it came from. @type {string | undefined} */
let showing, /** @type {string | undefined} */ previous;

/** The act that the chosen one changes from. Out of view, the lead may have shown neither. @type {string | undefined} */
let chosenBefore;

/** The value of loop for the frames that the lead shows. @type {string | undefined} */
let shownLoop;

/** How many milliseconds each act that it has shown lasts. @type {Map<string | undefined, number>} */
export const durations = new Map();

const elapsed = () => clock.frame - start;
const repeats = () => chosen.timeline || chosen.loop !== "once" && lead.duration > milliseconds(1.5);

/** @param {Choices} choices */
const actOf = (choices) => choices.mood ? `mood-${choices.mood}` : choices.state;

/** Returns where the stage is in its loop, in frames, and the act that it is still changing from, if any. */
export function position() {
  if (chosen.timeline) return { frame: wrap(elapsed(), timelineLength()), length: timelineLength() };
  const act = actOf(chosen), from = elapsed() >= 0 && elapsed() < CHANGE ? chosenBefore : undefined;
  if (showing !== act || shownLoop !== chosen.loop) return { frame: Math.max(elapsed(), 0), length: Math.max(elapsed() + 1, CHANGE), from };
  const length = Math.round((lead.duration || 0) / milliseconds(1));
  if (repeats()) return { frame: wrap(elapsed(), length), length, from };
  const end = Math.max(length, CHANGE); // a still has only its change
  return { frame: Math.min(Math.max(elapsed(), 0), end - 1), length: end, from };
}

/** Goes to a frame of the stage's loop. @param {number} frame @param {boolean} [paused] */
export const seek = (frame, paused) => clock.set({ frame: start + frame, paused });

/** Pauses so many frames on. @param {number} frames */
export function step(frames) {
  seek(repeats() ? elapsed() + frames : Math.max(position().frame + frames, 0), true);
}

/** Asks the lead for the act that is due, and says what it is showing. */
export function direct() {
  const place = chosen.timeline ? timelineAt(elapsed()) : undefined;
  let act = place?.act ?? actOf(chosen);
  // The widget plays the change from what it showed last, so a jump goes by way of the act before.
  const before = place ? place.from : clock.paused && !isStill(chosen) && position().from;
  if (before && showing !== before && (showing !== act || previous !== before)) act = before;
  const [mood, state] = act.startsWith("mood-") ? [act.slice("mood-".length), null] : [null, act];
  if (lead.getAttribute("mood") !== mood || lead.getAttribute("state") !== state) Object.assign(lead, { mood, state });
  markStep(place);

  const from = place ? place.elapsed < CHANGE && place.from : position().from;
  write("#caption", [!isStill(chosen) && from, showing].filter(Boolean).join(" → ").replaceAll("mood-", ""));
}

/** Puts an avatar on the clock. @param {BuddyAvatar} avatar */
function synchronise(avatar) {
  Object.assign(avatar, { paused: clock.paused, speed: clock.speed });
  const frame = avatar !== lead ? clock.frame - (starts.get(avatar.showing) ?? 0)
    : chosen.timeline ? timelineAt(elapsed()).elapsed : elapsed();
  if (avatar.showing) avatar.currentTime = milliseconds(frame);
}

/** @param {Choices} choices */
export function dress(choices) {
  if (choices.timeline !== chosen.timeline || actOf(choices) !== actOf(chosen)) [start, chosenBefore] = [clock.frame, actOf(chosen)];
  else if (choices.loop === "once" && chosen.loop !== "once") starts.set(showing, start = clock.frame); // or it would be over already
  chosen = choices;
  for (const avatar of cast) {
    for (const name of [...LOOKS, "motion"]) {
      if (name in chosen) avatar.setAttribute(name, chosen[name]);
      else avatar.removeAttribute(name);
    }
  }
  lead.size = chosen.size;
  direct();
  synchronise(lead);
}

/** Calls a listener whenever the lead shows something new. @param {() => void} listener */
export function watchStage(listener) {
  clock.addEventListener("change", () => { direct(); cast.forEach(synchronise); });
  // A lead that was emptied out of view comes back with no change.
  new IntersectionObserver(() => { if (!lead.showing) showing = undefined; }).observe(lead);
  lead.addEventListener("error", ({ message }) => notify(message));
  lead.addEventListener("show", () => {
    [previous, showing, shownLoop] = [showing, lead.showing, chosen.loop];
    durations.set(showing, lead.duration);
    if (!chosen.timeline && previous !== showing) {
      if (!clock.paused) start = clock.frame; // so that the wait for its sprites takes nothing from the change
      starts.set(showing, start);
    }
    direct();
    cast.filter((avatar) => avatar.showing === showing).forEach(synchronise);
    listener();
  });
  for (const avatar of cast.slice(1)) avatar.addEventListener("show", () => synchronise(avatar));
}
