// Keeps each <buddy-avatar session="…"> in step with its session. The widget loads this on first use.
/** @import {BuddyAvatar} from "../../../widget/widget" */
/** @import {Live} from "./live.js" */
import { watch } from "./live.js";

/** @type {Map<BuddyAvatar, string>} */ const followers = new Map();
/** @type {{live: Live, stop: AbortController} | undefined} */ let connection;

function connect() {
  const stop = new AbortController();
  const live = watch((ids) => {
    for (const [avatar, id] of followers) if (ids.has(id) || !live.views.has(id)) live.paint(avatar, id);
  }, { signal: stop.signal });
  return { live, stop };
}

/** Starts, updates or ends an avatar's following, as its attribute and place in the page say. @param {BuddyAvatar} avatar */
export function follow(avatar) {
  const id = avatar.getAttribute("session");
  if (id !== null && avatar.isConnected) {
    followers.set(avatar, id);
    (connection ??= connect()).live.paint(avatar, id);
    return;
  }
  if (!followers.delete(avatar)) return;
  if (id === null) {
    for (const name of ["state", "label", "project", "color"]) avatar.removeAttribute(name);
    avatar.style.color = "";
  }
  if (followers.size) return;
  connection?.stop.abort();
  connection = undefined;
}
