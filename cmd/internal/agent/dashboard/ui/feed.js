// News from the server, fetched by one tab for all.
//
// A browser allows six connections to an origin, and a stream keeps one. So only
// the tab that holds a lock asks, and it broadcasts what it hears. A tab that
// needs the whole picture steals the lock, since every stream begins with that.
// Outside a secure context there are no locks, and each tab polls for itself.
/** @import {News} from "./types" */
import { BASE, fetchWithKey } from "./access.js";

const FEED = `buddy feed ${BASE}`, TABS = `buddy tabs ${BASE}`;
/** Another program's page may keep a stream in every tab. With more tabs than this, ours could be the sixth. */
const MAX_GUESTS = 2;
const POLL_GAP = 500;
/** How long the server may be silent, in milliseconds: three of a stream's pings. */
const TIMEOUT = 15_000;
/** How many polls pass between tries at a stream, which a proxy may never allow, and between readings of the topics. */
const POLLS_A_TRY = 60, POLLS_A_TOPIC = 4;
/** The stream's named events, which change rarely. A poll reads NAME.json. */
const TOPICS = /** @type {const} */ (["colors", "settings", "probe"]);

/**
 * Returns the answer to a GET or, with a body, a POST. An error's cause is the HTTP status, if there was one.
 * @param {string} path @param {object} [body] @param {{keepalive?: boolean}} [options] @returns {Promise<any>}
 */
export async function request(path, body, options) {
  const post = body && { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetchWithKey(path, { ...options, ...post, signal: AbortSignal.timeout(TIMEOUT) });
  const answer = await response.json().catch(() => undefined);
  if (!answer?.ok) throw new Error(answer?.error ?? `HTTP ${response.status}`, { cause: response.status });
  return answer;
}

/** Yields the name and data of each event of buddy's stream. EventSource could not send the key.
 * @param {AbortSignal} signal @returns {AsyncGenerator<[string, string]>} */
async function* events(signal) {
  const response = await fetchWithKey("stream", { signal, headers: { Accept: "text/event-stream" } });
  if (!response.ok || !response.body) return;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let name = "message", partial = "", chunk; !(chunk = await reader.read()).done;) {
    const lines = chunk.value.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("event: ")) name = line.slice("event: ".length);
      else if (line.startsWith("data: ")) yield [name, line.slice("data: ".length)];
      else name = "message";
    }
  }
}

/** Resolves when the signal aborts, or after a time. @param {AbortSignal} signal @param {number} [ms] @returns {Promise<void>} */
const until = (signal, ms) => new Promise((resolve) => {
  const end = () => {
    clearTimeout(timer);
    signal.removeEventListener("abort", end);
    resolve();
  };
  const timer = ms === undefined ? undefined : setTimeout(end, ms);
  signal.addEventListener("abort", end);
  if (signal.aborted) end();
});

export class Feed {
  #receive;
  #guest;
  #open = new AbortController();
  #run = new AbortController();
  /** @type {LockManager | undefined} */ #locks = navigator.locks;
  #channel = this.#locks && new BroadcastChannel(FEED);

  /** @param {(news: News) => void} receive
   * @param {boolean} guest the page is another program's, so nothing is fetched while it is hidden */
  constructor(receive, guest) {
    this.#receive = receive;
    this.#guest = guest;
    const { signal } = this.#open;
    this.#channel?.addEventListener("message", (/** @type {MessageEvent<News>} */ { data }) => {
      receive(data);
      // A hidden tab's timers can be a minute late, which is too slow for retrying.
      if (data.kind === "failure" && data.body.hidden && !document.hidden) this.refresh();
    });
    document.addEventListener("visibilitychange", () => this.#start(!document.hidden), { signal });
    if (!this.#locks) this.refresh();
    // Holding this makes the tab count. A page that is denied storage is denied locks too.
    this.#locks?.request(TABS, { mode: "shared" }, () => { this.refresh(); return until(signal); }).catch(() => {
      this.#locks = undefined;
      this.refresh();
    });
  }

  /** Asks for everything anew. */
  refresh() { this.#start(true); }

  close() {
    this.#open.abort();
    this.#run.abort();
    this.#channel?.close();
  }

  /** @param {boolean} steal */
  #start(steal) {
    if (this.#open.signal.aborted) return;
    this.#run.abort();
    const { signal } = this.#run = new AbortController();
    // Even a hidden guest steals for a moment, so that the leader counts the tabs again.
    const lead = () => this.#guest && document.hidden ? undefined : this.#lead(signal);
    if (!this.#locks) lead();
    else this.#locks.request(FEED, steal ? { steal } : { signal }, lead).catch((error) => {
      if (error.name !== "AbortError") throw error;
      if (!signal.aborted) this.#start(false); // stolen: join the queue
    });
  }

  /** Streams if it may. A poll stands in otherwise, and finds out why a stream has failed. @param {AbortSignal} signal */
  async #lead(signal) {
    for (let polls = 0; !signal.aborted;) {
      if (polls % POLLS_A_TRY === 0 && await this.#mayStream() && !signal.aborted && await this.#stream(signal)) polls = -1;
      if (signal.aborted) return;
      const began = performance.now(), answered = await this.#poll(signal, polls % POLLS_A_TOPIC === 0);
      polls = answered ? polls + 1 : 0;
      await until(signal, Math.max(answered ? POLL_GAP : 2 * POLL_GAP, Math.min(4 * (performance.now() - began), 5000)));
    }
  }

  async #mayStream() {
    const locks = await this.#locks?.query();
    return locks && (!this.#guest || (locks.held ?? []).filter(({ name }) => name === TABS).length <= MAX_GUESTS);
  }

  /** Resolves when the stream is over, with whether it ever spoke. @param {AbortSignal} signal @returns {Promise<boolean>} */
  async #stream(signal) {
    const asked = Date.now(), frozen = new AbortController(), ended = AbortSignal.any([signal, frozen.signal]);
    // A frozen server, or a lost network, leaves the connection open.
    const giveUp = () => {
      frozen.abort();
      this.#broadcast({ asked, kind: "failure", body: { status: "away", hidden: document.hidden } });
    };
    let spoke = false, silence = setTimeout(giveUp, TIMEOUT);
    try {
      for await (const [name, data] of events(ended)) {
        if (ended.aborted) break;
        spoke = true;
        clearTimeout(silence);
        silence = setTimeout(giveUp, TIMEOUT);
        const kind = /** @type {const} */ (["message", "cards", ...TOPICS]).find((known) => known === name);
        if (kind) this.#broadcast({ asked, kind, body: JSON.parse(data) });
      }
    } catch (error) {
      if (!ended.aborted && !(error instanceof TypeError)) reportError(error); // a lost connection is for the next poll to explain
    }
    clearTimeout(silence);
    frozen.abort();
    return spoke;
  }

  /** Reports whether the server answered. @param {AbortSignal} signal @param {boolean} withTopics */
  async #poll(signal, withTopics) {
    const asked = Date.now();
    /** @param {News["kind"]} kind @param {any} body */
    const broadcast = (kind, body) => signal.aborted || this.#broadcast({ asked, kind, body });
    const fail = (/** @type {Error} */ { cause }) =>
      void broadcast("failure", { status: cause === 401 || cause === 403 ? "refused" : "away", hidden: document.hidden });
    const snapshot = await request("state.json").catch(fail);
    if (!snapshot) return false;
    broadcast("message", snapshot);
    for (const kind of /** @type {const} */ (["cards", ...withTopics ? TOPICS : []])) {
      await request(`${kind}.json`).then((body) => broadcast(kind, body), () => {});
    }
    return true;
  }

  /** @param {News} news */
  #broadcast(news) {
    this.#receive(news);
    this.#channel?.postMessage(news);
  }
}
