// Calls the Go engine. Its side of each call is in ../engine/exports.go.
/** @import {Inputs, Track} from "./types" */

/** @type {Inputs} */
export const NO_INPUTS = [0, 0, 0, 0, 0, 0, 0];

/** Go's runtime needs a clock, random bytes and somewhere to write a panic. It finds no files.
 * @param {() => ArrayBuffer} memory */
function systemCalls(memory) {
  const BAD_FILE = 8;
  /** @param {number} value @param {...number} addresses */
  const store = (value, ...addresses) => (addresses.forEach((at) => new DataView(memory()).setUint32(at, value, true)), 0);
  /** @type {Record<string, (...args: any[]) => number>} */
  const calls = {
    args_sizes_get: (count, size) => store(0, count, size),
    environ_sizes_get: (count, size) => store(0, count, size),
    args_get: () => 0,
    environ_get: () => 0,
    sched_yield: () => 0,
    poll_oneoff: (_in, _out, _count, events) => store(0, events),
    clock_time_get: (_id, _precision, at) => (new DataView(memory()).setBigUint64(at, BigInt(Math.ceil(performance.now() * 1e6)), true), 0),
    random_get: (at, length) => (crypto.getRandomValues(new Uint8Array(memory(), at, length)), 0),
    fd_write(_file, vector, _count, done) {
      const [at, length] = new Uint32Array(memory(), vector, 2);
      console.error(decoder.decode(new Uint8Array(memory(), at, length)));
      return store(length, done);
    },
    proc_exit() { throw new WebAssembly.RuntimeError("it has stopped"); },
  };
  return new Proxy(calls, { get: (_, name) => calls[String(name)] ?? (() => BAD_FILE) });
}

const encoder = new TextEncoder(), decoder = new TextDecoder();

/** @param {string} query */
const encodeQuery = (query) => Uint8Array.from([...new URLSearchParams(query)].flat().flatMap((word) => [...encoder.encode(word), 0xff]));

export class Engine {
  /** @type {any} */ #go;
  /** A call that traps leaves Go's runtime halfway, and so of no more use. */
  isBroken = false;

  /** @param {WebAssembly.Module} module */
  static async start(module) {
    const engine = new Engine();
    return engine.#run(await WebAssembly.instantiate(module, engine.#imports));
  }

  /** Browsers refuse this on the main thread. @param {WebAssembly.Module} module */
  static startNow(module) {
    const engine = new Engine();
    return engine.#run(new WebAssembly.Instance(module, engine.#imports));
  }

  #imports = { wasi_snapshot_preview1: systemCalls(() => this.#go.memory.buffer) };

  /** @param {WebAssembly.Instance} instance */
  #run({ exports }) {
    this.#go = exports;
    this.#go._initialize();
    return this;
  }

  /** Calls a function that takes bytes or a query, and answers text. Its error is the user's: the cause is 400, as from a server.
   * @param {string} name @param {string | Uint8Array} input @param {...number} numbers */
  #call(name, input, ...numbers) {
    const go = this.#go, bytes = typeof input === "string" ? encodeQuery(input) : input;
    const at = go.reserve(bytes.length) >>> 0; // first, since the memory may grow
    new Uint8Array(go.memory.buffer, at, bytes.length).set(bytes);
    this.isBroken = true;
    const length = go[name](...numbers), from = go.answer() >>> 0;
    this.isBroken = false;
    const text = decoder.decode(new Uint8Array(go.memory.buffer, from, Math.abs(length)));
    if (length < 0) throw new Error(text, { cause: 400 });
    return text;
  }

  /** Returns the name that the option `character` then takes for it. @param {Uint8Array} packed */
  addCharacter(packed) { return this.#call("addCharacter", packed); }

  /** A character is kept only for the call, since a server may draw any number. @param {URLSearchParams} query @param {Uint8Array} [packed] */
  renderSVG(query, packed) {
    if (packed) query.set("character", this.addCharacter(packed));
    try {
      return this.#call("renderSVG", `${query}`);
    } finally {
      if (packed && !this.isBroken) this.#go.removeLastCharacter();
    }
  }

  /** Gets an act ready to draw. @param {string} query
   * @param {number} from the track that it will follow, 0 for none, or -1 for an entrance @returns {Track} */
  open(query, from) { return JSON.parse(this.#call("open", query, from)); }

  /** Starts a track with the change from a frame of another, as it was drawn with some inputs.
   * @param {number} handle @param {number} from @param {number} frame @param {Inputs} inputs */
  change(handle, from, frame, inputs = NO_INPUTS) {
    this.#go.setInputs(...inputs);
    this.#go.change(handle, from, frame);
  }

  /** @param {number} handle */
  close(handle) { this.#go.close(handle); }

  /** @param {string} query @returns {Inputs} */
  parseInputs(query) { return JSON.parse(this.#call("parseInputs", query)); }

  /** Returns a scene, which the next call overwrites. @param {number} handle @param {number} frame -1 for the still pose
   * @param {Inputs} inputs */
  draw(handle, frame, inputs = NO_INPUTS) {
    const go = this.#go;
    go.setInputs(...inputs);
    const length = go.draw(handle, frame), at = go.scene() >>> 0;
    return new Int32Array(go.memory.buffer, at, length);
  }
}
