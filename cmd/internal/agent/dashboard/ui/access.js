// How a page proves itself to the server: by a key in a header, which no other port is sent.

export const BASE = new URL("../", import.meta.url).href;
const SERVER = new URL(BASE).origin, STORED = `buddy key ${BASE}`;
/** How long a page on another origin waits for its key, in milliseconds. */
const FRAME_TIMEOUT = 3000;

/** Reads the dashboard's key, having replaced it if one is given. @param {string} [key] */
function stored(key) {
  try {
    if (key) localStorage.setItem(STORED, key);
    return localStorage.getItem(STORED) ?? "";
  } catch { // storage is denied
    return "";
  }
}

/** The key from the link that opened the dashboard. Any site can make such a link, so it replaces a stored key only once it has worked. */
let offered = location.origin + location.pathname === BASE && location.hash.match(/^#key=(\w+)$/)?.[1] || "";
if (offered) {
  history.replaceState(null, "", location.pathname + location.search);
  if (!stored()) stored(offered);
}

/** The key of a page on another origin. */
let lent = "";
/** @type {Promise<unknown> | undefined} */ let lending;

/** The frame stays, to pass on the key of a later sign-in. */
const borrowKey = () => lending ??= new Promise((resolve) => {
  const src = `${BASE}key?${new URLSearchParams({ origin: location.origin })}`;
  const frame = Object.assign(document.createElement("iframe"), { src, referrerPolicy: "origin" });
  frame.style.display = "none";
  addEventListener("message", ({ source, origin, data }) => {
    if (source === frame.contentWindow && origin === SERVER) resolve(lent = data.buddyKey);
  });
  document.documentElement.append(frame);
  setTimeout(resolve, FRAME_TIMEOUT);
});

/**
 * Fetches one of the routes that need the token.
 * @param {string} path @param {RequestInit & {headers?: Record<string, string>}} options @returns {Promise<Response>}
 */
export async function fetchWithKey(path, options) {
  const key = offered || lent || stored(), headers = { ...options.headers, ...key && { "Buddy-Key": key } };
  // A proxy in front of buddy may have a cookie of its own.
  const response = await fetch(BASE + path, { ...options, headers, credentials: "include", cache: "no-store" });
  if (response.ok && key === offered && stored(key) === key) offered = "";
  if (response.status !== 401) return response;
  if (key === offered) offered = "";
  if (location.origin !== SERVER) await borrowKey();
  return key === (offered || lent || stored()) ? response : fetchWithKey(path, options);
}
