// What a server would work out for the widget, worked out in an exported folder.
/** @import {Index, Manifest} from "./manifest" */

/**
 * Returns a function from a manifest's URL to the nearest one that was exported.
 * @param {Index} index
 * @param {(path: string) => Promise<Manifest>} download
 * @returns {(url: string) => Promise<Manifest>}
 */
export const chooser = (index, download) => async (url) => {
  const query = new URL(url).searchParams, seed = query.get("seed");
  const size = Number(query.get("size")), cell = Math.round(size * Number(query.get("scale")));
  // As motion.Identify: four words of the hash pick the ink, shape, score and phase.
  const hash = seed === null ? undefined : sha256(new TextEncoder().encode(seed));

  let { sets } = index;
  /** @type {string | undefined} */ let warning;
  for (const [name, fallback] of index.defaults) {
    /** @param {string} [value] */
    const having = (value) => sets.filter(({ options }) => normalize(options[name] ?? fallback) === value);
    let wanted = query.has(name) ? normalize(query.get(name) || "true") : undefined;
    if (name === "shape") wanted ??= having("own").length ? "own" : hash && index.shapes[Number(hash.getBigUint64(8) % 18n)];
    if (wanted && !having(wanted).length && name !== "color") { // which is judged below
      warning ??= name === "shape" && !query.has(name) ? `seed: its shape, ${wanted}, was not exported (run buddy export with --shape all)`
        : `${name}: ${wanted} was not exported (run buddy export with --${name})`;
    }
    sets = [having(wanted), having(fallback)].find((some) => some.length) ?? sets;
  }

  const distance = (/** @type {Index["sets"][0]} */ set) =>
    100 * Math.abs(Math.log(set.size / size)) + Math.abs(Math.log(set.cell / cell));
  const [nearest] = sets.toSorted((a, b) => distance(a) - distance(b));
  const found = await download(nearest.manifest), { ink, inks } = found, hasFill = ink.exact !== inks[0].exact;
  if (hasFill && query.has("color")) warning ??= "color: the character was exported in its own colours (run buddy export with --inked)";
  const manifest = { ...found, warning };
  if (!hash) return manifest;
  return { ...manifest, ink: hasFill ? ink : inks[hash.getUint8(7) % 16], phase: hash.getUint16(24) / 0x10000 };
};

/** Gives a word, or a list of numbers, one spelling. @param {string} value */
const normalize = (value) => value.split(",").map((part) => part.trim() && Number.isFinite(+part) ? +part : part.trim().toLowerCase()).join();

/**
 * SHA-256 of FIPS 180-4. The browser's own is withheld from pages served over plain HTTP.
 * @param {Uint8Array} message
 */
function sha256(message) {
  /** @type {number[]} */
  const primes = [];
  for (let n = 2; primes.length < 64; n++) if (primes.every((p) => n % p)) primes.push(n);
  const fraction = (/** @type {number} */ x) => (x % 1) * 2 ** 32 | 0;
  const rotate = (/** @type {number} */ x, /** @type {number} */ n) => x >>> n | x << 32 - n;

  const padded = new Uint8Array(Math.ceil((message.length + 9) / 64) * 64), blocks = new DataView(padded.buffer);
  padded.set(message);
  padded[message.length] = 0x80;
  blocks.setUint32(padded.length - 4, message.length * 8);

  let state = primes.slice(0, 8).map((p) => fraction(Math.sqrt(p)));
  for (let at = 0; at < padded.length; at += 64) {
    const w = new Int32Array(64);
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
      const x = w[i - 15], y = w[i - 2];
      w[i] = i < 16 ? blocks.getInt32(at + 4 * i)
        : w[i - 16] + (rotate(x, 7) ^ rotate(x, 18) ^ x >>> 3) + w[i - 7] + (rotate(y, 17) ^ rotate(y, 19) ^ y >>> 10);
      const t = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + (e & f ^ ~e & g) + fraction(Math.cbrt(primes[i])) + w[i];
      const u = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + (a & b ^ a & c ^ b & c);
      [a, b, c, d, e, f, g, h] = [t + u | 0, a, b, c, d + t | 0, e, f, g];
    }
    state = [a, b, c, d, e, f, g, h].map((word, i) => word + state[i] | 0);
  }
  const digest = new DataView(new ArrayBuffer(32));
  state.forEach((word, i) => digest.setInt32(4 * i, word));
  return digest;
}
