// Fetches manifests and sprites, once for all the avatars that want them.
/** @import {Manifest, Sprite, Still} from "../manifest" */
/** @import {Loaded} from "./types" */

const MANIFEST = new URL("v1/sprites.json", import.meta.url);
const PATIENCE = 60_000;

/** Recent downloads, oldest first. @type {Map<string, Promise<any>>} */
const downloads = new Map();

/** @template T @param {string} path @param {(url: string) => Promise<T>} get @returns {Promise<T>} */
function download(path, get) {
  const result = downloads.get(path) ?? get(new URL(path, MANIFEST).href);
  downloads.delete(path);
  downloads.set(path, result);
  if (downloads.size > 200) downloads.delete(downloads.keys().next().value ?? "");
  result.catch(() => downloads.delete(path));
  return result;
}

/** The cause of an error is its status. There is no use in trying again after 400.
 * @param {string} url @param {number} [status] */
export const failed = (url, status) => new Error(`cannot load ${url}`, { cause: status });

/** @param {string} url */
async function getJSON(url) {
  // A stale manifest would name the sprites of a version that is gone.
  const response = await fetch(url, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE) });
  if (response.status === 400) throw new Error((await response.text()).trim(), { cause: 400 });
  if (!response.ok) throw failed(url);
  return response.json();
}

/** Unlike DOMParser, this parses SVG under Trusted Types. @param {string} url @returns {Promise<Element[]>} */
const getFrames = (url) => new Promise((resolve, reject) => {
  const request = new XMLHttpRequest();
  request.open("GET", url);
  request.timeout = PATIENCE;
  request.onloadend = () => {
    const root = request.responseXML?.documentElement;
    if (root?.localName === "svg") resolve([...root.children]);
    else reject(failed(url, request.status));
  };
  request.send();
});

/** Returns an image that is ready to show. @param {string} url */
async function decodeImage(url) {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", alt: "", src: url });
  // Short of memory, a browser may put off decoding an image that it has.
  await image.decode().catch(() => image.naturalWidth || Promise.reject(failed(url)));
  return image;
}

/** An exported folder answers every query alike. @type {((url: string) => Promise<Manifest>) | undefined} */
let exported;

/** @param {string} url @returns {Promise<Manifest>} */
async function getManifest(url) {
  if (exported) return exported(url);
  const answer = await getJSON(url);
  if (!answer.sets) return answer;
  /** @type {typeof import("../nearest.js")} */
  const { chooser } = await import(new URL("nearest.js", MANIFEST).href);
  /** @type {Record<string, Promise<Manifest>>} */ const manifests = {};
  exported ??= chooser(answer, (path) => manifests[path] ??= getJSON(new URL(path, MANIFEST).href));
  return exported(url);
}

/** @param {string} query */
export const loadManifest = (query) => download(`sprites.json?${query}`, getManifest);

/** A server may come back, or a folder be exported again, as another version with other URLs. @param {string} query */
export function forgetManifest(query) {
  downloads.delete(`sprites.json?${query}`);
  exported = undefined;
}

/** @param {Sprite} sprite @param {boolean} asStrip @returns {Promise<Loaded>} */
export async function loadSprite({ frames, svg, ink, ribbons }, asStrip) {
  if (!asStrip || !ink) return { id: svg, frames, svgs: await download(svg, getFrames) };
  return { id: ink, frames, strips: await Promise.all([ink, ribbons].map((path) => path ? download(path, decodeImage) : undefined)) };
}

/** @param {Still} still @returns {Promise<Loaded>} */
export const loadStill = async ({ svg, frame }) => ({ id: svg + frame, frames: 1, svgs: [(await download(svg, getFrames))[frame]] });
