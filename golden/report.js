// Shows the results embedded in report.html. Names and reasons only ever become textContent.

/**
 * @typedef {{frame: number, expected_frame: number, time_ns: number}} Instant
 * @typedef {Instant & {want: ?string, got: ?string, marks: ?string, pixels: number, bad: boolean, focus: ?{X: number, Y: number}}} Step
 * @typedef {{name: string, status: string, reason?: string, opening: number, captions: string[], note: string, svg: boolean, steps: ?Step[]}} Entry
 */

const PADDING = 12; // of a pane, in CSS pixels

/** @type {(selector: string, root?: ParentNode) => any} */
const find = (selector, root = document) => root.querySelector(selector);

/** @param {Entry} entry */
function addFailure(entry) {
  /** @type {HTMLElement} */
  const card = find("template").content.firstElementChild.cloneNode(true);
  find("h2", card).textContent = entry.name;
  find(".status", card).textContent = entry.status;
  find(".reason", card).textContent = entry.reason ?? "";
  find(".note", card).textContent = entry.note;
  card.querySelectorAll(".caption").forEach((caption, side) => (caption.textContent = entry.captions[side]));
  card.classList.toggle("svg", entry.svg);
  find("main").append(card);
  if (!entry.steps) return find(".viewer", card).remove();
  addScrubber(card, entry, entry.steps);
  addZoom(card, entry.svg, entry.steps);
}

/** @type {(card: HTMLElement, entry: Entry, step: Step) => void} */
function showStep(card, entry, step) {
  const marks = entry.svg ? step.want && step.got : step.marks;
  for (const [name, data] of Object.entries({ want: step.want, got: step.got, ghost: marks && step.want, marks })) {
    const img = find(`.${name}`, card);
    if (data) img.src = `data:image/${entry.svg ? "svg+xml" : "png"};base64,${data}`;
    img.parentNode.hidden = !data;
    img.parentNode.nextSibling.hidden = !!data;
  }
  const parts = [];
  if (entry.steps?.length !== 1) {
    parts.push(`Frame ${step.frame < 0 ? step.expected_frame : step.frame} at ${+(step.time_ns / 1e6).toFixed(1)} ms`);
    if (step.want && step.got && step.frame !== step.expected_frame) parts.push(`expected frame ${step.expected_frame}`);
    if (step.marks) parts.push(step.pixels === 1 ? "1 pixel differs" : `${step.pixels.toLocaleString("en")} pixels differ`);
  }
  find(".readout", card).textContent = parts.join(" · ");
}

/** @type {(card: HTMLElement, entry: Entry, steps: Step[]) => void} */
function addScrubber(card, entry, steps) {
  const scrub = find(".scrub", card), play = find(".play", card), strip = find("canvas", card);
  play.hidden = find(".track", card).hidden = steps.length === 1;
  strip.width = steps.length;
  const pen = strip.getContext("2d");
  pen.fillStyle = "#ff1f5a";
  steps.forEach((step, i) => step.bad && pen.fillRect(i, 0, 1, 1));

  let timer = 0;
  /** @type {(i: number, playing: boolean) => void} */
  const seek = (i, playing) => {
    clearTimeout(timer);
    scrub.value = i;
    showStep(card, entry, steps[i]);
    play.textContent = playing ? "Pause" : "Play";
    const next = (i + 1) % steps.length, delay = (steps[next].time_ns - steps[i].time_ns) / 1e6;
    timer = playing ? window.setTimeout(seek, delay > 0 ? delay : 100, next, true) : 0;
  };
  scrub.max = steps.length - 1;
  scrub.oninput = () => seek(scrub.valueAsNumber, false);
  play.onclick = () => seek(scrub.valueAsNumber, !timer);
  seek(entry.opening, false);
}

/** @type {(card: HTMLElement, svg: boolean, steps: Step[]) => Promise<void>} */
async function addZoom(card, svg, steps) {
  const zoom = find(".zoom", card), images = [...card.querySelectorAll("img")];
  /** @type {HTMLElement[]} */
  const panes = [...card.querySelectorAll("div")].filter((div) => div.matches(".pane"));
  // Zooming keeps to the frame's difference, or else its middle, until the reader scrolls elsewhere.
  let scrolled = false, position = "";
  /** @type {(left: number, top: number) => void} */
  const scrollAll = (left, top) => {
    for (const pane of panes) pane.scrollTo(left, top);
    position = panes.map((pane) => [pane.scrollLeft, pane.scrollTop]).join();
  };
  for (const pane of panes) {
    pane.onscroll = () => {
      if (position === panes.map((other) => [other.scrollLeft, other.scrollTop]).join()) return;
      scrolled = true;
      scrollAll(pane.scrollLeft, pane.scrollTop);
    };
  }
  const apply = () => {
    const factor = 2 ** zoom.valueAsNumber;
    for (const img of images) img.style.width = img.naturalWidth ? `${img.naturalWidth * factor}px` : "";
    card.classList.toggle("sharp", factor >= 1 && !svg);
    find(".factor", card).textContent = factor < 1 ? `1/${1 / factor}` : `${factor}×`;
  };
  await Promise.all(images.map((img) => img.complete || new Promise((done) => (img.onload = img.onerror = done))));
  const side = Math.max(1, ...images.flatMap((img) => [img.naturalWidth, img.naturalHeight]));
  zoom.value = Math.floor(Math.log2((panes[0].clientWidth - 2 * PADDING) / side));
  zoom.oninput = () => {
    const pane = panes.find((p) => !find(".stack", p).hidden) ?? panes[0], img = find("img", pane);
    const focus = steps[find(".scrub", card).valueAsNumber].focus;
    let [x, y] = focus ? [(focus.X + 0.5) / img.naturalWidth, (focus.Y + 0.5) / img.naturalHeight] : [0.5, 0.5];
    if (scrolled) [x, y] = [(pane.scrollLeft + pane.clientWidth / 2 - PADDING) / img.width, (pane.scrollTop + pane.clientHeight / 2 - PADDING) / img.height];
    apply();
    scrollAll(PADDING + x * img.width - pane.clientWidth / 2, PADDING + y * img.height - pane.clientHeight / 2);
    scrolled &&= pane.scrollWidth > pane.clientWidth || pane.scrollHeight > pane.clientHeight;
  };
  for (const img of images) img.onload = apply;
  zoom.oninput();
}

/** @type {{summary: string, ok: boolean, entries: Entry[]}} */
const { summary, ok, entries } = JSON.parse(find("#data").textContent);
document.title = find("h1").textContent = summary;
find("h1").classList.toggle("ok", ok);
find(".legend").hidden = ok;
find("#backdrop").oninput = () => document.body.style.setProperty("--backdrop", find("#backdrop").value);

entries.filter((entry) => entry.status !== "same").forEach(addFailure);
const passed = entries.filter((entry) => entry.status === "same");
for (const { name } of passed) find("ul").appendChild(document.createElement("li")).textContent = name;
find("summary").textContent = `${passed.length} passed`;
Object.assign(find("details"), { hidden: passed.length === 0, open: ok });

export {};
