// The dashboard: wiring between the live state and the parts of the page.
import { find } from "../ui/dom.js";
import { watch } from "../ui/live.js";
import { anchorAt, keepAnchor } from "./anchor.js";
import { write } from "./describe.js";
import { drawDetail } from "./detail.js";
import { List } from "./list.js";
import { outline } from "./outline.js";
import { drawOverview } from "./overview.js";
import { Queue } from "./queue.js";
import { words } from "./words.js";

const filter = /** @type {HTMLInputElement} */ (find("#filter input")), close = find("#detail .close");
/** The least time between two arrangements, in milliseconds. */
const PAUSE = 100;
let arranging = false, restUntil = 0;

// What is on screen changes at once. Work that grows with the number of sessions waits its turn.
const live = watch((ids) => {
  list.draw(ids);
  drawDetail(live);
  if (arranging) return;
  arranging = true;
  setTimeout(arrange, restUntil - performance.now());
}, { guest: false });
const list = new List(find("#sessions ul"), live), queue = new Queue(live, choose);

function arrange() {
  const began = performance.now(), views = [...live.views.values()], { status } = live;
  arranging = false;
  document.body.dataset.status = status;
  document.body.dataset.screen = status === "refused" ? status : views.length ? "sessions" : status === "live" ? "empty" : status;
  write(find("#status"), words.status[status]);
  write(find("#away"), status === "away" ? words.away : "");
  const pointed = document.querySelector(".session:hover")?.getAttribute("data-session"); // it must not vanish
  list.show(outline(filter.checked ? views.filter(({ active, row }) => active || row.id === pointed) : views));
  drawOverview(live);
  queue.draw();
  keepAnchor();
  restUntil = performance.now() + Math.max(PAUSE, 10 * (performance.now() - began));
}

/** Leads to a session's card, and reports whether it has one. @param {string} id */
function revealCard(id) {
  // The cards' own module listens, and focuses the card.
  if (find("#questions").dispatchEvent(new CustomEvent("reveal", { detail: id, cancelable: true }))) return false;
  anchorAt(find(".buddy-card:focus"));
  return true;
}

/** @param {string} id */
function choose(id) {
  if (revealCard(id)) return live.select(null); // on a phone the details would cover the card
  live.select(id);
  list.reveal(id);
}

for (const node of document.querySelectorAll("[data-word]")) write(node, words.fixed[node.getAttribute("data-word") ?? ""]);
close.ariaLabel = words.close;
close.onclick = () => {
  list.reveal(live.selected ?? "");
  live.select(null);
};
find("#detail .lead").onclick = () => live.selected && choose(live.selected);
addEventListener("keydown", ({ key }) => key === "Escape" && live.select(null));

filter.checked = new URLSearchParams(location.search).has("active");
filter.onchange = () => {
  history.replaceState(null, "", filter.checked ? "?active" : location.pathname);
  arrange();
};
setInterval(() => { // for the ages
  if (!document.hidden && !arranging && performance.now() > restUntil) arrange();
}, 1000);
