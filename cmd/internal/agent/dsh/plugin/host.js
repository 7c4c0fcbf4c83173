// The half of the plugin that runs in DSH's own process.
/** @import {HostContext, Config} from "../harness" */
import { readFileSync } from "node:fs";
import { cardTool } from "./card.js";
import { Child } from "./child.js";
import { forward } from "./forward.js";
import { PREFIX, proxy } from "./proxy.js";
import { vitalsTool } from "./vitals.js";

export const name = "dsh-buddy";
export const inject = ["webServer", "sessions"];

/** How each setting but `binary` is said to buddy serve. @type {Record<string, (value: unknown) => string>} */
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
    const { binary = writtenBy(), ...settings } = config ?? {};
    const child = new Child(binary, flagsOf(settings), warn);
    forward(ctx, child, warn);
    for (const tool of [cardTool, vitalsTool]) ctx.inject(["tools"], (scope) => scope.effect(() => scope.tools.register(tool(child))));
    const trustedHosts = () => ctx.get("webRuntime")?.trustedHosts ?? [];
    ctx.effect(() => ctx.webServer.register({ kind: "prefix", path: PREFIX, handler: proxy(child, trustedHosts) }));
    ctx.effect(() => {
      child.start();
      return () => child.stop();
    });
  } catch (error) {
    warn(error); // thrown, it would keep DSH from starting
  }
}

/** @returns {string} the program that wrote this plugin */
const writtenBy = () => JSON.parse(readFileSync(new URL("binary.json", import.meta.url), "utf8"));

/** @param {Record<string, unknown>} settings */
function flagsOf(settings) {
  return Object.entries(settings).flatMap(([key, value]) => {
    if (Object.hasOwn(FLAGS, key)) return value === null ? [] : FLAGS[key](value);
    warn(`unknown setting "${key}" (want binary, ${Object.keys(FLAGS).join(", ")})`);
    return [];
  });
}
