import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate as nextTask } from "node:timers/promises";
import { Child } from "../plugin/child.js";
import { forward } from "../plugin/forward.js";
import { apply } from "../plugin/host.js";
import { trim } from "../plugin/trim.js";

/** Returns a DSH of these sessions and workspaces, and what its child has been sent. */
function host(sessions, workspaces = []) {
  const sent = [], warnings = [];
  const ctx = Object.assign(new EventEmitter(), { sessions: { list: () => sessions }, get: () => ({ list: () => workspaces }), inject() {} });
  const child = Object.assign(new EventEmitter(), { ready: true, send: (event) => sent.push(event), ask: async () => {} });
  forward(ctx, child, {}, (problem) => warnings.push(problem));
  return { ctx, child, sent, warnings };
}

const session = (types, header = {}) => ({ id: "s", header, events: types.map((type, seq) => ({ type, seq, data: {} })) });

/** Returns a started child whose program is a shell script. */
function startScript(t, script, warn) {
  const dir = mkdtempSync(join(tmpdir(), "buddy-")), child = new Child(join(dir, "buddy"), [], warn);
  writeFileSync(join(dir, "buddy"), `#!/bin/sh\n${script}\n`, { mode: 0o700 });
  const keepAlive = setInterval(() => {}, 1000); // as DSH's server does
  t.after(async () => {
    await child.stop();
    clearInterval(keepAlive);
    rmSync(dir, { recursive: true });
  });
  child.start();
  return child;
}

test("no content leaves DSH", () => {
  const error = { name: "E", message: "secret", cause: { code: "INNER", message: "secret" } };
  error.cause.cause = error;
  const message = { source: { callId: "c" }, content: [{ isError: true, text: "secret" }] };
  const data = { turn: 1, arguments: "secret", chunk: "secret", message, error, failure: error, reason: { kind: "error", error } };
  for (const type of ["tool/call", "tool/result", "assistant/chunk", "assistant/message", "approval/asked", "llm/retry", "turn/end", "agent/error"]) {
    assert.doesNotMatch(JSON.stringify(trim({ type, data })), /secret/, type);
  }
  assert.match(JSON.stringify(trim({ type: "tool/result", data })), /"callId":"c","isError":true.*"code":"INNER"/);
  assert.equal(trim({ type: "user/message", data }), undefined);
  assert.equal(trim({ type: "tool/result", data, surfaceOp: { op: "replace" } }), undefined);
});

test("a burst of chunks is one event, and holds back no other", () => {
  const s = session([]), { ctx, sent } = host([s]);
  for (const type of [...Array(100).fill("assistant/chunk"), "tool/call"]) ctx.emit("session/event", s, { type });
  assert.deepEqual(sent.map(({ type }) => type), ["assistant/chunk", "tool/call"]);
});

test("a new child hears of each session's last turn", () => {
  const ended = ["turn/start", "session/title", "tool/call", "tool/result", "turn/end"];
  for (const [s, want] of [
    [session(ended), ["session/title", "turn/start", "turn/end"]],
    [session([...ended, "turn/start", "tool/call"]), ["session/title", "turn/start", "tool/call"]],
    [session(ended, { seedLength: ended.length }), ["session/title"]],
    [{ header: {}, snapshotEvents: () => session(ended).events, ownEvents: () => [] }, ["session/title"]], // later releases
  ]) {
    const { child, sent } = host([s]);
    child.emit("ready");
    assert.deepEqual(sent.map(({ type }) => type).filter((type) => type !== "session/meta"), want);
  }
});

test("a session whose workspace is deleted becomes ungrouped", async () => {
  const workspaces = [{ id: "w", sessionIds: ["s"] }], { ctx, child, sent } = host([session([])], workspaces);
  child.emit("ready");
  ctx.emit("domain/changed", { domain: "workspace" });
  workspaces.pop();
  await nextTask();
  assert.deepEqual(sent.map(({ data }) => data.workspaceId), ["w", ""]);
});

test("neither a strange event nor a strange host makes the plugin throw", (t) => {
  const { ctx, warnings } = host([]), warn = t.mock.method(console, "warn", () => {});
  ctx.emit("agent/status", {});
  assert.equal(warnings.length, 1);
  apply({}, { binary: "buddy", petfile: true });
  assert.match(warn.mock.calls[0].arguments[0], /unknown setting "petfile" \(want binary, cue, petFile/);
});

test("a child that stops reading is replaced before its backlog is large", async (t) => {
  const child = startScript(t, "echo http://127.0.0.1:1; exec sleep 60", () => {});
  await once(child, "ready");
  let kilobytes = 0;
  for (; child.ready && kilobytes < 20_000; kilobytes++) child.send({ session: "s".repeat(1000) });
  assert.ok(kilobytes < 10_000, `${kilobytes} kB were queued`);
  await assert.rejects(child.ask("/projects.json", { body: {} }), /buddy is not running/);
  await once(child, "ready");
});

test("a child that keeps failing is reported once, in its own words", async (t) => {
  const warnings = [], child = startScript(t, "echo http://127.0.0.1:1; echo 'bad flag' >&2; exit 2", (problem) => warnings.push(problem));
  for (let run = 0; run < 3; run++) await once(child, "ready");
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /bad flag/);
});

/** Applies the plugin to a stand-in host, with a stand-in buddy. It returns a way to ask the host for buddy's state. */
async function standIn(t, connection, sessions = []) {
  const listen = async (handler) => {
    const server = createServer(handler).listen(0, "127.0.0.1");
    t.after(() => server.close().closeAllConnections());
    await once(server, "listening");
    return `http://127.0.0.1:${server.address().port}`;
  };
  const reached = [], disposers = [], warn = t.mock.method(console, "warn", () => {}), dir = mkdtempSync(join(tmpdir(), "buddy-"));
  const buddy = await listen((request, response) => response.end(JSON.stringify({ ok: reached.push(request.url) > 0 })));
  writeFileSync(join(dir, "buddy"), `#!/bin/sh\necho ${buddy}; exec cat >/dev/null\n`, { mode: 0o700 });
  t.after(async () => {
    for (const dispose of disposers) await dispose?.();
    rmSync(dir, { recursive: true });
  });
  let route;
  const ctx = Object.assign(new EventEmitter(), {
    get: (name) => ({ connection })[name], inject() {}, effect: (setUp) => disposers.push(setUp()),
    webServer: { register: ({ handler }) => { route = handler; } },
    sessions: { list: () => (ctx.emit("started"), sessions) },
  });
  apply(ctx, { binary: join(dir, "buddy") });
  const [url] = await Promise.all([listen(route), once(ctx, "started")]);
  const status = async (path, headers) => (await fetch(`${url}/buddy/${path}`, { headers })).status;
  return { status, reached, warnings: () => warn.mock.calls.map((call) => call.arguments[0]) };
}

const PATHS = ["state.json", "stream", "cards/card.json", "dsh/main.js", "options.json"];

test("a host's login guards every route", async (t) => {
  const { status, reached } = await standIn(t, { requestRejection: ({ headers }) => headers.cookie === "signed=in" ? undefined : 401 });
  for (const path of PATHS) assert.equal(await status(path), 401, path);
  assert.deepEqual(reached, []);
  assert.equal(await status("state.json", { cookie: "signed=in" }), 200);
});

test("a login that fails or says something new lets nobody in", async (t) => {
  let requestRejection;
  const { status, reached } = await standIn(t, { requestRejection: () => requestRejection() });
  for (requestRejection of [() => { throw new Error("broken"); }, async () => ({ status: 302 }), () => false]) assert.ok(await status("state.json") >= 401);
  assert.deepEqual(reached, []);
});

for (const [what, connection, sessions] of [
  ["no connection", undefined],
  ["a check of another name", { trustedHosts: [], authorize() {} }],
  ["sessions of another shape", { trustedHosts: [] }, [{ id: "s", header: {} }]],
]) {
  test(`a host with ${what} is served nothing, and told why once`, async (t) => {
    const { status, reached, warnings } = await standIn(t, connection, sessions);
    for (const path of PATHS) assert.equal(await status(path), 501, path);
    assert.deepEqual(reached, []);
    assert.equal(warnings().length, 1);
    assert.match(warnings()[0], /does not understand this release of DSH/);
  });
}
