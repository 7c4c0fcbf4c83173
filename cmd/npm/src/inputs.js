// Gathers an avatar's gaze, level and progress from its attributes, the pointer and its audio.
/** @import {Host} from "../../internal/widget/script/types" */
import { INPUTS } from "../../internal/widget/script/options.js";
import { followAudio } from "./audio.js";
import { followPointer } from "./pointer.js";

export class LiveInputs {
  #host;
  #onChange;
  /** What the pointer and the audio say, which wins over the attributes. @type {Record<string, string | undefined>} */
  #sensed = {};
  /** What each is being followed from. @type {Record<string, {source: unknown, stop: AbortController} | undefined>} */
  #following = {};

  /** @param {Host} host @param {() => void} onChange */
  constructor(host, onChange) {
    this.#host = host;
    this.#onChange = onChange;
  }

  get #audio() { return Reflect.get(this.#host.element, "audio"); }

  /** Whether the frames depend on any input. */
  get any() { return Boolean(this.#audio) || INPUTS.some((name) => this.#host.element.getAttribute(name)); }

  /** The inputs as options, for Go to judge. */
  get query() {
    const { element, options } = this.#host, query = new URLSearchParams();
    for (const name of INPUTS) {
      const value = this.#sensed[name] ?? (name === "gaze" && options.followsPointer ? "" : element.getAttribute(name));
      if (value) query.set(name, value);
    }
    return `${query}`;
  }

  /** Starts or stops listening. @param {boolean} isLive */
  update(isLive) {
    const { element, options } = this.#host, audio = this.#audio;
    this.#follow("gaze", isLive && options.followsPointer && element, followPointer);
    const source = typeof audio === "string" ? /** @type {Document} */ (element.getRootNode()).getElementById?.(audio) ?? audio : audio;
    this.#follow("level", isLive && source, (source, onLevel, signal) => {
      if (!source.getAudioTracks && !source.canPlayType) throw new Error(`bad value "${audio}" (want a MediaStream, or a media element or its id)`);
      followAudio(source, onLevel, signal);
    });
  }

  /** @param {string} name @param {any} source @param {(source: any, set: (value: string) => void, signal: AbortSignal) => void} follow */
  #follow(name, source, follow) {
    if ((source || undefined) === this.#following[name]?.source) return;
    this.#following[name]?.stop.abort();
    this.#following[name] = this.#sensed[name] = undefined;
    if (!source) return;
    const stop = new AbortController();
    this.#following[name] = { source, stop };
    try {
      follow(source, (value) => {
        this.#sensed[name] = value;
        this.#onChange();
      }, stop.signal);
    } catch (error) {
      this.#host.report(`audio: ${/** @type {Error} */ (error).message}`);
    }
  }
}
