// Plays frames that a server draws, or that were exported: loops, changes and dissolves.
/** @import {Manifest} from "../manifest" */
/** @import {Loaded, Play, Wish} from "./types" */
import { frameAt, restsAt, timeInto } from "./clock.js";
import { failed, forgetManifest, loadManifest, loadSprite, loadStill } from "./download.js";
import { div, Layer } from "./layer.js";
import { INPUTS, LOOKS } from "./options.js";
import { Player } from "./player.js";

/** @typedef {Play & {loop: Loaded, clip?: Loaded}} SpritePlay */

const SESSIONS = new URL("ui/session.js", import.meta.url).href;
/** A still that stands in for an act does not end it. */
const STAND_IN = { once: false };

/** @extends {Player<SpritePlay>} */
export class SpritePlayer extends Player {
  /** @type {Layer | undefined} */ #layer;
  /** @type {Manifest | undefined} */ #manifest;
  /** @type {[string, string] | undefined} */ #mood;
  #follows = false;
  /** @type {string | null} */ #character = null;

  get showing() { return this.#layer && this.play; }
  get radius() { return this.#manifest?.radius ?? 1; }
  get inks() { return this.#manifest?.inks; }
  get labels() { return this.#manifest?.acts[this.host.options.act]?.labels; }

  /** A project's ink is picked here, as in package ink, so that it needs no request. */
  get ink() {
    const project = this.host.element.getAttribute("project");
    if (project === null) return this.#manifest?.ink;
    let hash = 2166136261; // FNV-1a
    for (const unit of (project ? `ws:${project}` : "ungrouped:").split("")) hash = Math.imul(hash ^ unit.charCodeAt(0), 16777619);
    return this.inks?.[hash & 7];
  }

  /** Returns the query for a manifest, or nothing while there is no telling what to show. */
  query() {
    const { element, options, report } = this.host;
    // Another module sets the state and ink from the session's.
    const session = element.hasAttribute("session");
    if (session || this.#follows) import(SESSIONS).then(({ follow }) => follow(element), () => report(failed(SESSIONS).message));
    this.#follows = session;
    if (session && !options.has("state")) return "";

    const query = options.query([...LOOKS, ...INPUTS, "character"]);
    if (options.followsPointer) query.delete("gaze");
    options.check("gaze", !options.followsPointer, "x,y; only the npm package follows the pointer");
    // An ink replaces a character's colours, in frames that all inks share.
    const character = query.get("character");
    if (character && (element.getAttribute("color") || element.hasAttribute("project"))) query.set("color", "blue");
    // The last mood stays in the query, for the change out of it, unless it may be another character's own.
    if (options.act.startsWith("mood-")) this.#mood = options.subject;
    else if (character !== this.#character || !this.#manifest?.acts[`mood-${this.#mood?.[1]}`]) this.#mood = undefined;
    this.#character = character;
    if (this.#mood) query.set(...this.#mood);
    return `${query}`;
  }

  /** Fetches an act while the old one plays on. It shows what it can, and throws unless that is all. @param {Wish} wish */
  async load(wish) {
    const { query, act, still } = wish, { options } = this.host, { renderer, cell, subject } = options;
    const from = this.showing?.act ?? (wish.enters ? "none" : "");
    /** @type {Error | undefined} */ let failure;
    /** @param {Error} error */
    const fail = (error) => { failure ??= error; return undefined; };
    const manifest = await loadManifest(query).catch(fail) ?? this.#manifest;
    const sprites = manifest?.acts[act];
    if (!sprites) throw failure ?? new Error(`${subject[0]}: ${subject[1]} was not exported`, { cause: 400 });
    if (wish.stale) return;

    const asStrip = manifest.cell === cell && options.wantsStrip, change = still ? undefined : sprites.from[from];
    // The stills are all there is to show if the server goes away.
    const pose = loadStill(sprites.still).catch(fail);
    const [loop, clip] = await Promise.all([
      still || sprites.loop.frames < 2 && renderer !== "strip" ? pose : loadSprite(sprites.loop, asStrip).catch(fail),
      change && loadSprite(change, asStrip).catch(fail),
    ]);
    const shown = loop ?? (this.showing?.act === act && !still ? this.play?.loop : await pose);
    if (shown && !wish.stale) {
      // After a still has stood in, the change would bring the old status back.
      const changes = loop && clip && change && (!wish.late || options.paused);
      const settled = changes && this.time >= (this.play?.entry ?? 0);
      this.#begin(wish, manifest, shown, still ? 0 : settled ? change.dissolve : manifest.dissolve,
        changes ? { clip, entry: clip.frames * 1000 / manifest.fps, linger: change.linger ?? 0 } : loop ? {} : STAND_IN);
    }
    if (failure) throw failure;
  }

  /** Shows the still of an act that is slow to come, or else nothing. @param {Wish} wish */
  standIn(wish) {
    const manifest = this.#manifest, still = manifest?.acts[wish.act]?.still, old = this.play;
    this.clear();
    if (!still) return;
    loadStill(still).then((pose) => {
      if (!wish.stale && this.play === old) this.#begin(wish, manifest, pose, 0, STAND_IN);
    }, () => {}); // the load says why
  }

  /** Forgets what may have made a load fail. @param {Wish} wish */
  forget({ query }) { forgetManifest(query); }

  /** @param {Wish} wish @param {Manifest} manifest @param {Loaded} loop @param {number} dissolve @param {Partial<SpritePlay>} [change] */
  #begin({ act, name, phase }, manifest, loop, dissolve, change) {
    const old = this.play, layer = this.#layer, { fps, once, warning } = manifest;
    const isNew = !layer || old?.act !== act || old.loop.id !== loop.id;
    if (warning && warning !== this.#manifest?.warning) this.host.report(warning);
    this.#manifest = manifest;
    if (isNew) this.start({ act, name, step: 1000 / fps, frames: loop.frames, entry: 0, linger: 0, once, loop, ...change }, manifest.phase ?? phase);
    else old.name = name;
    if (!layer) this.box.append(div(""));
    else if (dissolve && old?.act !== act && this.clock.held === undefined) this.#dissolve(layer, dissolve / this.clock.speed);
    this.host.changed(isNew);
  }

  /** What is showing, a dissolve included, fades out as one. Adding the two pictures keeps solid what is solid in both.
   * @param {Layer} layer @param {number} duration */
  #dissolve(layer, duration) {
    layer.freeze();
    const past = div("fading", ...this.box.children), next = div("fading");
    this.box.append(past, next);
    this.#layer = undefined;
    next.animate({ opacity: [0, 1] }, duration);
    past.animate({ opacity: [1, 0] }, { duration, fill: "forwards" }).onfinish = () => {
      layer.remove();
      past.remove();
      next.className = "";
    };
  }

  clear() {
    this.#layer?.remove();
    this.#layer = undefined;
    this.box.replaceChildren();
  }

  /** Shows the frame for the clock's time, and stays awake if the compositor cannot go on alone. */
  draw() {
    const { play, elapsed, runs } = this, parent = this.box.lastElementChild;
    if (!play || !parent) return;
    const time = timeInto(play, elapsed); // one reading of the clock, or a change could end unnoticed between two
    const sprite = play.clip && time < play.entry - 1e-6 ? play.clip : play.loop;
    if (this.#layer?.sprite !== sprite) {
      this.#layer?.remove();
      this.#layer = new Layer(parent, sprite, play.step, sprite === play.loop && !play.once);
    }
    const changing = elapsed < play.entry + play.linger, lingers = changing && sprite === play.loop;
    const frame = play.once ? Math.min(frameAt(play, time), sprite.frames - 1) : frameAt(play, time);
    this.#layer.show(frame, runs && !lingers ? this.originAfter(changing ? 0 : play.linger) : undefined, this.clock.speed);
    if (runs && (changing || sprite.svgs && time < restsAt(play))) this.page.wake(this, play.step);
  }
}
