// The page's end of the worker.
/** @import {Methods} from "./worker.js" */
import { compileEngine } from "./compile.js";

/** @type {{createScriptURL(url: string): string} | undefined} */ let policy;

function startWorker() {
  const script = new URL("./worker.js", import.meta.url); // bundlers look for exactly this form, and copy the file
  const { href, origin } = new URL(`${script}`, location.href);
  // A worker must start from the page's origin, but may import from another.
  const url = origin === location.origin ? href : URL.createObjectURL(new Blob([`import ${JSON.stringify(href)}`], { type: "text/javascript" }));
  policy ??= Reflect.get(window, "trustedTypes")?.createPolicy("buddy-avatar", { createScriptURL: String });
  return new window.Worker(policy?.createScriptURL(url) ?? url, { type: "module", name: "buddy-avatar" });
}

export class Connection {
  /** @type {Connection | undefined} */ static #current;

  /** The first call starts the worker. */
  static get shared() { return this.#current ??= new Connection(); }

  /** Lets a connection that failed be made again. */
  static forget() { if (this.#current?.failure) this.#current = undefined; }

  isReady = false;
  /** @type {Error | undefined} */ failure;
  /** Called if the engine stops after it has started. @type {Set<() => void>} */
  onFailure = new Set();
  /** @type {Worker | undefined} */ #worker;
  #calls = 0;
  /** @type {Map<number, {resolve(result: any): void, reject(error: Error): void}>} */ #waiting = new Map();
  /** The engine's name for the character at each URL. @type {Map<string, Promise<string>>} */
  #characters = new Map();
  ready = this.#start();

  async #start() {
    try {
      const worker = this.#worker = startWorker();
      worker.onerror = (event) => {
        event.preventDefault();
        this.#fail(new Error(event.message ?? "cannot load its worker (does the Content Security Policy allow it in worker-src?)"));
      };
      worker.onmessage = ({ data: { id, result, error } }) => {
        if (error && error.cause !== 400) return this.#fail(new Error(error.message));
        if (error) this.#waiting.get(id)?.reject(new Error(error.message, error));
        else this.#waiting.get(id)?.resolve(result);
        this.#waiting.delete(id);
      };
      await this.ask("start", await compileEngine());
      this.isReady = true;
    } catch (error) {
      throw this.#fail(/** @type {Error} */ (error));
    }
  }

  /** @param {Error} error */
  #fail({ name, message }) {
    if (this.failure) return this.failure;
    // Trying again will not change a page's policy.
    const isForbidden = name === "CompileError" || name === "SecurityError" || message.includes("TrustedType");
    const failure = this.failure = new Error(`engine: ${message}`, { cause: isForbidden ? 400 : undefined });
    this.#worker?.terminate();
    for (const { reject } of this.#waiting.values()) reject(failure);
    for (const listener of [...this.onFailure]) listener();
    return failure;
  }

  /** @param {number} id 0 wants no answer @param {string} method @param {unknown[]} args */
  #post(id, method, args) {
    const canvases = /** @type {OffscreenCanvas[]} */ (args.filter((arg) => Object.prototype.toString.call(arg) === "[object OffscreenCanvas]")); // of any window
    this.#worker?.postMessage({ id, sent: performance.now(), method, args }, canvases);
  }

  /** @template {keyof Methods} M @param {M} method @param {Parameters<Methods[M]>} args */
  tell(method, ...args) { this.#post(0, method, args); }

  /** @template {keyof Methods} M @param {M} method @param {Parameters<Methods[M]>} args @returns {Promise<Awaited<ReturnType<Methods[M]>>>} */
  ask(method, ...args) {
    return new Promise((resolve, reject) => {
      if (this.failure) throw this.failure;
      this.#waiting.set(++this.#calls, { resolve, reject });
      this.#post(this.#calls, method, args);
    });
  }

  /** Loads a packed character once, and returns the engine's name for it. @param {string} url */
  character(url) {
    const load = async () => {
      const response = await fetch(url).catch(() => undefined);
      if (!response?.ok) throw new Error(`character: cannot load ${url}`);
      const packed = new Uint8Array(await response.arrayBuffer());
      await this.ready;
      return this.ask("addCharacter", packed);
    };
    const name = this.#characters.get(url) ?? load();
    this.#characters.set(url, name);
    name.catch(() => this.#characters.delete(url));
    return name;
  }
}
