// The URL, command, HTML and download for what is on the stage.
/** @import {Choices} from "./choices.js" */
import { character } from "./characters.js";
import { choices, LOOKS } from "./choices.js";
import { clock, milliseconds } from "./clock.js";
import { find, notify, write } from "./dom.js";
import { durations, position } from "./stage.js";
import { stepName, timelineText } from "./timeline.js";
import { seconds } from "./transport.js";

/** @param {string} id */
const field = (id) => find(`#${id}`, HTMLInputElement);

/** @param {Choices} chosen @param {string[]} names @returns {Choices} */
const pick = (chosen, names) => Object.fromEntries(names.filter((name) => name in chosen).map((name) => [name, chosen[name]]));

/** Returns the options that draw the stage, and what they draw. A GIF, APNG or Lottie always moves.
 * @param {Choices} chosen @returns {[Choices, string]} */
function picture(chosen) {
  const act = chosen.timeline ? { timeline: timelineText() } : pick(chosen, ["state", "mood"]);
  const look = pick(chosen, ["size", ...LOOKS, "padding", ...(chosen.theme === "dark" ? ["theme"] : [])]);
  if (["gif", "apng", "json"].includes(chosen.format)) return [{ ...act, ...look }, "the loop"];
  if (chosen.motion || chosen.format === "png" && !clock.paused) {
    return [{ ...act, ...look, ...chosen.timeline && { animate: "false" } }, "the still pose"];
  }
  if (!clock.paused) return [{ ...act, ...look, animate: "" }, "the loop"];
  const { frame, from } = position(), to = chosen.state ?? `mood-${chosen.mood}`;
  const time = `${Math.round(milliseconds(frame))}ms`, subject = `the frame at ${seconds(frame)} s`;
  if (!from) return [{ ...act, ...look, time }, subject];
  // A timeline opens with the change from its last step, which here ends where that act came to rest.
  const rest = look.loop === "once" && Math.round(durations.get(from) ?? 0);
  if (rest !== false) delete look.loop;
  return [{ timeline: `${stepName(to)},${stepName(from)}${rest && rest > 100 ? `:${rest}ms` : ""}`, ...look, time }, subject];
}

/** Quotes for a POSIX shell. @param {string} word */
const quote = (word) => /^[\w.,:/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** @param {string} value */
const escapeQuery = (value) => encodeURIComponent(value).replace(/%2C|%3A/g, decodeURIComponent);

/** @param {Choices} options */
export const queryText = (options) => Object.entries(options).map(([name, value]) => value ? `${name}=${escapeQuery(value)}` : name).join("&");

/** Nothing made in it loads or runs. */
const inert = document.implementation.createHTMLDocument();

/** @param {string} tag @param {Choices} attributes */
function markup(tag, attributes) {
  const element = inert.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element.outerHTML;
}

let fileName = "";

/** The picture last asked about, and why the server would refuse it, if it would. */
const verdict = { picture: "", refusal: "" };

/** Asks the server, which has the limits, without having it draw. @param {string} picture @param {() => void} refused */
async function check(picture, refused) {
  if (verdict.picture === picture) return;
  Object.assign(verdict, { picture, refusal: "" });
  const response = await fetch(new URL(`check/${picture}`, import.meta.url)).catch(() => undefined);
  const refusal = response?.ok ? await response.text() : "";
  if (refusal && verdict.picture === picture) {
    verdict.refusal = refusal;
    refused();
  }
}

/** @param {Choices} chosen */
export function showExport(chosen) {
  const [options, subject] = picture(chosen), entries = Object.entries(options);
  fileName = `${chosen.state ?? chosen.mood ?? "timeline"}.${chosen.format}`;
  write("#subject", subject);
  if (chosen.character) entries[entries.findIndex(([name]) => name === "character")][1] = character?.file ?? "";
  const flags = entries.map(([name, value]) => value ? `--${name}${name === "animate" ? "=" : " "}${quote(value)}` : `--${name}`); // a switch takes no next word
  const path = `avatar.${chosen.format}?${queryText(options)}`;
  check(path, () => showExport(choices()));
  field("url").value = verdict.refusal ? "" : new URL(`../v1/${path}`, import.meta.url).href;
  field("url").placeholder = field("url").title = verdict.refusal && `Use the command: ${verdict.refusal}`;
  find("#download", HTMLButtonElement).disabled = Boolean(verdict.refusal);
  field("command").value = `buddy render ${flags.join(" ")} -o ${fileName}`;
  field("html").value = chosen.timeline // which the widget does not play
    ? markup("img", { src: field("url").value || fileName, alt: "agent status" })
    : markup("buddy-avatar", pick(chosen, ["state", "mood", "size", ...LOOKS, "motion"])) +
      `<script type="module" src="${new URL("../widget.js", import.meta.url)}"></script>`;
}

/** A plain link would save the server's refusal as if it were the picture. */
async function download() {
  const name = fileName, response = await fetch(field("url").value);
  if (!response.ok) throw new Error(await response.text());
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function wireExport() {
  const button = find("#download", HTMLElement);
  button.addEventListener("click", async () => {
    if (button.ariaBusy) return;
    button.ariaBusy = "true";
    await download().catch(({ message }) => notify(`Not downloaded: ${message}`));
    button.ariaBusy = null;
  });
  for (const input of ["url", "command", "html"].map(field)) {
    input.nextElementSibling?.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(input.value);
        notify("Copied");
      } catch { // only secure pages have a clipboard
        input.select();
        notify("Selected, for you to copy");
      }
    });
  }
}
