/** @import {ChildProcessWithoutNullStreams} from "node:child_process" */
/** @import {RequestOptions} from "node:http" */
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";

// Pauses before a restart, in ms. A run that outlasts the longest was a good one.
const SHORTEST_PAUSE = 250, LONGEST_PAUSE = 30_000;
/** How long a child that was asked to stop may take, in ms. */
const GRACE = 1500;
/** Bytes of events that a child may leave unread: some 50,000 events. */
const MAX_BACKLOG = 8 << 20;

/** A Child keeps one buddy serve running. It emits "ready" for each new one, which knows nothing yet. */
export class Child extends EventEmitter {
  #command;
  #warn;
  /** @type {ChildProcessWithoutNullStreams | undefined} */ #process;
  /** @type {{url: URL, token: string} | undefined} */ #server;
  /** @type {NodeJS.Timeout | undefined} */ #restart;
  #pause = SHORTEST_PAUSE;

  /** @param {string} binary @param {string[]} flags @param {(problem: unknown) => void} warn */
  constructor(binary, flags, warn) {
    super();
    this.#command = { binary, args: ["serve", "--hosted", "--stdin", "--addr=127.0.0.1:0", ...flags] };
    this.#warn = warn;
  }

  get ready() { return this.#server !== undefined; }

  start() {
    const { binary, args } = this.#command, token = randomBytes(24).toString("hex"), began = performance.now();
    let cause = "";
    /** @param {string} why */
    const retry = (why) => {
      if (performance.now() - began > LONGEST_PAUSE) this.#pause = SHORTEST_PAUSE;
      this.#restart = setTimeout(() => {
        if (this.#pause === SHORTEST_PAUSE) this.#warn(`${binary} is not running (${why}); DSH shows its own dots until it is`);
        this.#pause = Math.min(2 * this.#pause, LONGEST_PAUSE);
        this.start();
      }, this.#pause).unref();
    };
    try {
      this.#process = spawn(binary, args, { env: { ...process.env, BUDDY_TOKEN: token }, windowsHide: true });
    } catch (error) { // most failures come as an event instead
      return retry(String(error));
    }
    const child = this.#process;
    child.on("error", (error) => { cause = error.message; });
    child.on("close", (status, signal) => {
      if (child !== this.#process) return;
      this.#process = this.#server = undefined;
      retry(cause || `ended with ${signal ?? `status ${status}`}`);
    });
    if (!child.pid) return;
    child.stdin.on("error", () => {}); // the close event follows
    createInterface(child.stderr).on("line", (line) => {
      if (!line.startsWith("time=")) cause ||= line;
      else if (!line.includes(" level=INFO ")) this.#warn(line);
    });
    createInterface(child.stdout).once("line", (line) => {
      if (child !== this.#process) return;
      if (!line.startsWith("http://127.0.0.1:") || !URL.canParse(line)) {
        cause = "it is not buddy";
        child.kill("SIGKILL");
        return;
      }
      this.#server = { url: new URL(line), token };
      this.emit("ready");
    });
  }

  /** Closes the child's input, as DSH's death would, and waits for it to end. */
  async stop() {
    const child = this.#process;
    this.#process = this.#server = undefined;
    clearTimeout(this.#restart);
    if (!child?.pid) return;
    child.stdin.end();
    await once(child, "close", { signal: AbortSignal.timeout(GRACE) }).catch(() => child.kill("SIGKILL"));
  }

  /** Queues an event, and never waits. A child that has stopped reading is replaced. @param {object} event */
  send(event) {
    const child = this.#process;
    if (!child || !this.#server) return;
    child.stdin.write(`${JSON.stringify(event)}\n`);
    if (child.stdin.writableLength <= MAX_BACKLOG) return;
    this.#server = undefined;
    child.kill("SIGKILL");
  }

  /** Begins a request that carries the token. @param {RequestOptions} options */
  request(options) {
    if (!this.#server) throw new Error("buddy is not running");
    const { url, token } = this.#server;
    // A connection of its own, so that none is closed just as it is reused.
    return request(url, { ...options, agent: false, headers: { ...options.headers, authorization: `Bearer ${token}` } });
  }

  /** Returns the answer to a GET or, with a body, a POST. Unlike fetch, it waits as long as that takes.
   * @param {string} path @param {{body?: object, signal?: AbortSignal}} options */
  async ask(path, { body, signal }) {
    const outgoing = this.request({ method: body ? "POST" : "GET", path, signal });
    outgoing.on("error", () => {}); // once answered, a failure shows in the body
    const [response] = await once(outgoing.end(JSON.stringify(body)), "response");
    const answer = /** @type {{ok: boolean, error?: string}} */ (await json(response));
    if (!answer.ok) throw new Error(answer.error);
    return answer;
  }
}
