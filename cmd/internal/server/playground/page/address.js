// The page's address holds the design, so that reload, Back and a shared link work.
import { addressedCharacter } from "./characters.js";
import { choices, restore } from "./choices.js";
import { queryText } from "./share.js";
import { restoreTimeline, timelineText } from "./timeline.js";

/** What was last typed into. Further keys there replace its entry in the history. @type {string | undefined} */
let typedInto;

/** Sets the form and the timeline from the address. */
export function readAddress() {
  const { steps, ...chosen } = Object.fromEntries(new URLSearchParams(location.search));
  restoreTimeline(steps);
  restore({ ...chosen, character: addressedCharacter()?.name ?? "" });
  typedInto = undefined;
}

/** @param {string} changed the name of the field that the user has changed */
export function writeAddress(changed) {
  const search = `?${queryText({ ...choices(), steps: timelineText() })}`;
  const isTyping = document.activeElement?.matches("[type=text], [type=number]");
  if (search !== location.search) history[isTyping && typedInto === changed ? "replaceState" : "pushState"](null, "", search);
  typedInto = isTyping ? changed : undefined;
}
