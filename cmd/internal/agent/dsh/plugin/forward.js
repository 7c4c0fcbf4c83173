/** @import {HostContext, Session, SessionEvent} from "../harness" */
/** @import {Child} from "./child.js" */
/** @import {Gate} from "./gate.js" */
import { trim } from "./trim.js";

/** The least time between a session's chunks, in ms. They only show that it is alive. */
const CHUNK_GAP = 1000;

/**
 * Tells the child what DSH's sessions do. Nothing is kept for a child that is
 * away: the next one is told afresh, from the sessions' own logs.
 * @param {HostContext} ctx @param {Child} child @param {Gate} gate @param {(problem: unknown) => void} warn
 */
export function forward(ctx, child, gate, warn) {
  /** What was last sent of each session. @type {WeakMap<Session, string>} */
  const homes = new WeakMap();
  /** @type {WeakMap<Session, number>} */
  const lastChunks = new WeakMap();
  /** Endings that are missing from a session's log. @type {WeakMap<Session, SessionEvent>} */
  const unlogged = new WeakMap();
  const workspaces = () => ctx.get("workspaceRegistry")?.list();

  /** @param {Session} session */
  const homeOf = (session) => workspaces()?.find(({ sessionIds }) => sessionIds.includes(session.id))?.id ?? "";

  /** The directory is left out, so that ungrouped sessions share one colour. @param {Session} session */
  function describe(session) {
    const { origin, parentSession } = session.header, workspaceId = homeOf(session);
    homes.set(session, workspaceId);
    const parent = origin === "subagent" ? parentSession : undefined; // a fork has one too
    child.send({ session: session.id, type: "session/meta", data: { workspaceId, parent } });
  }

  /** @param {Session} session @param {SessionEvent} event */
  function relay(session, event) {
    if (event.type === "assistant/chunk") {
      if (performance.now() - (lastChunks.get(session) ?? -Infinity) < CHUNK_GAP) return;
      lastChunks.set(session, performance.now());
    }
    if (event.type === "turn/start") describe(session);
    const trimmed = trim(event);
    if (trimmed) child.send({ session: session.id, ...trimmed });
  }

  /** @param {Session} session */
  function introduce(session) {
    const all = session.snapshotEvents?.() ?? session.events;
    // A fork begins with its parent's turns.
    const own = session.ownEvents?.() ?? all?.slice(session.header.seedLength ?? 0);
    if (!all || !own) return gate.close("where sessions keep their events");
    describe(session);
    for (const event of recap(all, own, unlogged.get(session))) relay(session, event);
  }

  let posted = "", posting = Promise.resolve();
  function postProjects() {
    // In turn, since buddy takes a project for new if the list before lacked it.
    posting = posting.then(async () => {
      const projects = workspaces()?.map(({ id, path }) => ({ id, path }));
      if (!projects || !child.ready || JSON.stringify(projects) === posted) return;
      await child.ask("/projects.json", { body: { projects } });
      posted = JSON.stringify(projects);
    }).catch(warn);
  }

  /** Makes a listener that DSH can call safely. @param {(...args: any[]) => void} listen */
  const guarded = (listen) => (/** @type {unknown[]} */ ...args) => {
    try {
      listen(...args);
    } catch (error) {
      warn(error);
    }
  };

  child.on("ready", guarded(() => {
    posted = "";
    postProjects();
    ctx.sessions.list().forEach(introduce);
  }));
  ctx.inject(["workspaceRegistry"], postProjects); // it may come after the child
  ctx.on("session/created", guarded(introduce));
  ctx.on("session/event", guarded(relay));
  ctx.on("session/disposed", guarded((session) => child.send({ session: session.id, type: "session/closed" })));
  ctx.on("agent/status", guarded((data) => relay(data.agent.session, { type: "agent/status", data })));
  ctx.on("agent/error", guarded((data) => {
    const { agent: { session, phase }, turn } = data;
    if (!phase?.abort?.signal.aborted) return relay(session, { type: "agent/error", data });
    // Node 22's fetch adds a stack to the reason for a stop. DSH then fails to log the turn's end, and reports that as an error.
    const end = { type: "turn/end", data: { turn, reason: { kind: "aborted" } } };
    unlogged.set(session, end);
    relay(session, end);
  }));
  // The registry's own list follows this event.
  ctx.on("domain/changed", ({ domain }) => domain === "workspace" && setImmediate(guarded(() => {
    postProjects();
    for (const session of ctx.sessions.list()) if (homes.get(session) !== homeOf(session)) describe(session);
  })));
}

/** Returns the events that bring buddy up to date: the title, and the last turn or just its ending.
 * @param {readonly SessionEvent[]} all @param {readonly SessionEvent[]} own @param {SessionEvent} [unlogged] */
function recap(all, own, unlogged) {
  const start = own.findLastIndex(({ type }) => type === "turn/start"), turn = start < 0 ? [] : own.slice(start);
  if (unlogged && unlogged.data.turn === turn[0]?.data.turn) turn.push(unlogged);
  const end = turn.find(({ type }) => type === "turn/end"), title = all.findLast(({ type }) => type === "session/title");
  return [...title ? [{ ...title, seq: undefined }] : [], ...end ? [turn[0], end] : turn];
}
