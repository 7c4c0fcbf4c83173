// Fills the page with sessions. Its query has:
//   player         sprites, engine, or a peer: inline, lottie-web, dotlottie or dotlottie-worker
//   server         buddy's URL
//   rows, size
//   state, fps     the default is the six states in turn, at 30 fps
//   renderer       the widget's
//   seeds          gives each row a seed of its own
import { defineInlineAvatar } from "./inline.js";
import { defineLottieAvatar } from "./lottie.js";

const STATES = ["idle", "working", "waiting", "blocked", "thinking", "done"];
const COLORS = ["#2f7de1", "#8a56e2", "#d6409f", "#e5484d", "#e8820c", "#30a46c", "#12a594", "#6f6e77"];

const { player, server, rows, size, state, fps, renderer, seeds } = Object.fromEntries(new URLSearchParams(location.search));
document.body.style.setProperty("--size", `${size}px`);
if (player === "sprites") await import(`${server}/widget.js`);
else if (player === "engine") await import(`${location.origin}/npm/index.js`);
else if (player === "inline") defineInlineAvatar("buddy-avatar", `${server}/`);
else await defineLottieAvatar("buddy-avatar", player);

for (let i = 0; i < Number(rows); i++) {
  const row = document.createElement("div"), avatar = document.createElement("buddy-avatar");
  const attributes = { size, fps, renderer, state: state ?? STATES[i % STATES.length], color: COLORS[i % COLORS.length], seed: seeds && `agent-${i}` };
  for (const [name, value] of Object.entries(attributes)) if (value) avatar.setAttribute(name, value);
  row.append(avatar, `Session ${i + 1}`);
  document.body.append(row);
}

/** Whether an avatar has frames to play. A stand-in has not. @param {any} avatar */
const plays = (avatar) => avatar.showing && !avatar.shadowRoot?.querySelector("#box > svg");
/** Whether it has come to the way of playing that it keeps: the engine gives a small one a strip. @param {any} avatar */
const isSettled = (avatar) => plays(avatar) && !(player === "engine" && Number(size) <= 72 && avatar.duration > 100 && avatar.shadowRoot.querySelector("canvas:not(.strip)"));

/** Settles with the page's time once a test holds for all avatars in view. @param {(avatar: Element) => unknown} test */
async function whenAll(test) {
  const inView = [...document.querySelectorAll("buddy-avatar")].filter((avatar) => {
    const { top, bottom } = avatar.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  });
  while (!inView.every(test)) await new Promise((resolve) => setTimeout(resolve, 20));
  return performance.now();
}

/** Scrolls to the end, a window at a time, and lets each play. */
async function scrollThrough() {
  for (let top = 0; top < document.body.scrollHeight; top += innerHeight) {
    scrollTo(0, top);
    await whenAll(plays);
  }
}

Object.assign(window, { playing: whenAll(plays), settle: () => whenAll(isSettled), scrollThrough });
