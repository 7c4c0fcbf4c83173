// The parts of DeepSeek Harness that the plugin uses, as they are in 0.1.0-rc.8.
import type { IncomingMessage, ServerResponse } from "node:http";

interface Context {
  /** Runs `setUp` now, and what it returns when the plugin is unloaded. */
  effect(setUp: () => () => unknown): void;
}

export interface Config {
  binary?: string;
  cue?: unknown;
  [setting: string]: unknown;
}

export interface SessionEvent {
  type: string;
  seq?: number;
  time?: number;
  data?: any;
  surfaceOp?: unknown;
}

export interface Session {
  id: string;
  header: { origin?: string; parentSession?: string; seedLength?: number };
  events?: readonly SessionEvent[];
  /** Later releases have these two instead. */
  snapshotEvents?(): readonly SessionEvent[];
  ownEvents?(): readonly SessionEvent[];
}

export interface Agent { session: Session }

/** A tool as buddy describes it, in the form of MCP. */
export interface ToolDescription { name: string; description: string; inputSchema: object }

export interface Tool {
  name: string;
  description: string;
  /** A JSON Schema, which DSH shows the model but does not enforce. */
  parameters: object;
  output: {
    schema: object;
    render(args: unknown, value: any): { type: "text"; text: string }[];
    /** Data for the call's view alone, which is stored with the result. */
    presentationMeta?(args: unknown, value: any): unknown;
  };
  isConcurrencySafe(): boolean;
  execute(args: unknown, call: { agent: Agent; callId: string; signal: AbortSignal }): Promise<unknown>;
}

/** A call in the message stream. It has a kind once it has settled. */
export interface ToolBlock {
  kind?: "tool-result";
  argsRaw?: string;
  call?: { argsRaw?: string } | null;
  content?: { text?: string }[];
  meta?: unknown;
  isError?: boolean;
  error?: { code?: string };
}

export interface ToolViewProps { sessionId: string; callId: string; block: ToolBlock }

export interface HostContext extends Context {
  on(event: string, listener: (...args: any[]) => unknown): void;
  /** Calls back whenever the services have all become available. */
  inject(services: string[], callback: (scope: Context & { tools: { register(tool: Tool): () => void } }) => void): void;
  get(service: "agents"): { roots?(): Agent[] } | undefined;
  /** The method is the login of later releases. */
  get(service: "connection"): { requestRejection?(request: IncomingMessage): unknown } | undefined;
  get(service: "webRuntime"): { trustedHosts: string[] } | undefined;
  get(service: "workspaceRegistry"): { list(): { id: string; path: string; sessionIds: string[] }[] } | undefined;
  sessions: { list(): Session[] };
  webServer: {
    register(route: { kind: "prefix"; path: string; handler(request: IncomingMessage, response: ServerResponse): void }): () => void;
  };
}

export interface Source<T> {
  getSnapshot(): T;
  subscribe(listener: () => void): () => void;
}

export interface SessionSummary {
  id: string;
  displayTitle: string;
  blank: boolean;
  running: boolean;
  /** It stopped, for any reason, while another session was selected. */
  completed?: boolean;
  pendingInteraction?: string;
  origin?: string;
  parentId?: string;
  updatedAt: number;
}

export interface SessionList {
  phase: string;
  ids: string[];
  current?: string;
  byId: Record<string, SessionSummary | undefined>;
}

export interface WorkspaceList {
  phase: string;
  items: { workspaceId: string; title: string; path: string; sessionIds: string[] }[];
  archivedSessionIds: string[];
}

/** The state of the sidebar's list, which DSH keeps in localStorage. */
export interface ListView {
  groupBy: "workspace" | "flat";
  sessionOrderByAccount: Record<string, string[] | undefined>;
}

/** What a component gets that is registered with the list's store. */
export interface ListProps {
  useStore?<T>(select: (view: ListView) => T): T;
  actions?: { setGroupExpanded?(key: string, open: boolean): void };
}

export interface ClientContext extends Context {
  sessions: { list: Source<SessionList> };
  workspaces: { list: Source<WorkspaceList> };
  slots: {
    entries(slot: string): { store?: unknown }[];
    subscribe(slot: string, listener: () => void): () => void;
    /** Runs `setUp` while the slot exists. */
    inject(slot: string, setUp: () => () => void): () => void;
    register(entry: { name: string; id?: string; key?: string; store?: unknown }, component: (props: any) => unknown): () => void;
  };
}

export interface React {
  useSyncExternalStore<T>(subscribe: Source<T>["subscribe"], getSnapshot: () => T): T;
  useLayoutEffect(effect: () => void | (() => void), dependencies?: unknown[]): void;
  useRef<T>(initial: T): { current: T };
  createElement(tag: string, props: object): unknown;
}

declare global {
  interface Window {
    __ModuleLoader__: { load(module: { id: string; factory(require: (name: string) => any): object }): void };
  }
}
