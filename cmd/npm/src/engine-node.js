// The engine for Node is inside the script, since a bundler for servers may move a file out of reach.
import { gunzipSync } from "node:zlib";
import { Engine } from "./engine.js";
import { PACKED_ENGINE } from "./packed.js";

/** @type {Engine | undefined} */ let engine;

export function nodeEngine() {
  if (!engine || engine.isBroken) engine = Engine.startNow(new WebAssembly.Module(gunzipSync(Buffer.from(PACKED_ENGINE, "base64"))));
  return engine;
}
