// The state of all sessions: said in the side panel, the tab's title and its icon.
/** @import {Live} from "../ui/live.js" */
/** @import {Phase, View} from "../ui/types" */
import { element, find } from "../ui/dom.js";
import { titleOf, write } from "./describe.js";
import { words } from "./words.js";

/** The most pressing first. @type {Phase[]} */
const URGENCY = ["waiting", "blocked", "done", "working", "thinking", "idle"];
const darkScheme = matchMedia("(prefers-color-scheme: dark)");

const icon = /** @type {HTMLLinkElement} */ (find("link[rel=icon]"));
const avatar = find("#overview").getElementsByTagName("buddy-avatar")[0];
const counts = URGENCY.map((phase) => {
  const count = element("b", {});
  find("#overview p").append(element("span", {}, count, ` ${words[phase].toLowerCase()}`), " ");
  return count;
});
// On a narrow page the queue scrolls away, so the bar leads back to it.
const shortcut = find("#urgent");
shortcut.onclick = () => {
  scrollTo(0, 0);
  find("#queue li button").focus();
};
/** The icon for when the server is away, and so cannot draw one. */
let offlineIcon = "";

/** @param {Live} live */
export function drawOverview(live) {
  const views = live.status === "live" ? [...live.views.values()] : [];
  const groups = URGENCY.map((phase) => views.filter(({ display }) => display === phase));
  const [waiting, blocked, , working, thinking] = groups;
  const urgent = [waiting, blocked].flatMap((group) => group.sort((a, b) => a.row.since - b.row.since));
  const first = groups.find(({ length }) => length)?.[0], busy = working.length + thinking.length;
  const finished = views.filter(({ display, unread }) => display === "done" || unread).length;

  live.paint(avatar, first?.row.id ?? "");
  write(find("#overview h2"), live.status !== "live" ? words.outOfReach
    : urgent.length ? words.needYou(urgent.length) : finished ? words.finished(finished) : busy ? words.atWork(busy) : words.quiet);
  groups.forEach(({ length }, i) => write(counts[i], length ? length.toLocaleString() : ""));
  write(shortcut, urgent.length ? urgent.length.toLocaleString() : "");
  shortcut.ariaLabel = words.needYou(urgent.length);

  document.title = urgent.length ? `(${urgent.length}) ${titleOf(urgent[0].row)} · buddy`
    : live.status === "live" ? "buddy" : `${words.status[live.status]} · buddy`;
  drawIcon(live, first);
}

/** @param {Live} live @param {View | undefined} view */
function drawIcon(live, view) {
  const theme = darkScheme.matches ? "dark" : "light", grey = live.colors?.grey[theme];
  if (!grey) return;
  /** @param {Phase} state @param {string} color */
  const url = (state, color) => `v1/avatar.svg?${new URLSearchParams({ size: "16", cue: "true", state, color })}`;
  if (!offlineIcon) {
    offlineIcon = url("idle", grey);
    fetch(offlineIcon).then(async (response) => { offlineIcon = URL.createObjectURL(await response.blob()); }).catch(() => {});
  }
  const ink = view && view.display !== "idle" && live.ink(view.row.project);
  const href = ink ? url(view.display, ink[theme]) : live.status === "live" ? url("idle", grey) : offlineIcon;
  if (href !== icon.getAttribute("href")) icon.href = href;
}
