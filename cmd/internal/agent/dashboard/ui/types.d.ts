import type { BuddyState } from "../../../widget/widget";

export type Phase = BuddyState;
export type Theme = "light" | "dark";
export type Status = "connecting" | "live" | "away" | "refused";

/** A session as the server reports it. Only the fields that pages read are listed. */
export interface Row {
  id: string;
  source: string;
  parent: string;
  title: string;
  project: string;
  cwd: string;
  phase: Phase;
  reason: string;
  detail: string;
  since: number;
  /** Done or blocked, if the turn came to either, also once the phase is idle. */
  outcome: "" | "done" | "blocked";
  unread: boolean;
  seen: boolean;
  createdAt: number;
  /** Orders the rows that have the same createdAt. */
  order: number;
  turnKey: string;
  completionKey: string;
  completedAt?: number;
  retrying: boolean;
  toolActivityKey: string;
  toolActivityAt?: number;
}

/** How one viewer shows a row. */
export interface View {
  row: Row;
  /** The phase to name. */
  display: Phase;
  /** The phase to play, which is another only while a short tool call is shown. */
  motion: Phase;
  selected: boolean;
  /** Active rows take their project's ink, and others grey. */
  active: boolean;
  /** The outcome has been on screen here, in the selected session. */
  viewed: boolean;
  /** It was opened and left, or cleared, in any page. */
  seen: boolean;
  unread: boolean;
  /** When that call stops being shown, on the server's clock, or 0. */
  workingUntil: number;
  /** Tells one done or blocked from the next. Empty for a turn that came to neither. */
  outcome: string;
}

export interface Shades {
  light: string;
  dark: string;
}

export interface Ink extends Shades {
  name?: string;
  exact: string;
  /** Chosen by the user, rather than the project's default. */
  stored?: boolean;
}

export interface Snapshot {
  now: number;
  full: boolean;
  sessions: Row[];
  removed?: string[];
  inks: Record<string, Ink>;
}

export interface Colors {
  inks: Record<string, Ink>;
  palette: Ink[];
  grey: Shades;
}

/** What a feed tells a page. `asked` is when its request began, on the browser's clock. */
export type News = { asked: number } & (
  | { kind: "message"; body: Snapshot }
  | { kind: "colors"; body: Colors }
  | { kind: "settings"; body: { autoColorNewFolders: boolean } }
  | { kind: "cards"; body: { open: OpenCard[] } }
  | { kind: "probe"; body: { windowOpen: boolean } }
  | { kind: "failure"; body: { status: Status; hidden: boolean } }
);

export interface OpenCard { session: string; call: string; deadline: number }
