import { readAddress, writeAddress } from "./address.js";
import { character, watchCharacters } from "./characters.js";
import { choices, isStill, watchChoices } from "./choices.js";
import { clock } from "./clock.js";
import { find } from "./dom.js";
import { showExport, wireExport } from "./share.js";
import { direct, dress, position, seek, watchStage } from "./stage.js";
import { watchTimeline } from "./timeline.js";
import { showPosition, wireTransport } from "./transport.js";

const transport = find("#transport", HTMLFieldSetElement), onStage = find("[name=timeline]", HTMLInputElement);
let frameRequest = 0;

/** Follows the clock for as long as anything moves. */
function tick() {
  cancelAnimationFrame(frameRequest);
  direct();
  showPosition();
  if (!clock.paused && !transport.disabled) frameRequest = requestAnimationFrame(tick);
}

function refresh() {
  tick();
  showExport(choices());
}

function apply() {
  const chosen = choices();
  if (chosen.character !== character?.name) return location.reload(); // for its motions
  transport.disabled = isStill(chosen) && !chosen.timeline;
  dress(chosen);
  refresh();
}

/** @param {string} [name] of the field, if it is the user who has changed something */
function changed(name) {
  if (name) writeAddress(name);
  apply();
}

/** A shortcut clicks the control that declares it. @param {KeyboardEvent} event */
function press(event) {
  const isTyping = /** @type {Element} */ (event.target).matches("select, [type=text], [type=number]");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (control instanceof HTMLElement) control.click();
}

// Editing the timeline puts it on the stage.
watchTimeline(() => onStage.checked ? changed("timeline") : onStage.click());
watchStage(refresh);
watchChoices(changed);
window.addEventListener("popstate", () => { readAddress(); apply(); });
clock.addEventListener("change", refresh);
wireTransport();
wireExport();
document.addEventListener("keydown", press);
readAddress();
apply();

// The address has the design, so an edit shows by reloading. A paused frame is kept too.
if (history.state) seek(history.state.frame, true);
history.replaceState(null, "");
watchCharacters(() => {
  history.replaceState(clock.paused ? { frame: position().frame } : null, "");
  location.reload();
});
