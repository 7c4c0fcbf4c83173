// Runs in every frame before the page's own scripts, so that what they draw depends
// on how far we move their clock, and not on how fast the machine is.
/* exported stopClock, seedRandom */

/** Replaces the page's clock and timers with ones that move only when told. */
function stopClock() {
  const FRAME = 16, SHORTEST = 4; // milliseconds; browsers too hold nested timers to 4
  /** @typedef {{at: number, run: () => void, every?: number}} Timer */
  /** @type {Map<number, Timer>} */ const timers = new Map();
  const start = Date.now();
  let now = 0, reads = 0, lastID = 0;

  // A script that waits for the clock in a loop must get out of it.
  const read = () => (++reads > 100_000 ? (now += 0.001) : now);
  const add = (/** @type {Timer} */ timer) => (timers.set(++lastID, timer), lastID);
  const clear = (/** @type {unknown} */ id) => void timers.delete(Number(id));
  /** @type {(repeats: boolean) => (handler: Function | string, delay?: number, ...args: unknown[]) => number} */
  const timeout = (repeats) => (handler, delay, ...args) => {
    const after = Math.max(Number(delay) || 0, SHORTEST);
    const run = () => (typeof handler === "function" ? handler.apply(window, args) : (0, eval)(handler));
    return add({ at: now + after, run, every: repeats ? after : undefined });
  };
  const date = () => Math.floor(start + read());
  Date.now = date;
  performance.now = read;
  Object.assign(window, {
    setTimeout: timeout(false), setInterval: timeout(true),
    requestAnimationFrame: (/** @type {FrameRequestCallback} */ draw) => add({ at: (Math.floor(now / FRAME) + 1) * FRAME, run: () => draw(now) }),
    clearTimeout: clear, clearInterval: clear, cancelAnimationFrame: clear,
    Date: new Proxy(Date, { construct: (real, args, subclass) => Reflect.construct(real, args.length ? args : [date()], subclass) }),
  });

  const earliest = () => {
    /** @type {[number, Timer] | undefined} */ let first;
    for (const entry of timers) if (!first || entry[1].at < first[1].at) first = entry;
    return first;
  };
  return {
    /** Milliseconds until a timer is due. */
    get rest() { return (earliest()?.[1].at ?? Infinity) - now; },

    /** Runs the timers of the next milliseconds. Nothing from the network comes between them.
     * @param {number} milliseconds */
    async advance(milliseconds) {
      const end = now + milliseconds;
      for (let due; (due = earliest()) && due[1].at <= end;) {
        const [id, timer] = due;
        [now, reads] = [Math.max(now, timer.at), 0];
        if (timer.every) timer.at += timer.every;
        else timers.delete(id);
        try { timer.run(); } catch (error) { reportError(error); }
        for (let i = 0; i < 16; i++) await undefined; // lets the promises that it resolved go on
      }
      [now, reads] = [Math.max(now, end), 0];
    },
  };
}

/** Gives Math.random the same numbers on every visit, from Marsaglia's xorshift. */
function seedRandom() {
  let x = 0x9e3779b9;
  Math.random = () => {
    x ^= x << 13;
    x ^= x >>> 17;
    x ^= x << 5;
    return (x >>> 0) / 2 ** 32;
  };
}
