// <buddy-avatar> decides what is to be shown, and when. See widget.d.ts.
/** @import {Manifest} from "../manifest" */
import { failed, forgetManifest, loadManifest, loadSprite, loadStill } from "./download.js";
import { div, sheet } from "./layer.js";
import { ATTRIBUTES, Options } from "./options.js";
import { Player } from "./player.js";

const SESSIONS = new URL("ui/session.js", import.meta.url).href;
const LARGEST_STRIP = 72;

/** @type {Set<BuddyAvatar>} */ const connected = new Set();
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let created = 0, printing = false;

export class BuddyAvatar extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  static #observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      const avatar = /** @type {BuddyAvatar} */ (target);
      avatar.#onScreen = isIntersecting;
      // A full-page capture shrinks the window for an instant.
      if (isIntersecting || !avatar.showing) avatar.#look();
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
    // Printing waits for no download, but stills that are at hand show before it starts.
    for (const type of ["beforeprint", "afterprint"]) addEventListener(type, () => { printing = type === "beforeprint"; updateAll(); });
    new MutationObserver(updateAll).observe(document, { subtree: true, attributeFilter: ["lang"] });
    for (const name of ATTRIBUTES) {
      const isSwitch = name === "paused" || name === "keep-body";
      Object.defineProperty(this.prototype, name, {
        get() { return isSwitch ? this.#options.has(name) : this.getAttribute(name); },
        set(value) {
          if ((value ?? false) === false) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  #options = new Options(this, (message) => this.#report(message));
  #player = new Player();
  #root = Object.assign(div("", this.#player.box), { id: "root", role: "img" });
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
  /** @type {Manifest | undefined} */ #manifest;

  constructor() {
    super();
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

  get showing() { return this.#player.showing; }
  get duration() { return this.#player.duration; }
  get currentTime() { return this.#player.time; }

  set currentTime(time) {
    this.#player.setPace(this.#options); // it may have been paused just now
    this.#player.seek(Number(time));
  }

  /** Notes whether anyone could see the avatar. */
  #look() {
    this.#visible = this.#onScreen && getComputedStyle(this.#root).visibility === "visible";
    this.#isNew &&= this.#visible;
    this.#update();
  }

  /** Brings everything into line with the attributes, and changes nothing that is already. */
  #update() {
    const options = this.#options, player = this.#player, root = this.#root, manifest = this.#manifest;
    // Another module sets the state and ink from the session's.
    const session = this.hasAttribute("session");
    if (session || this.#follows) import(SESSIONS).then(({ follow }) => follow(this), () => this.#report(failed(SESSIONS).message));
    this.#follows = session;

    root.style.width = root.style.height = `${options.size}px`;
    player.box.style.setProperty("--side", `${options.cell / devicePixelRatio}px`);
    if (manifest) root.style.color = options.color(manifest);
    root.ariaLabel = options.label(manifest);
    root.ariaHidden = root.ariaLabel ? null : "true";
    player.setPace(options);

    // The last mood stays in the query, for the change out of it.
    this.#mood = options.mood || (manifest?.acts[`mood-${this.#mood}`] ? this.#mood : "");
    const query = options.query(this.#mood), { act, renderer } = options;
    const still = options.reduced || reducedMotion.matches || printing;
    const isDue = (this.#visible && !document.hidden || printing) && (!session || options.has("state"));
    const wanted = isDue ? [query, act, still, renderer].join() : "";
    if (wanted !== this.#wanted) {
      this.#wanted = wanted;
      this.#loads++;
      if (wanted) this.#load(query, act, still);
    }
    if (!this.#visible && !printing) player.clear();
    player.draw();
  }

  /** Fetches an act while the old one plays on, and tries again until it has it whole.
   * @param {string} query @param {string} act @param {boolean} still */
  async #load(query, act, still) {
    const load = this.#loads, options = this.#options, player = this.#player, { renderer, cell } = options;
    /** @type {Error | undefined} */ let failure;
    /** @param {Error} error */
    const fail = (error) => { failure ??= error; return undefined; };
    const manifest = await loadManifest(query).catch(fail) ?? this.#manifest;
    const sprites = manifest?.acts[act];
    if (sprites && load === this.#loads) {
      const asStrip = manifest.cell === cell && (renderer ? renderer === "strip" : manifest.size <= LARGEST_STRIP);
      const from = player.showing ?? (this.#isNew && !options.paused ? "none" : "");
      const change = still ? undefined : sprites.from[from];
      // The stills are all there is to show if the server goes away.
      const pose = loadStill(sprites.still).catch(fail);
      const [loop, clip] = await Promise.all([
        still || sprites.loop.frames < 2 && renderer !== "strip" ? pose : loadSprite(sprites.loop, asStrip).catch(fail),
        change && loadSprite(change, asStrip).catch(fail),
      ]);
      const shown = loop ?? (player.showing === act && !still ? player.play?.loop : await pose);
      if (shown && load === this.#loads) {
        const step = 1000 / manifest.fps, phase = manifest.phase ?? this.#phase;
        const play = { act, step, loop: shown, entry: 0, linger: 0 };
        if (loop && clip && change) {
          const linger = options.paused ? 0 : Math.round((change.linger ?? 0) * phase / step) * step;
          Object.assign(play, { clip, linger, entry: clip.frames * step });
        }
        const settled = change && clip && player.time >= (player.play?.entry ?? 0);
        const begun = player.begin(play, phase, still ? 0 : settled ? change.dissolve : manifest.dissolve);
        this.#manifest = manifest;
        this.#isNew = false;
        this.#update();
        if (begun) this.dispatchEvent(new Event("show"));
      }
    }
    if (load !== this.#loads) return;
    if (!sprites) failure ??= new Error(`no sprites for ${act}`, { cause: 400 });
    if (failure) this.#recover(failure, query);
    else this.#failures = 0;
  }

  /** Reports a run of failures once, and loads again after a longer wait each time. @param {Error} failure @param {string} query */
  #recover({ cause, message }, query) {
    const load = this.#loads;
    if (cause === 400 || !this.#failures) this.#report(message);
    if (cause === 400) return;
    setTimeout(() => {
      if (load !== this.#loads) return;
      forgetManifest(query);
      this.#wanted = "";
      this.#update();
    }, Math.min(500 * 2 ** this.#failures++, 8000) * (1 + Math.random() / 2));
  }

  /** @param {string} message */
  #report(message) {
    console.warn(`buddy-avatar: ${message}`);
    this.dispatchEvent(new ErrorEvent("error", { message }));
  }
}

if (!customElements.get("buddy-avatar")) customElements.define("buddy-avatar", BuddyAvatar);
