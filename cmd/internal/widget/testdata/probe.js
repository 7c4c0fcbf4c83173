// What the tests ask of a page. It runs before the widget, to count its callbacks.
const { setTimeout: later, requestAnimationFrame: nextFrame } = window;
window.callbacks = 0;
// On a loaded machine any download may seem stalled, so those timers are for a test to fire.
window.stalls = [];
window.setTimeout = (...args) => args[1] === 800 ? -window.stalls.push(args[0]) : (window.callbacks++, later(...args));
window.requestAnimationFrame = (f) => (window.callbacks++, nextFrame(f));
/** Its own probe answers in turn, so all that was asked of the worker before has been done. @type {Worker | undefined} */
let worker;
window.Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    worker = this;
  }
};
window.problems = [];
window.addEventListener("error", (e) => window.problems.push(e.message ?? "a download failed"), true);
window.addEventListener("unhandledrejection", (e) => window.problems.push(String(e.reason)));
window.addEventListener("securitypolicyviolation", (e) => window.problems.push(e.violatedDirective));

Object.assign(window, {
  all: () => [...document.querySelectorAll("buddy-avatar")],
  frames: async (n) => { while (n--) await new Promise((resolve) => nextFrame(resolve)); },
  inside: (avatar, selector) => [...avatar.shadowRoot?.querySelectorAll(selector) ?? []],
  running: (avatar) => avatar.shadowRoot.getAnimations().filter((a) => a.playState === "running"),
  renderer: (avatar) => window.inside(avatar, "svg, canvas:not(.strip)")[0]?.localName ?? (window.inside(avatar, ".strip").length ? "strip" : ""),
  /** Whether an avatar shows its frames, and as a strip if it is to get one from the engine. */
  ready: (avatar) => avatar.showing && (!worker || window.renderer(avatar) === "strip" || window.renderer(avatar) === "canvas" && (
    avatar.duration < 50 || avatar.gaze || avatar.level || avatar.progress || (avatar.renderer ? avatar.renderer !== "strip" : avatar.offsetWidth > 72))),
  /** Whether an avatar is past the change, and on the strip of a state's loop. */
  loops: (avatar, state) => avatar.showing === state && window.renderer(avatar) === "strip" && !window.strip(avatar).includes("/from-"),
  stripWidth: async (avatar) => {
    const [canvas] = window.inside(avatar, "canvas.strip");
    if (canvas) return window.renderer(avatar) === "strip" && canvas.width / Math.round(canvas.offsetWidth / avatar.offsetWidth);
    const image = Object.assign(new Image(), { src: window.strip(avatar).slice(5, -2) });
    return window.renderer(avatar) === "strip" && image.decode().then(() => image.naturalWidth);
  },
  workerCallbacks: () => new Promise((resolve) => {
    if (!worker) return resolve(0);
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage("probe", [port2]);
  }),
  strip: (avatar) => window.inside(avatar, ".ink").at(-1)?.style.maskImage.split(",")[0] ?? "",
  ink: (avatar) => "#" + getComputedStyle(window.inside(avatar, "#root")[0]).color.match(/\d+/g)
    .map((n) => Number(n).toString(16).padStart(2, "0")).join(""),
  /** The frame of its strip that an avatar is showing. */
  frameOf: (avatar) => {
    const box = avatar.getBoundingClientRect(), strip = window.inside(avatar, ".strip").at(-1).getBoundingClientRect();
    return Math.round((box.top - strip.top + strip.height * (box.left - strip.left) / box.width) / box.height);
  },
  /** Whether neither the widget nor its worker asks for a callback while the page draws twenty frames. */
  idle: async () => {
    const before = await window.workerCallbacks() + window.callbacks;
    await window.frames(20);
    return await window.workerCallbacks() + window.callbacks === before;
  },
});
