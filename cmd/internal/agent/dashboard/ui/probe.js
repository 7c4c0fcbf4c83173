// Tells the server what this page has drawn, while someone is asking.
/** @import {View} from "./types" */
/** @import {Live} from "./live.js" */
import { request } from "./feed.js";

const MAX_ROWS = 200;
const pageId = Math.random().toString(36).slice(2);

/**
 * Sends a sample each second, and rejects once the server's window has closed.
 * @param {Live} live @param {WeakMap<Element, View | undefined>} painted @param {AbortSignal} signal
 */
export async function report(live, painted, signal) {
  while (!signal.aborted) {
    // Only one sample is kept, and a page that can be seen has more to say.
    if (!document.hidden) await request("probe.json", sample(live, painted));
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

/** @param {Live} live @param {WeakMap<Element, View | undefined>} painted */
function sample(live, painted) {
  const avatars = [...document.querySelectorAll("buddy-avatar")].filter((avatar) => painted.get(avatar));
  const rows = avatars.slice(0, MAX_ROWS).map((avatar) => {
    const { row, selected, display: phase, active, seen: consumed } = /** @type {View} */ (painted.get(avatar));
    const { display, visibility, opacity } = getComputedStyle(avatar), { width, height, top, left } = avatar.getBoundingClientRect();
    return {
      sessionId: row.id, rawPhase: row.phase, reason: row.reason, completionKey: row.completionKey, completedAt: row.completedAt,
      selected, phase, consumed, tone: active ? "ink" : "grey", motion: avatar.showing ?? null,
      animating: avatar.shadowRoot?.getAnimations().some(({ playState }) => playState === "running"),
      display, visibility, opacity, rect: { width, height, top, left },
    };
  });
  const scheme = getComputedStyle(avatars[0] ?? document.documentElement).colorScheme;
  return {
    pageId, at: Math.round(live.now), visible: !document.hidden,
    dark: scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches),
    reduced: matchMedia("(prefers-reduced-motion: reduce)").matches,
    stateRows: live.views.size, rowCount: avatars.length, mounted: avatars.filter(({ showing }) => showing).length, rows,
  };
}
