// <buddy-avatar> plays the sprites that lie beside this script. See widget.d.ts.
/** @import {Manifest, Sprite, Still, Loaded, Play, Ink} from "./manifest" */

const MANIFEST = new URL("v1/sprites.json", import.meta.url);
const SESSIONS = new URL("ui/session.js", import.meta.url).href;
const LARGEST_STRIP = 72;
const PATIENCE = 60_000;
const CHINESE = new Map([
  ["idle", "空闲"], ["working", "工作中"], ["waiting", "等待回应"],
  ["blocked", "受阻"], ["thinking", "思考中"], ["done", "已完成"],
]);
const SPRITE_OPTIONS = ["shape", "seed", "fps", "loop", "dots", "keep-body"];
const ATTRIBUTES = [...SPRITE_OPTIONS, "state", "session", "mood", "size", "color", "project", "theme", "label", "renderer", "motion", "speed", "paused"];

// Layout rounds lengths down. The .003px keeps a whole number of device pixels whole.
// In a busy page each step of a strip revisits every box and positioned layer round it, so there are few.
const sheet = new CSSStyleSheet();
sheet.replaceSync(`
:host { display: inline-block; flex: none; vertical-align: middle }
:host([hidden]) { display: none }
#root { direction: ltr; writing-mode: horizontal-tb; transition: visibility 1ms; forced-color-adjust: none; print-color-adjust: exact }
#root * { pointer-events: none }
#root #box { contain: strict; isolation: isolate; width: calc(var(--side) + .003px); height: calc(var(--side) + .003px) }
#box div[class=""] { display: contents }
.fading, img, div > svg { position: absolute; top: 0; left: 0; width: 100%; height: 100% }
svg { fill: currentcolor }
.ink { height: 100%; background: currentcolor; mask: 0 0 / 100% 100% no-repeat }
img, .fading { mix-blend-mode: plus-lighter }`);

/** Recent downloads, oldest first. @type {Map<string, Promise<any>>} */
const downloads = new Map();

/** @template T @param {string} path @param {(url: string) => Promise<T>} get @returns {Promise<T>} */
function download(path, get) {
  const result = downloads.get(path) ?? get(new URL(path, MANIFEST).href);
  downloads.delete(path);
  downloads.set(path, result);
  if (downloads.size > 200) downloads.delete(downloads.keys().next().value ?? "");
  result.catch(() => downloads.delete(path));
  return result;
}

/** @param {string} url @param {number} [status] */
const failed = (url, status) => new Error(`cannot load ${url}`, { cause: status });

/** @param {string} url */
async function getJSON(url) {
  // A stale manifest would name the sprites of a version that is gone.
  const response = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
  if (response.status === 400) throw new Error((await response.text()).trim(), { cause: 400 });
  if (!response.ok) throw failed(url);
  return response.json();
}

/** Unlike DOMParser, this parses SVG under Trusted Types. @param {string} url @returns {Promise<Element[]>} */
const getFrames = (url) => new Promise((resolve, reject) => {
  const request = new XMLHttpRequest();
  request.open("GET", url);
  request.timeout = PATIENCE;
  request.onloadend = () => {
    const root = request.responseXML?.documentElement;
    if (root?.localName === "svg") resolve([...root.children]);
    else reject(failed(url, request.status));
  };
  request.send();
});

/** @param {string} url */
async function getImage(url) {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", alt: "", src: url });
  // Short of memory, a browser may put off decoding an image that it has.
  await image.decode().catch(() => image.naturalWidth || Promise.reject(failed(url)));
  return image;
}

/** An exported folder answers every query alike. @type {((url: string) => Promise<Manifest>) | undefined} */
let exported;

/** @param {string} url @returns {Promise<Manifest>} */
async function getManifest(url) {
  if (exported) return exported(url);
  const answer = await getJSON(url);
  if (!answer.sets) return answer;
  /** @type {typeof import("./nearest.js")} */
  const { chooser } = await import(new URL("nearest.js", MANIFEST).href);
  exported = chooser(answer, (path) => download(path, getJSON));
  return exported(url);
}

/** @param {Sprite} sprite @param {boolean} asStrip @returns {Promise<Loaded>} */
async function loadSprite({ frames, svg, ink, ribbons }, asStrip) {
  if (!asStrip || !ink) return { id: svg, frames, svgs: await download(svg, getFrames) };
  return { id: ink, frames, strips: await Promise.all([ink, ribbons].map((path) => path ? download(path, getImage) : undefined)) };
}

/** @param {Still} still @returns {Promise<Loaded>} */
const loadStill = async ({ svg, frame }) => ({ id: svg + frame, frames: 1, svgs: [(await download(svg, getFrames))[frame]] });

/** @param {string} className @param {...Node} children */
function div(className, ...children) {
  const element = Object.assign(document.createElement("div"), { className });
  element.append(...children);
  return element;
}

/** A layer shows one sprite. */
class Layer {
  element = div("");
  #shown = "";
  /** @type {Animation | undefined} */ #animation;

  /** @param {Loaded} sprite @param {number} step @param {boolean} loops */
  constructor(sprite, step, loops) {
    this.sprite = sprite;
    this.step = step;
    const { frames, strips: [ink, ribbons] = [] } = sprite;
    if (!ink) return;
    const strip = div("strip", div("ink"), ...(ribbons ? [ribbons.cloneNode()] : []));
    /** @type {HTMLElement} */ (strip.firstChild).style.maskImage = `url("${ink.src}")`;
    strip.style.height = `calc(${frames} * var(--side) + .003px)`;
    this.element.append(strip);
    if (frames < 2) return;
    this.#animation = strip.animate({ transform: ["translateY(0)", `translateY(${100 / frames - 100}%)`] },
      { duration: frames * step, easing: `steps(${frames}, jump-none)`, iterations: loops ? Infinity : 1, fill: "both" });
  }

  /** Shows a frame. Given the clock's origin, the compositor plays a strip on from there.
   * @param {number} frame @param {number} [origin] @param {number} [speed] */
  show(frame, origin, speed = 1) {
    const animation = this.#animation, { svgs, frames } = this.sprite;
    const shown = animation && origin !== undefined ? `${origin} ${speed}` : `${frame % frames}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    if (svgs) this.element.replaceChildren(svgs[frame % frames].cloneNode(true));
    if (!animation) return;
    animation.playbackRate = speed;
    if (origin === undefined) {
      animation.pause();
      animation.currentTime = (frame + 0.5) * this.step;
    } else animation.startTime = origin;
  }

  freeze() { this.#animation?.pause(); }

  remove() {
    this.#animation?.cancel();
    this.element.remove();
  }
}

/** @type {Set<BuddyAvatar>} */ const connected = new Set();
/** The avatars that need the main thread, with their frame times. @type {Map<BuddyAvatar, number>} */
const awake = new Map();
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let ticking = false, created = 0;

export class BuddyAvatar extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  static #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const avatar = /** @type {BuddyAvatar} */ (target);
      avatar.#onScreen = isIntersecting;
      // A full-page capture shrinks the window for an instant.
      if (isIntersecting || !avatar.#layer) avatar.#look();
      else setTimeout(() => avatar.#look(), 500);
    }
  });

  static {
    const updateAll = () => connected.forEach((avatar) => avatar.#update());
    const watchRatio = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
      .addEventListener("change", () => { watchRatio(); updateAll(); }, { once: true });
    watchRatio();
    reducedMotion.addEventListener("change", updateAll);
    document.addEventListener("visibilitychange", updateAll);
    new MutationObserver(updateAll).observe(document, { subtree: true, attributeFilter: ["lang"] });
    for (const name of ATTRIBUTES) {
      const isSwitch = name === "paused" || name === "keep-body";
      Object.defineProperty(this.prototype, name, {
        get() { return isSwitch ? this.#has(name) : this.getAttribute(name); },
        set(value) {
          if ((value ?? false) === false) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  /** One timer serves all, on whole frames of the page's clock. */
  static #wake() {
    if (ticking || !awake.size) return;
    ticking = true;
    const step = Math.min(...awake.values());
    setTimeout(() => {
      for (const avatar of [...awake.keys()]) avatar.#draw();
      ticking = false;
      BuddyAvatar.#wake();
    }, step - performance.now() % step + 1);
  }

  #box = div("");
  #root = div("", this.#box);
  /** Without a seed, steps of the golden ratio keep neighbours far apart. */
  #phase = (created++ * 0.618034) % 1;
  #onScreen = false;
  #visible = false;
  /** Only an avatar that is born in view makes an entrance. */
  #isNew = true;
  #queued = false;
  /** What is loading or loaded. A load gives way when the count moves on. */
  #wanted = "";
  #loads = 0;
  #failures = 0;
  #mood = "";
  #follows = false;
  /** @type {Record<string, string>} */ #bad = {};
  /** @type {Manifest | undefined} */ #manifest;
  /** @type {Play | undefined} */ #play;
  /** @type {Layer | undefined} */ #layer;
  // The clock: when the act began on the page's timeline, or the time it is held at.
  #origin = 0;
  #speed = 1;
  /** @type {number | undefined} */ #held;

  constructor() {
    super();
    this.#root.id = "root";
    this.#box.id = "box";
    this.#root.role = "img";
    // Nothing else tells of visibility: hidden.
    this.#root.ontransitionend = () => this.#look();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(this.#root);
  }

  connectedCallback() {
    for (const [name, value] of Object.entries(this)) { // set before this script ran
      if (ATTRIBUTES.includes(name) && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
    }
    connected.add(this);
    BuddyAvatar.#observer.observe(this);
    this.#update();
  }

  disconnectedCallback() {
    queueMicrotask(() => { // it may only be moving
      if (this.isConnected) return;
      connected.delete(this);
      BuddyAvatar.#observer.unobserve(this);
      this.#onScreen = false;
      this.#look();
    });
  }

  attributeChangedCallback() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      if (this.isConnected) this.#update();
    });
  }

  get showing() { return this.#layer ? this.#play?.act : undefined; }

  get duration() { return this.#play ? this.#play.loop.frames * this.#play.step : 0; }

  get currentTime() {
    if (!this.#play) return 0;
    const time = this.#clock(), { entry, linger } = this.#play;
    return time < entry ? time : Math.max(entry, time - linger);
  }

  set currentTime(time) {
    if (!this.#play) return;
    this.#play.linger = 0;
    this.#setClock(time < 0 ? time % this.duration + this.duration : time);
    this.#draw();
  }

  #clock() { return this.#held ?? Math.max(0, performance.now() - this.#origin) * this.#speed; }

  /** @param {number} time */
  #setClock(time) {
    const step = this.#play?.step ?? 1;
    this.#held = this.#has("paused") ? time : undefined;
    this.#origin = Math.floor((performance.now() - time / this.#speed) / step) * step;
  }

  /** @param {string} name */
  #word(name) { return this.getAttribute(name)?.trim().toLowerCase() ?? ""; }

  /** @param {string} name */
  #has(name) { return this.hasAttribute(name) && this.#word(name) !== "false"; }

  /** Notes whether anyone could see the avatar. */
  #look() {
    this.#visible = this.#onScreen && getComputedStyle(this.#root).visibility === "visible";
    this.#isNew &&= this.#visible;
    this.#update();
  }

  /** Brings everything into line with the attributes, and changes nothing that is already. */
  #update() {
    const session = this.hasAttribute("session");
    if (session || this.#follows) this.#follow();
    this.#follows = session;
    const size = Math.round(Math.min(Math.max(parseFloat(this.#word("size")) || 64, 8), 2048));
    if (size !== parseFloat(this.#word("size"))) this.#complain("size", "a whole number from 8 to 2048");
    const cell = Math.round(size * devicePixelRatio);
    const state = CHINESE.has(this.#word("state")) ? this.#word("state") : "idle", mood = this.#word("mood");
    if (state !== this.#word("state")) this.#complain("state", [...CHINESE.keys()].join(", "));
    const act = mood ? `mood-${mood}` : state;
    this.#root.style.width = this.#root.style.height = `${size}px`;
    this.#box.style.setProperty("--side", `${cell / devicePixelRatio}px`);
    this.#paint();

    const chinese = this.matches(":lang(zh)"), labels = this.#manifest?.acts[act]?.labels;
    const label = this.getAttribute("label") ?? labels?.[chinese ? "zh" : "en"] ?? (mood || chinese && CHINESE.get(state) || state);
    this.#root.ariaLabel = label;
    this.#root.ariaHidden = label ? null : "true";

    const speed = Math.max(parseFloat(this.#word("speed")), 0) || 1;
    if (speed !== this.#speed || this.#has("paused") !== (this.#held !== undefined)) {
      const time = this.currentTime;
      this.#speed = speed;
      this.#setClock(time);
      if (this.#play) this.#play.linger = 0;
    }

    const query = new URLSearchParams({ size: `${size}`, scale: `${Math.min(Math.max(cell / size, 0.5), 4)}` });
    for (const name of SPRITE_OPTIONS) {
      const value = this.getAttribute(name);
      if (value || value === "" && name === "keep-body") query.set(name, value);
    }
    // The last mood stays in the query, for the change out of it.
    this.#mood = mood || (this.#manifest?.acts[`mood-${this.#mood}`] ? this.#mood : "");
    if (this.#mood) query.set("mood", this.#mood);
    const still = reducedMotion.matches || this.#word("motion") === "reduced", renderer = this.#word("renderer");
    const wanted = this.#visible && !document.hidden && (!session || this.#has("state")) ? [query, act, still, renderer].join() : "";
    if (wanted !== this.#wanted) {
      this.#wanted = wanted;
      this.#loads++;
      if (wanted) this.#load(`sprites.json?${query}`, act, still, renderer, cell);
    }
    if (!this.#visible) {
      this.#layer?.remove();
      this.#layer = undefined;
      this.#box.replaceChildren();
    }
    this.#draw();
  }

  /** Hands the avatar to the module that sets its state and ink from its session's. */
  #follow() {
    import(SESSIONS).then(({ follow }) => follow(this), () => this.#report(failed(SESSIONS).message));
  }

  #paint() {
    const inks = this.#manifest?.inks, color = this.#word("color"), project = this.getAttribute("project");
    if (!inks) return;
    const exact = color === "currentcolor" ? color
      : inks.find(({ name }) => name === color)?.exact ?? color.match(/^#?((?:[\da-f]{3}){1,2})$/)?.[1].replace(/^/, "#");
    if (!exact) this.#complain("color", "an ink's name, or 3 or 6 hex digits");
    let ink = /** @type {Ink} */ (this.#manifest?.ink);
    if (project !== null) {
      let hash = 2166136261; // FNV-1a
      for (const unit of (project ? `ws:${project}` : "ungrouped:").split("")) hash = Math.imul(hash ^ unit.charCodeAt(0), 16777619);
      ink = inks[hash & 7];
    }
    const theme = this.#word("theme");
    this.#root.style.color = exact ?? (theme === "light" || theme === "dark" ? ink[theme] : `light-dark(${ink.light}, ${ink.dark})`);
  }

  /** Fetches an act while the old one plays on, and tries again until it has it whole.
   * @param {string} path @param {string} act @param {boolean} still @param {string} renderer @param {number} cell */
  async #load(path, act, still, renderer, cell) {
    const load = this.#loads;
    /** @type {Error | undefined} */ let failure;
    /** @param {Error} error */
    const fail = (error) => { failure ??= error; return undefined; };
    const manifest = await download(path, getManifest).catch(fail) ?? this.#manifest;
    const sprites = manifest?.acts[act];
    if (sprites && load === this.#loads) {
      const asStrip = renderer === "strip" ||
        renderer !== "svg" && manifest.size <= LARGEST_STRIP && manifest.cell === cell;
      const from = this.showing ?? (this.#isNew && !this.#has("paused") ? "none" : "");
      const change = still ? undefined : sprites.from[from];
      // The stills are all there is to show if the server goes away.
      const pose = loadStill(sprites.still).catch(fail);
      const [loop, clip] = await Promise.all([
        still || sprites.loop.frames < 2 && renderer !== "strip" ? pose : loadSprite(sprites.loop, asStrip).catch(fail),
        change && loadSprite(change, asStrip).catch(fail),
      ]);
      const shown = loop ?? (this.showing === act && !still ? this.#play?.loop : await pose);
      if (shown && load === this.#loads) {
        this.#manifest = manifest;
        const step = 1000 / manifest.fps, phase = manifest.phase ?? this.#phase;
        const play = { act, step, loop: shown, entry: 0, linger: 0 };
        if (loop && clip && change) {
          const linger = this.#has("paused") ? 0 : Math.round((change.linger ?? 0) * phase / step) * step;
          Object.assign(play, { clip, linger, entry: clip.frames * step });
        }
        const settled = change && clip && this.currentTime >= (this.#play?.entry ?? 0);
        this.#begin(play, phase, still ? 0 : settled ? change.dissolve : manifest.dissolve);
      }
    }
    if (load !== this.#loads) return;
    if (!failure && !sprites) failure = new Error(`no sprites for ${act}`, { cause: 400 });
    if (!failure) { this.#failures = 0; return; }
    if (failure.cause === 400 || !this.#failures) this.#report(failure.message);
    if (failure.cause === 400) return;
    // The server may come back as another version, with other URLs.
    setTimeout(() => {
      if (load !== this.#loads) return;
      downloads.delete(path);
      this.#wanted = "";
      this.#update();
    }, Math.min(500 * 2 ** this.#failures++, 8000) * (1 + Math.random() / 2));
  }

  /** Puts an act on screen, unless it is there already.
   * @param {Play} play @param {number} phase @param {number} dissolve */
  #begin(play, phase, dissolve) {
    const old = this.#play, layer = this.#layer;
    if (old?.act === play.act && old.loop.id === play.loop.id && layer) return this.#update();
    const goesOn = old?.act === play.act && old.loop.frames > 1, time = this.currentTime;
    this.#play = play;
    this.#isNew = false;
    this.#setClock(goesOn ? time : play.clip ? 0 : Math.floor(phase * play.loop.frames) * play.step);
    const fades = layer && dissolve && old?.act !== play.act && this.#held === undefined;
    if (fades) {
      // What is showing, a dissolve included, fades out as one. Adding the two
      // pictures keeps solid what is solid in both.
      layer.freeze();
      const past = div("fading", ...this.#box.children), next = div("fading");
      const duration = dissolve / this.#speed;
      this.#box.append(past, next);
      this.#layer = undefined;
      next.animate({ opacity: [0, 1] }, duration);
      past.animate({ opacity: [1, 0] }, { duration, fill: "forwards" }).onfinish = () => {
        layer.remove();
        past.remove();
        next.className = "";
      };
    } else if (!layer) this.#box.append(div(""));
    this.#update();
    this.dispatchEvent(new Event("show"));
  }

  /** Shows the frame for the clock's time, and stays awake if the compositor cannot go on alone. */
  #draw() {
    const play = this.#play;
    awake.delete(this);
    if (!play || !this.#box.firstChild) return;
    const time = this.currentTime, frame = Math.floor(time / play.step + 1e-6);
    const sprite = play.clip && time < play.entry - 1e-6 ? play.clip : play.loop;
    if (this.#layer?.sprite !== sprite) {
      this.#layer?.remove();
      this.#layer = new Layer(sprite, play.step, sprite === play.loop);
      this.#box.lastElementChild?.append(this.#layer.element);
    }
    const runs = this.#held === undefined && !document.hidden;
    const changing = this.#clock() < play.entry + play.linger, lingers = changing && sprite === play.loop;
    const origin = this.#origin + (changing ? 0 : play.linger / this.#speed);
    this.#layer.show(frame, runs && !lingers ? origin : undefined, this.#speed);
    if (runs && (changing || sprite.svgs && sprite.frames > 1)) {
      awake.set(this, play.step);
      BuddyAvatar.#wake();
    }
  }

  /** @param {string} name @param {string} want */
  #complain(name, want) {
    const value = this.#word(name);
    if (value && value !== this.#bad[name]) this.#report(`${name}: bad value "${value}" (want ${want})`);
    this.#bad[name] = value;
  }

  /** @param {string} message */
  #report(message) {
    console.warn(`buddy-avatar: ${message}`);
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }
}

if (!customElements.get("buddy-avatar")) customElements.define("buddy-avatar", BuddyAvatar);
