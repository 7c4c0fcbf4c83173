// The page's one picture of the server: sessions as this viewer sees them, and colours.
/** @import {Colors, Ink, News, OpenCard, Row, Shades, Snapshot, Status, View} from "./types" */
/** @import {BuddyAvatar} from "../../../widget/widget" */
import { Feed, request } from "./feed.js";
import { Viewer } from "./viewer.js";
import { phaseName, wordsFor } from "./words.js";

/** Told the ids whose views have changed or gone. Status and colours may have changed too.
 * @typedef {(ids: Set<string>, live: Live) => void} Listener */

/** @type {Set<Listener>} */ const listeners = new Set();
/** @type {Live | undefined} */ let shared;
/** It outlives a connection, so that mounting again forgets nothing that was viewed. */
const viewer = new Viewer();
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
/** Stands for the automatic-colour switch among projects. */
const AUTO = Symbol();

/**
 * Calls the listener on each change, until the signal aborts. The first listener
 * opens the page's connection, and the last one closes it.
 * @param {Listener} listener
 * @param {{signal?: AbortSignal, guest?: boolean}} [options] Only buddy's own page is no guest; see {@link Feed}.
 */
export function watch(listener, { signal, guest = true } = {}) {
  signal?.throwIfAborted();
  listeners.add(listener);
  signal?.addEventListener("abort", () => {
    if (!listeners.delete(listener) || listeners.size) return;
    shared?.close();
    shared = undefined;
  });
  return shared ??= new Live(guest);
}

/** Returns a CSS colour. Without a theme it follows `color-scheme`. @param {Shades} shades @param {string | null} [theme] */
export const css = (shades, theme) => theme === "light" || theme === "dark" ? shades[theme] : `light-dark(${shades.light}, ${shades.dark})`;

/** Get it from {@link watch}. */
export class Live {
  /** Unless it is live, the views are the last that were known. @type {Status} */
  status = "connecting";
  /** By session id, the oldest first. @type {Map<string, View>} */
  views = new Map();
  /** @type {Colors | undefined} */
  colors;
  /** The oldest first. @type {OpenCard[] | undefined} */
  cards;

  #feed;
  #open = new AbortController();
  #asked = 0;
  /** The server's clock less the page's. */
  #skew = 0;
  #auto = false;
  /** @type {Map<string, Ink>} */ #inks = new Map();
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */ #timers = new Map();
  /** @type {WeakMap<Element, View | undefined>} */ #painted = new WeakMap();
  /** Choices that show ahead of the server's word. @type {Map<string | symbol, {ink?: Ink, on?: boolean, savedAt?: number}>} */
  #choices = new Map();
  /** @type {Promise<unknown>} */ #saving = Promise.resolve();
  #probing = false;
  /** The turns that are being reported as seen. @type {Set<string>} */ #reporting = new Set();

  /** @param {boolean} guest */
  constructor(guest) {
    const { signal } = this.#open, syncAll = () => this.#sync(this.views.keys());
    document.addEventListener("visibilitychange", syncAll, { signal });
    reducedMotion.addEventListener("change", syncAll, { signal });
    addEventListener("pagehide", () => this.#reportSeen(({ viewed }) => viewed, this.views.keys()), { signal });
    this.#feed = new Feed((news) => this.#receive(news), guest);
  }

  close() {
    this.#open.abort();
    this.#feed.close();
    this.#timers.forEach(clearTimeout);
  }

  /** The server's clock, in milliseconds. */
  get now() { return this.#skew + performance.now(); }

  get selected() { return viewer.selected; }

  /** Tells of the user's explicit choice. @param {string | null} id */
  select(id) {
    const before = viewer.selected;
    viewer.selected = id;
    if (id !== before) this.#sync([before, id].filter((each) => each !== null));
  }

  /** Marks the outcomes of these sessions as seen, for every viewer. It rejects if the server cannot be told.
   * @param {Iterable<string>} ids */
  async clear(ids) {
    await request("seen.json", { turns: [...ids].flatMap((id) => this.views.get(id)?.row.turnKey ?? []) });
  }

  /** Returns a project's ink. A default one is known only for a project that has sessions. @param {string} project */
  ink(project) {
    const choice = this.#choices.get(project), stored = this.colors?.inks ?? {}, key = project || "__ungrouped__";
    if (choice) return choice.ink;
    return this.#inks.get(project) ?? (Object.hasOwn(stored, key) ? stored[key] : undefined);
  }

  /**
   * Shows a colour at once and stores it. If that fails, the old one returns and the promise rejects.
   * @param {string} project @param {string | null} color an ink's name or hex; null resets @param {string} [path]
   */
  pick(project, color, path) {
    const hex = `#${color?.replace("#", "")}`;
    const guess = this.colors?.palette.find(({ name }) => name === color) ??
      (CSS.supports("color", hex) ? { exact: hex, light: hex, dark: hex } : undefined);
    const ink = color === null ? undefined : guess ? { ...guess, stored: true } : this.ink(project);
    return this.#save(project, { ink }, "colors.json", { project, color, path });
  }

  /** Whether new projects are coloured automatically. */
  get auto() { return this.#choices.get(AUTO)?.on ?? this.#auto; }

  /** As {@link pick}, for the switch. @param {boolean} on */
  setAuto(on) { return this.#save(AUTO, { on }, "settings.json", { autoColorNewFolders: on }); }

  /**
   * Makes an avatar show a session. One that is unknown, or out of reach, is idle and grey.
   * @param {BuddyAvatar} avatar @param {string} id
   * @param {string} [home] its project, from a host that knows a session to be idle if the server has none such
   */
  paint(avatar, id, home) {
    const view = this.status === "live" ? this.views.get(id) : undefined, before = this.#painted.get(avatar);
    this.#painted.set(avatar, view);
    const project = view?.row.project ?? home, active = project !== undefined && (view?.active ?? id === this.selected);
    const shades = active ? this.ink(project) : this.colors?.grey, words = wordsFor(avatar);
    const attributes = {
      state: view?.motion ?? "idle",
      label: project === undefined ? words.unknown : phaseName(view, words),
      project: project ?? null, // the ink while a reset is on its way
      color: shades || !active ? "currentcolor" : null,
    };
    avatar.style.color = shades ? css(shades, avatar.getAttribute("theme")) : "graytext";
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) avatar.removeAttribute(name);
      else if (value !== avatar.getAttribute(name)) avatar.setAttribute(name, value);
    }
    if (view?.display === "done" && before?.display === "done" && view.outcome !== before.outcome) avatar.currentTime = 0;
  }

  /** @param {string | symbol} key @param {{ink?: Ink, on?: boolean, savedAt?: number}} choice @param {string} path @param {object} body */
  async #save(key, choice, path, body) {
    this.#choices.set(key, choice);
    this.#sync(this.views.keys());
    // One at a time, so the last choice made is the last one stored.
    const saved = this.#saving.then(() => request(path, body));
    this.#saving = saved.catch(() => {});
    try {
      await saved;
      choice.savedAt = Date.now();
      this.#feed.refresh();
    } catch (error) {
      if (this.#choices.get(key) === choice) this.#choices.delete(key);
      this.#sync(this.views.keys());
      throw error;
    }
  }

  /** @param {News} news */
  #receive(news) {
    // News is dropped if a later request has been answered, unless the clock was set back since.
    const { asked } = news, whole = news.kind === "failure" || news.kind === "message" && news.body.full;
    if (whole ? asked < this.#asked && this.#asked <= Date.now() : asked !== this.#asked) return;
    this.#asked = asked;
    switch (news.kind) {
      case "message": return this.#apply(news.body);
      case "probe": return news.body.windowOpen && this.#probe();
      case "failure":
        if (this.status === news.body.status) return;
        this.status = news.body.status;
        if (this.status === "refused") return this.#signOut();
        break;
      case "cards":
        this.cards = news.body.open;
        return this.#sync([]);
      case "colors":
        this.colors = news.body;
        break;
      case "settings": // the last of a request's three answers
        this.#auto = news.body.autoColorNewFolders;
        for (const [key, { savedAt = Infinity }] of this.#choices) if (savedAt <= asked) this.#choices.delete(key);
    }
    this.#sync(this.views.keys());
  }

  #signOut() {
    const ids = [...this.views.keys()];
    this.views.clear();
    this.cards = [];
    this.#sync(ids);
  }

  /** Tells the server what it does not know to be seen. A failure is tried again at the next snapshot.
   * @param {(view: View) => boolean} isSeen @param {Iterable<string>} ids */
  #reportSeen(isSeen, ids) {
    const turns = [...ids].flatMap((id) => {
      const view = this.views.get(id);
      return view && isSeen(view) && !view.row.seen && !this.#reporting.has(view.row.turnKey) ? view.row.turnKey : [];
    });
    if (!turns.length || this.status !== "live") return;
    for (const turn of turns) this.#reporting.add(turn);
    request("seen.json", { turns }, { keepalive: true }).catch(() => {}).then(() => turns.forEach((turn) => this.#reporting.delete(turn)));
  }

  /** @param {Snapshot} snapshot */
  #apply({ now, full, sessions, removed = [], inks }) {
    this.status = "live";
    this.#skew = now - performance.now();
    if (full) this.#inks.clear();
    for (const [project, ink] of Object.entries(inks)) this.#inks.set(project, ink);
    const oldestFirst = sessions.toSorted((a, b) => a.createdAt - b.createdAt || a.order - b.order);
    const rows = new Map(oldestFirst.map((row) => [row.id, row]));
    const gone = full ? [...this.views.keys()].filter((id) => !rows.has(id)) : removed;
    for (const id of gone) {
      this.views.delete(id);
      viewer.forget(id);
    }
    this.#sync([...rows.keys(), ...gone], rows);
  }

  /** @param {Iterable<string>} changed @param {Map<string, Row>} [rows] new ones */
  #sync(changed, rows) {
    if (this.#open.signal.aborted) return;
    const ids = new Set(changed), now = Math.ceil(this.now);
    Object.assign(viewer, { visible: !document.hidden, reducedMotion: reducedMotion.matches });
    for (const id of ids) {
      const row = rows?.get(id) ?? this.views.get(id)?.row, view = row && viewer.sync(row, now);
      if (view) this.views.set(id, view);
      clearTimeout(this.#timers.get(id));
      if (view?.workingUntil) this.#timers.set(id, setTimeout(() => this.#sync([id]), view.workingUntil - now));
      else this.#timers.delete(id);
    }
    this.#reportSeen(({ seen }) => seen, ids);
    for (const listener of listeners) listener(ids, this);
  }

  async #probe() {
    if (this.#probing) return;
    this.#probing = true;
    await import("./probe.js").then(({ report }) => report(this, this.#painted, this.#open.signal)).catch(() => {}); // it ends by being refused
    this.#probing = false;
  }
}
