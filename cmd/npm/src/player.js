// Plays frames from the engine: on a canvas that the worker paints, and for a small avatar at rest in its loop, as a strip.
/** @import {Play, Shades, Wish} from "../../internal/widget/script/types" */
/** @import {Order} from "./strips.js" */
/** @import {Track} from "./types" */
import { frameAt } from "../../internal/widget/script/clock.js";
import { LOOKS } from "../../internal/widget/script/options.js";
import { Player } from "../../internal/widget/script/player.js";
import { GREY, INKS, LABELS, STILL_SIDE, STILLS } from "./builtin.js";
import { RemoteCanvas } from "./canvas.js";
import { Connection } from "./connection.js";
import { LiveInputs } from "./inputs.js";
import { cancelStrip, fitsStrip, orderStrip, StripLayer } from "./strips.js";

/** @typedef {Play & {handle: number, still: boolean}} EnginePlay */

/** @extends {Player<EnginePlay>} */
export class EnginePlayer extends Player {
  /** @type {Play | undefined} */ showing;
  inks = INKS;
  radius = 1;
  /** The track that is open in the engine. @type {Order | undefined} */
  #open;
  /** The last query that the engine took, and its ink. @type {URLSearchParams | undefined} */
  #accepted;
  /** @type {Shades | undefined} */ #ink;
  // At most one of these three is in the box, but for the moment of changing over.
  /** @type {RemoteCanvas | undefined} */ #canvas;
  /** @type {StripLayer | undefined} */ #strip;
  /** @type {Element | undefined} */ #still = this.host.placeholder && this.box.appendChild(this.host.placeholder);
  #inputs = new LiveInputs(this.host, () => this.#canvas?.steer(this.#inputs.query));
  #settling = 0;

  get labels() { return LABELS[this.host.options.act]; }

  get ink() {
    return this.#ink ?? (["seed", "project", "character"].some((name) => this.host.element.hasAttribute(name)) ? GREY : defaultInk());
  }

  query() {
    const { element, options } = this.host, query = options.query([...LOOKS, "character"]), project = element.getAttribute("project");
    options.check("session", false, "none; only the widget of buddy serve follows sessions");
    // The ink is CSS's to paint, but a character gives up its own fill for any colour.
    if (query.has("character") && element.getAttribute("color")) query.set("color", "000");
    else if (project !== null) query.set("project", project);
    query.set(...options.subject);
    return `${query}`;
  }

  /** Gets an act ready while the old one plays on. It shows what it can, and throws unless that is all. @param {Wish} wish */
  async load(wish) {
    const connection = Connection.shared, query = new URLSearchParams(wish.query), subject = this.host.options.subject;
    if (this.page.printing) return this.showing ? undefined : this.standIn(wish); // no answer would come in time
    if (!connection.isReady && (!this.#still || this.#still !== this.host.placeholder)) this.#showStill(wish.act);
    try {
      await this.#play(connection, query, wish);
    } catch (error) {
      if (wish.stale) return;
      // After a bad look the avatar keeps the one it had, and still follows its state.
      const { message, cause } = /** @type {Error} */ (error), last = new URLSearchParams(this.#accepted);
      last.delete("state");
      last.delete("mood");
      last.set(...subject);
      if (connection.failure || !this.#accepted && cause !== 400) this.standIn(wish);
      else if (this.#accepted && !message.startsWith(`${subject[0]}:`)) await this.#play(connection, last, wish).catch(() => {});
      else if (!this.showing && subject[0] === "mood") this.clear();
      throw error;
    }
  }

  /** @param {Connection} connection @param {URLSearchParams} asked @param {Wish} wish @returns {Promise<void>} */
  async #play(connection, asked, wish) {
    const { act, name, still } = wish, query = new URLSearchParams(asked), character = query.get("character");
    const [known] = await Promise.all([character && connection.character(new URL(character, this.page.document.baseURI).href), connection.ready]);
    if (wish.stale) return;
    if (known) query.set("character", known);

    const old = this.#open, playing = old && this.play;
    const from = still ? 0 : playing ? (playing.act === act || playing.still ? 0 : playing.handle) : wish.enters && !this.#still ? -1 : 0;
    const track = await connection.ask("open", `${query}`, from);
    if (wish.stale || old !== this.#open) {
      connection.tell("close", track.handle);
      return this.#play(connection, asked, wish); // unless it is stale, a still has taken the old track's place
    }
    [this.#accepted, this.#ink, this.radius] = [asked, track.ink, track.radius];
    if (playing && playing.still === still && playing.act === act && old.track.key === track.key) { // only the ink or the name differs
      connection.tell("close", track.handle);
      playing.name = name;
      if (this.showing === playing) return this.host.changed(false);
    } else {
      const { handle, step, frames, entry, linger, once } = track;
      if (playing && from > 0) connection.tell("change", handle, from, frameAt(playing, this.time));
      this.start({ act, name, handle, still, step, frames: still ? 1 : frames, entry, linger, once }, track.phase ?? wish.phase);
      this.#strip?.freeze();
      this.#open = { connection, track, query: `${query}`, onStrip: () => this.draw() };
      connection.onFailure.add(this.#lose);
      this.host.changed(false); // which draws, and so takes the worker off the old track
      if (old) this.#close(old);
    }

    const { play } = this;
    await this.#canvas?.painted;
    if (play !== this.play || !this.#open) return;
    this.showing = play;
    this.host.changed(true);
  }

  /** @param {Order} order */
  #close(order) {
    cancelStrip(order);
    order.connection.tell("close", order.track.handle);
  }

  /** The engine has stopped, so the element is to load again. */
  #lose = () => {
    this.clear();
    this.host.reload();
  };

  /** Shows the round avatar's still, for want of the engine. @param {Wish} wish */
  standIn({ act, name }) {
    const isNew = this.showing?.name !== name || Boolean(this.#open);
    this.clear();
    this.#showStill(act);
    this.showing = { act, name, step: 1, frames: 1, entry: 0, linger: 0 };
    this.host.changed(isNew);
  }

  /** @param {string} act */
  #showStill(act) {
    /** @param {string} name @param {Record<string, string>} attributes */
    const create = (name, attributes) => {
      const element = document.createElementNS("http://www.w3.org/2000/svg", name);
      for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
      return element;
    };
    this.#still?.remove();
    this.#still = this.box.appendChild(create("svg", { viewBox: `0 0 ${STILL_SIDE} ${STILL_SIDE}` }));
    this.#still.append(...(STILLS[act] ?? STILLS.idle ?? []).map((path) => create("path", path)));
  }

  forget() { Connection.forget(); }

  /** What the server drew stays until the engine has something better. */
  clear() {
    clearTimeout(this.#settling);
    this.#inputs.update(false);
    this.#canvas?.remove();
    this.#strip?.remove();
    if (this.showing || this.#still !== this.host.placeholder) this.#removeStill();
    this.#open?.connection.onFailure.delete(this.#lose);
    if (this.#open) this.#close(this.#open);
    this.#canvas = this.#strip = this.#open = this.showing = undefined;
  }

  #removeStill() {
    this.#still?.remove();
    this.#still = undefined;
  }

  draw() {
    const { play, clock, runs } = this, open = this.#open;
    if (!play || !open) return;
    this.#inputs.update(runs && !play.still);

    const suitsStrip = this.host.options.wantsStrip && !play.still && !this.#inputs.any && fitsStrip(open.track) &&
      (!this.page.document.hidden || this.#strip);
    const strip = suitsStrip ? orderStrip(open, getComputedStyle(this.box).color) : void cancelStrip(open);
    const unsettled = play.entry + play.linger - this.elapsed;
    clearTimeout(this.#settling);
    if (suitsStrip && runs && unsettled > 0) this.#settling = window.setTimeout(() => this.draw(), Math.min(unsettled / clock.speed + 1, 1e6));
    if (strip && unsettled <= 0) {
      if (this.#strip?.strip !== strip) {
        this.#strip?.remove();
        this.#strip = new StripLayer(this.box, strip, open.track);
      }
      const frame = Math.min(frameAt(play, this.time), play.once ? play.frames - 1 : Infinity);
      this.#strip.show(frame, runs ? this.originAfter(play.linger) : undefined, clock.speed);
      this.#canvas?.remove();
      this.#canvas = undefined;
      this.#removeStill();
      return;
    }

    const canvas = this.#canvas ??= RemoteCanvas.add(this.box, open.connection, this.host.report);
    canvas.show({ play, clock, runs, away: this.page.view !== window }, this.#inputs.query);
    this.#strip?.freeze();
    // What was there goes once the canvas has reached the screen, which takes a frame.
    if (this.#strip || this.#still) canvas.painted.then(() => this.page.view.requestAnimationFrame(() => {
      if (canvas !== this.#canvas) return;
      this.#strip?.remove();
      this.#strip = undefined;
      this.#removeStill();
    }));
  }
}

/** The first of the inks, drawn exactly. */
const defaultInk = () => ({ light: INKS[0].exact, dark: INKS[0].exact });
