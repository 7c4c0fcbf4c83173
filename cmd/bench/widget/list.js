// Fills the page with sessions: ?server=URL&rows=200&size=24&renderer=inline, svg, or nothing for the default.
import { defineInlineAvatar } from "./inline.js";

const STATES = ["idle", "working", "waiting", "blocked", "thinking", "done"];
const COLORS = ["#2f7de1", "#8a56e2", "#d6409f", "#e5484d", "#e8820c", "#30a46c", "#12a594", "#6f6e77"];

const { server, rows, size, renderer } = Object.fromEntries(new URLSearchParams(location.search));
document.body.style.setProperty("--size", `${size}px`);
if (renderer === "inline") defineInlineAvatar("buddy-avatar", `${server}/`);
else await import(`${server}/widget.js`);

for (let i = 0; i < Number(rows); i++) {
  const row = document.createElement("div"), avatar = document.createElement("buddy-avatar");
  const attributes = { size, state: STATES[i % STATES.length], color: COLORS[i % COLORS.length], renderer };
  for (const [name, value] of Object.entries(attributes)) avatar.setAttribute(name, value);
  row.append(avatar, `Session ${i + 1}`);
  document.body.append(row);
}
