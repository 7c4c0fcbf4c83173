// <buddy-avatar> decides what is to be shown, and when. A player finds the frames. See widget.d.ts.
/** @import {SpritePlayer} from "./sprites.js" */
/** @import {Host, Play, Shades, Wish} from "./types" */
import { restsAt } from "./clock.js";
import { div } from "./layer.js";
import { ATTRIBUTES, Options, SWITCHES } from "./options.js";
import { Page } from "./page.js";

/** All that an element needs of a player.
 * @typedef {Omit<Pick<SpritePlayer, keyof SpritePlayer>, "play" | "showing" | "start" | "ink"> & {showing?: Play, ink?: Shades}} Source */

/** How long the old status may show while the new one loads. */
const STALLED = 800;
/** How long a box must keep its size before frames are fetched for it. */
const RESIZED = 120;

/** @type {new (host: Host) => Source} */ let SourceOfFrames;
let created = 0;

/** Defines the element, unless the page has one already or there is no page. @param {typeof SourceOfFrames} source */
export function define(source) {
  SourceOfFrames = source;
  if (globalThis.customElements && !customElements.get("buddy-avatar")) customElements.define("buddy-avatar", BuddyAvatar);
}

export class BuddyAvatar extends (globalThis.HTMLElement ?? Object) {
  static observedAttributes = [...ATTRIBUTES, "audio"];

  static {
    for (const name of ATTRIBUTES) {
      Object.defineProperty(this.prototype, name, {
        get() { return SWITCHES.includes(name) ? this.#options.has(name) : this.getAttribute(name); },
        set(value) {
          if ((value ?? false) === false) this.removeAttribute(name);
          else this.setAttribute(name, value);
        },
      });
    }
  }

  #options = new Options(this, (message) => this.#report(message));
  #player = new SourceOfFrames({
    element: this,
    options: this.#options,
    placeholder: this.shadowRoot?.querySelector("svg") ?? undefined,
    report: (message) => this.#report(message),
    changed: (isNew) => {
      this.#enters = false;
      this.#update();
      if (isNew) this.dispatchEvent(new Event("show"));
    },
    reload: () => this.#reload(),
  });
  #root = Object.assign(div("", this.#player.box), { id: "root", role: "img" });
  #shadow = this.attachShadow({ mode: "open" });
  /** @type {Page | undefined} */ #page;
  /** Without a seed, steps of the golden ratio keep neighbours far apart. */
  #phase = (created++ * 0.618034) % 1;
  #onScreen = false;
  #visible = false;
  /** Only an avatar that is born in view makes an entrance. */
  #enters = true;
  #queued = false;
  /** What is loading or loaded, and that as text. @type {Wish | undefined} */
  #wish;
  #wanted = "";
  #failures = 0;
  #styled = 0;
  #resizing = 0;
  #ending = 0;
  #stall = 0;
  /** @type {MediaStream | HTMLMediaElement | undefined} */ #audio;

  constructor() {
    super();
    this.#root.ontransitionend = () => this.#look();
    this.#shadow.append(this.#root);
  }

  connectedCallback() {
    for (const [name, value] of Object.entries(this)) { // set before this script ran
      if (BuddyAvatar.observedAttributes.includes(name) && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
    }
    const view = this.ownerDocument.defaultView;
    if (!view) return;
    this.#player.page = this.#page = Page.of(view);
    this.#page.watch(this, {
      update: () => this.#update(),
      resize: (box) => this.#resize(box),
      intersect: (isOnScreen) => {
        this.#onScreen = isOnScreen;
        // A full-page capture shrinks the window for an instant.
        if (isOnScreen || !this.showing) this.#look();
        else view.setTimeout(() => this.#look(), 500);
      },
    });
    this.#update();
  }

  disconnectedCallback() {
    queueMicrotask(() => this.isConnected || this.#leave()); // it may only be moving
  }

  adoptedCallback() {
    this.#leave();
    this.#styled = 0;
  }

  attributeChangedCallback(/** @type {string} */ name = "") {
    if (name === "character") this.#options.refuseState(false); // the new one may know it
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      this.#update();
    });
  }

  get showing() { return this.#player.showing?.name; }
  get duration() { return this.#player.duration; }
  get currentTime() { return this.#player.time; }

  set currentTime(time) {
    this.#player.setPace(); // it may have been paused just now
    this.#player.seek(Number(time));
    if (this.#page) this.#draw();
  }

  /** @returns {MediaStream | HTMLMediaElement | string | null} */
  get audio() { return this.#audio ?? this.getAttribute("audio"); }

  set audio(source) {
    this.#audio = typeof source === "object" && source || undefined;
    if (source && typeof source === "string") this.setAttribute("audio", source);
    else this.removeAttribute("audio");
    this.attributeChangedCallback();
  }

  #leave() {
    this.#onScreen = this.#visible = false;
    this.#update();
    this.#page?.unwatch(this);
    this.#page = undefined;
  }

  /** Notes whether anyone could see the avatar. */
  #look() {
    this.#visible = this.#onScreen && getComputedStyle(this.#root).visibility === "visible";
    this.#enters &&= this.#visible;
    this.#update();
  }

  /** Fits the picture into the middle of the element's box. @param {DOMRectReadOnly} box */
  #resize({ width, height }) {
    const side = Math.floor(Math.min(width, height) + 0.05), options = this.#options; // layout rounds down
    if (!side) return;
    this.#root.style.padding = [height, width].map((length) => `${(length - side) >> 1}px`).join(" ");
    if (side === options.side) return;
    options.side = side;
    clearTimeout(this.#resizing);
    this.#resizing = this.showing && side !== options.ownSize ? window.setTimeout(() => { this.#resizing = 0; this.#update(); }, RESIZED) : 0;
    this.#update();
  }

  /** Brings everything into line with the attributes, and changes nothing that is already. */
  #update() {
    const options = this.#options, player = this.#player, page = this.#page;
    if (!page) return;
    this.#style(page);
    player.setPace();

    const query = player.query(), { act, name, renderer } = options, { printing } = page;
    const still = options.reduced || page.reducedMotion.matches || printing;
    const isDue = query && (this.#visible && !page.document.hidden || printing && this.isConnected);
    const wanted = isDue ? [query, act, name, still, renderer].join() : "";
    if (wanted !== this.#wanted && !(this.#resizing && isDue && name === this.showing)) {
      this.#wanted = wanted;
      if (this.#wish) this.#wish.stale = true;
      if (wanted) this.#load(this.#wish = { query, act, name, still, enters: this.#enters && !options.paused, phase: this.#phase });
    }
    if (!this.#visible && !printing) player.clear();
    this.#draw();
  }

  #reload() {
    this.#wanted = "";
    this.#update();
  }

  /** @param {Page} page */
  #style(page) {
    const options = this.#options, { box, inks, ink, labels, radius } = this.#player, root = this.#root;
    options.radius = radius;
    const { ownSize, ratio, zoom, side = ownSize } = options, drawn = Math.round(side * zoom);
    if (ownSize !== this.#styled) this.#shadow.adoptedStyleSheets = page.sheets(this.#styled = ownSize);
    root.style.width = root.style.height = `${side}px`;
    box.style.setProperty("--side", `${Math.round(drawn * ratio) / ratio}px`);
    box.style.margin = `${(side - drawn) >> 1}px`;
    root.style.contain = drawn > side ? "layout" : ""; // so that it scrolls nothing
    if (inks && ink) root.style.color = options.color(inks, ink);
    root.ariaLabel = options.label(labels);
    root.ariaHidden = root.ariaLabel ? null : "true";
  }

  /** Draws, and watches for the end of an act that plays once. */
  #draw() {
    const player = this.#player;
    player.draw();
    clearTimeout(this.#ending);
    const play = player.showing;
    if (!play?.once) return;
    const left = restsAt(play) - player.time, { ended } = play;
    play.ended = left <= 0;
    if (left > 0 && player.runs) this.#ending = window.setTimeout(() => this.#draw(), Math.min(left / player.clock.speed + 1, 1e6));
    // The end of an act that is being replaced would pass for that of the new one.
    if (left <= 0 && !ended && play.act === this.#options.act) queueMicrotask(() => this.dispatchEvent(new Event("end"))); // after "show"
  }

  get #showsOldStatus() { return this.#wish && !this.#wish.stale && this.#player.showing && this.#player.showing.act !== this.#wish.act; }

  /** Takes an old status off the screen, without waiting any longer for the new one's frames. */
  #standIn() {
    this.#stopWaiting();
    if (!this.#wish || !this.#showsOldStatus) return;
    this.#wish.late = true;
    this.#player.standIn(this.#wish);
  }

  #stopWaiting() {
    clearTimeout(this.#stall);
    this.#stall = 0;
  }

  /** Has the player load an act, and tries again, after a longer wait each time, until it has it whole. @param {Wish} wish */
  async #load(wish) {
    const player = this.#player;
    // The wait runs from the first change, however many follow it.
    if (this.#showsOldStatus) this.#stall ||= window.setTimeout(() => this.#standIn(), STALLED);
    else this.#stopWaiting();
    try {
      await player.load(wish);
      if (wish.stale) return;
      this.#stopWaiting();
      this.#failures = 0;
    } catch (error) {
      if (wish.stale) return;
      const { cause, message } = /** @type {Error} */ (error);
      if (cause === 400 || !this.#failures) this.#report(message); // a run of failures is reported once
      if (cause === 400) {
        this.#stopWaiting();
        if (message.startsWith("state:")) this.#options.refuseState();
        this.#update();
        return;
      }
      this.#standIn();
      setTimeout(() => {
        if (wish.stale) return;
        player.forget(wish);
        this.#reload();
      }, Math.min(500 * 2 ** this.#failures++, 8000) * (1 + Math.random() / 2));
    }
  }

  /** @param {string} message */
  #report(message) {
    console.warn(`buddy-avatar: ${message}`);
    queueMicrotask(() => this.dispatchEvent(new ErrorEvent("error", { message }))); // a framework has yet to add its listener
  }
}
