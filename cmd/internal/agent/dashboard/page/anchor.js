// Keeps what is under the pointer in its place while the page changes around it. A
// browser's own scroll anchoring picks something else, and is off at the top of a page.
import { find } from "../ui/dom.js";

const PARTS = "#sessions li, .buddy-card, #queue li";
const main = find("main"), panels = find("aside");

/** @type {Element | null} */ let anchor = null;
/** Where the anchor lay in the document, in pixels. */
let top = 0;
/** Blank space above the content, in pixels, for when there is no scrolling further up. */
let spacer = 0;

const measure = () => (anchor?.getBoundingClientRect().top ?? 0) + scrollY;

/** A page that shrank below the window's bottom would scroll by itself. @param {number} y */
function reserve(y) { main.style.minHeight = `${y + innerHeight - main.offsetTop}px`; }

/** @param {number} pixels */
function setSpacer(pixels) { main.style.setProperty("--spacer", `${spacer = pixels}px`); }

/** Undoes what has moved the anchor since the last call. */
export function keepAnchor() {
  const moved = anchor?.isConnected ? measure() - top : 0;
  if (!moved) return;
  const y = scrollY - spacer + moved;
  setSpacer(Math.max(0, -y));
  reserve(Math.max(0, y));
  scrollTo({ top: Math.max(0, y), behavior: "instant" });
  top = measure();
}

/** @param {Element | null | undefined} under the pointer */
function choose(under) {
  const inPanel = under?.closest("aside") && getComputedStyle(panels).position === "sticky";
  anchor = !inPanel && under?.closest(PARTS) || document.querySelector(".buddy-card:focus-within");
  if (spacer && (!under || inPanel)) setSpacer(0);
  top = measure();
  reserve(scrollY);
}

addEventListener("pointerover", ({ clientX, clientY }) => {
  keepAnchor(); // it may be the page that has moved, and not the pointer
  choose(document.elementFromPoint(clientX, clientY));
});
document.documentElement.addEventListener("pointerleave", ({ pointerType }) => pointerType === "touch" || choose(null));
addEventListener("scroll", () => reserve(scrollY));
const observer = new ResizeObserver(keepAnchor);
for (const part of document.querySelectorAll("#overview, #queue, #questions")) observer.observe(part);

/** Anchors something that the user has been led to. @param {Element} part */
export function anchorAt(part) {
  anchor = part;
  top = measure();
}
