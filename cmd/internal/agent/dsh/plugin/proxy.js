// Pages reach buddy through DSH's own port, and never learn the token.
/** @import {IncomingMessage, ServerResponse} from "node:http" */
/** @import {Child} from "./child.js" */
/** @import {Gate} from "./gate.js" */
import { pipeline } from "node:stream";

export const PREFIX = "/buddy";

/** All that a page needs. */
const ROUTES = [
  /^GET \/(widget|(ui|dsh)\/\w+)\.js$/,
  /^GET \/v1\/sprites(\.json$|\/)/,
  /^GET \/(stream|(state|cards)\.json)$/,
  /^GET \/(card\/\w+\.\w+|cards\/card\.json)$/,
  /^POST \/(seen|cards\/(check|answer))\.json$/,
  /^GET \/vitals(\.json|\/\w+\.\w+)$/,
  /^(GET|POST) \/(colors|settings|probe)\.json$/,
];
const PASSED_HEADERS = ["accept-encoding", "content-length", "content-type", "if-none-match"];
/** How long buddy may be silent, in ms. A browser has six connections, and DSH needs them too. */
const TIMEOUT = 10_000;
/** A quiet stream is pinged every 5 s. */
const STREAM_TIMEOUT = 20_000;

/** @param {Child} child @param {Gate} gate @param {object} options the settings that pages apply */
export function proxy(child, gate, options) {
  return async (/** @type {IncomingMessage} */ request, /** @type {ServerResponse} */ response) => {
    /** @param {number} status @param {object} body */
    const reply = (status, body) => void response
      .writeHead(status, { "content-type": "application/json", "cache-control": "no-store" })
      .end(JSON.stringify(body));
    /** @param {number} status @param {string} error */
    const refuse = (status, error) => reply(status, { ok: false, error });

    const refusal = await gate.refusal(request);
    if (refusal) return refuse(...refusal);
    const { method, headers } = request, url = new URL(request.url ?? "", "http://localhost");
    const path = url.pathname.slice(PREFIX.length);
    if (path === "/options.json") return reply(200, { ok: true, ...options });
    if (!ROUTES.some((route) => route.test(`${method} ${path}`))) return refuse(404, "no such route");
    if (method !== "GET" && !/^application\/json\s*(;|$)/i.test(headers["content-type"] ?? "")) return refuse(415, "the body must be JSON");
    if (!child.ready) return refuse(503, "buddy is not running");

    const passed = Object.fromEntries(Object.entries(headers).filter(([name]) => PASSED_HEADERS.includes(name)));
    const upstream = child.request({ method, path: path + url.search, headers: passed, timeout: TIMEOUT });
    upstream.on("timeout", () => upstream.destroy());
    upstream.on("error", () => response.headersSent ? response.destroy() : refuse(502, "buddy does not answer"));
    upstream.on("response", (answer) => {
      if (path === "/stream") upstream.setTimeout(STREAM_TIMEOUT);
      delete answer.headers.connection;
      pipeline(answer, response.writeHead(answer.statusCode ?? 502, answer.headers), () => {});
    });
    response.on("close", () => upstream.destroy());
    request.pipe(upstream);
  };
}
