// Who may use the plugin's routes. DSH guards its own, but not a plugin's.
/** @import {IncomingHttpHeaders, IncomingMessage} from "node:http" */
/** @import {HostContext} from "../harness" */

/** All that the service `connection` has in the release with no login. Anything more could be one. */
const WITHOUT_LOGIN = [
  "constructor", "ctx", "name", "trustedHosts", "interceptors", "rpc", "createSharedFetchHandler", "register", "registerInterceptor",
];

export class Gate {
  #ctx;
  #warn;
  #unknown = "";
  #warned = false;

  /** @param {HostContext} ctx @param {(problem: unknown) => void} warn */
  constructor(ctx, warn) {
    this.#ctx = ctx;
    this.#warn = warn;
  }

  /** Shuts the gate for good. @param {string} unknown what the plugin does not understand */
  close(unknown) {
    this.#unknown = unknown;
    this.announce();
  }

  /** Why nothing is served, if that is so. */
  get closed() {
    const unknown = this.#unknown || (isUnderstood(this.#ctx.get("connection")) ? "" : "how it checks requests");
    return unknown ? `the plugin is off, since it does not understand this release of DSH (${unknown})` : undefined;
  }

  /** Says once why the gate is closed, if it is. */
  announce() {
    const { closed } = this;
    if (closed && !this.#warned) this.#warn(closed);
    this.#warned ||= Boolean(closed);
  }

  /** Returns nothing for a request that may pass. @param {IncomingMessage} request @returns {Promise<[status: number, error: string] | undefined>} */
  async refusal(request) {
    if (!isTrusted(request.headers, this.#ctx.get("webRuntime")?.trustedHosts ?? [])) return [403, "foreign Host or Origin"];
    this.announce();
    const { closed } = this;
    if (closed) return [501, closed];
    try {
      const rejection = await this.#ctx.get("connection")?.requestRejection?.(request);
      return rejection === undefined || rejection === null ? undefined : [rejection === 403 ? 403 : 401, "sign in to DSH first"];
    } catch (error) {
      this.#warn(error);
      return [500, "DSH could not check this request"];
    }
  }
}

/** @param {object | undefined} connection */
function isUnderstood(connection) {
  if (!connection) return false;
  if ("requestRejection" in connection) return typeof connection.requestRejection === "function";
  const members = [];
  for (let at = connection; at && at !== Object.prototype; at = Object.getPrototypeOf(at)) members.push(...Object.getOwnPropertyNames(at));
  return members.includes("trustedHosts") && members.every((name) => WITHOUT_LOGIN.includes(name));
}

/** This is the rule by which DSH keeps other sites from /api.
 * @param {IncomingHttpHeaders} headers @param {string[]} trustedHosts names, with a port or for any */
function isTrusted({ host, origin, "sec-fetch-site": site }, trustedHosts) {
  const own = host ? URL.parse(`http://${host}`) : null;
  if (!own || site === "cross-site" || origin !== undefined && URL.parse(origin)?.host !== own.host) return false;
  return /^(localhost|\[::1\]|127(\.\d+){3})$/.test(own.hostname) ||
    trustedHosts.some((entry) => [own.hostname, `${own.hostname}:${own.port || 80}`].includes(entry.toLowerCase()));
}
