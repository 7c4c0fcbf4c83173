// What the tests ask of a page. It runs before the widget, to count its callbacks.
const { setTimeout: later, requestAnimationFrame: nextFrame } = window;
window.callbacks = 0;
window.setTimeout = (...args) => (window.callbacks++, later(...args));
window.requestAnimationFrame = (f) => (window.callbacks++, nextFrame(f));
window.problems = [];
window.addEventListener("error", (e) => window.problems.push(e.message ?? "a download failed"), true);
window.addEventListener("unhandledrejection", (e) => window.problems.push(String(e.reason)));
window.addEventListener("securitypolicyviolation", (e) => window.problems.push(e.violatedDirective));

Object.assign(window, {
  all: () => [...document.querySelectorAll("buddy-avatar")],
  frames: async (n) => { while (n--) await new Promise((resolve) => nextFrame(resolve)); },
  inside: (avatar, selector) => [...avatar.shadowRoot?.querySelectorAll(selector) ?? []],
  running: (avatar) => avatar.shadowRoot.getAnimations().filter((a) => a.playState === "running"),
  renderer: (avatar) => window.inside(avatar, "svg").length ? "svg" : window.inside(avatar, ".ink").length ? "strip" : "",
  strip: (avatar) => window.inside(avatar, ".ink").at(-1)?.style.maskImage ?? "",
  ink: (avatar) => "#" + getComputedStyle(window.inside(avatar, "#root")[0]).color.match(/\d+/g)
    .map((n) => Number(n).toString(16).padStart(2, "0")).join(""),
  /** The frame of its strip that an avatar is showing. */
  frameOf: (avatar) => {
    const top = (element) => element.getBoundingClientRect().top;
    return Math.round((top(avatar) - top(window.inside(avatar, ".ink").at(-1))) / avatar.offsetHeight);
  },
  /** Whether the widget asks for no callback while the page draws twenty frames. */
  idle: async () => {
    const before = window.callbacks;
    await window.frames(20);
    return window.callbacks === before;
  },
});
