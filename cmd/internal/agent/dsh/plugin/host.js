// The half of the plugin that runs in DSH's own process.
/** @import {HostContext, Config} from "../harness" */
import { readFileSync } from "node:fs";
import { Child } from "./child.js";
import { forward } from "./forward.js";
import { Gate } from "./gate.js";
import { PREFIX, proxy } from "./proxy.js";
import { cardTool, vitalsTool } from "./tools.js";

export const name = "dsh-buddy";
export const inject = ["webServer", "sessions"];

/** How each setting but `binary` and `cue` is said to buddy serve. @type {Record<string, (value: unknown) => string>} */
const FLAGS = {
  petFile: (path) => `--pet-file=${path === true ? "default" : path || ""}`,
  petTitle: (title) => `--pet-title=${title}`,
  petGap: (time) => `--pet-gap=${time}`,
  longTask: (time) => `--long-task=${time}`,
};

/** @param {unknown} problem */
const warn = (problem) => console.warn(`buddy: ${problem instanceof Error ? problem.message : problem}`);

/** @param {HostContext} ctx @param {Config} [config] */
export function apply(ctx, config) {
  try {
    const { binary = readJSON("binary.json"), cue = false, ...settings } = config ?? {};
    if (typeof cue !== "boolean") warn(`bad setting "cue" (want true or false)`);
    const child = new Child(binary, flagsOf(settings), warn), gate = new Gate(ctx, warn);
    forward(ctx, child, gate, warn);
    ctx.inject(["connection"], () => gate.announce());
    ctx.inject(["tools"], (scope) => {
      const tools = readJSON("tools.json");
      scope.effect(() => scope.tools.register(cardTool(tools.card, child, ctx, gate)));
      scope.effect(() => scope.tools.register(vitalsTool(tools.vitals, child)));
    });
    ctx.effect(() => ctx.webServer.register({ kind: "prefix", path: PREFIX, handler: proxy(child, gate, { cue: cue === true }) }));
    ctx.effect(() => {
      child.start();
      return () => child.stop();
    });
  } catch (error) {
    warn(error); // thrown, it would keep DSH from starting
  }
}

/** Reads a file that buddy has written beside this one. @param {string} name */
const readJSON = (name) => JSON.parse(readFileSync(new URL(name, import.meta.url), "utf8"));

/** @param {Record<string, unknown>} settings */
function flagsOf(settings) {
  return Object.entries(settings).flatMap(([key, value]) => {
    if (Object.hasOwn(FLAGS, key)) return value === null ? [] : FLAGS[key](value);
    warn(`unknown setting "${key}" (want binary, cue, ${Object.keys(FLAGS).join(", ")})`);
    return [];
  });
}
