export interface Key { session: string; call: string }

/** A card as the server has checked it. */
export interface Card {
  html?: string;
  flow?: { nodes: LooseNode[]; edges: Edge[] };
  title?: string;
  data?: object | null;
  height: number;
  actions?: { id: string; label: string }[];
}

export interface Point { x: number; y: number }
export interface Box extends Point { width: number; height: number }

export interface Node extends Point { id: string; label?: string }
export interface LooseNode extends Partial<Point> { id: string; label?: string }
export interface Edge { from: string; to: string; label?: string }
export interface Flow { nodes: Node[]; edges: Edge[] }

export interface Comment { selector: string; label: string; text: string }
export type Fields = Record<string, string | string[]>;

/** What the user has put into a card. */
export interface Input { fields?: Fields; state?: unknown; comments?: Comment[]; flow?: Flow }

/** A field that breaks one of its rules, such as `required`. */
export interface Fault { name: string; text: string }
export interface Collected { input: Input; faults: Fault[] }

export interface Choice { action: string; payload?: object; message?: string }

export interface Answer extends Choice {
  payload: { fields: Fields; flow?: Flow };
  state: unknown;
  comments: Comment[];
}

/** How a card ended. Without an answer it was interrupted. */
export interface Ending { answer?: Answer; error?: string }

export type Status = "loading" | "open" | "sending" | "answered" | "timeout" | "cancelled" | "interrupted" | "invalid";

/** An element of a card's HTML. Its box is in the frame's viewport. */
export interface Spot { selector: string; label: string; box: Box }

/** What the page tells a frame. */
export type Order =
  | { type: "collect" }
  | { type: "restore"; input: Input }
  | { type: "freeze"; frozen: boolean }
  | { type: "track"; anchors: { id: number; selector: string }[] }
  | ({ type: "point"; pick: boolean } & Point)
  | { type: "step"; by: number };

/** What a frame tells the page, if it is honest. */
export type Report =
  | { type: "draft"; input: Input; byUser: boolean }
  | ({ type: "collected" } & Collected)
  | ({ type: "submit"; choice: Choice } & Collected)
  | { type: "focus" }
  | { type: "height"; height: number }
  | { type: "error"; text: string }
  | { type: "point" | "pick"; spot: Spot }
  | { type: "places"; places: [id: number, spot: Spot][] };

declare global {
  interface MessageEvent { readonly userActivation?: UserActivation | null }
  interface WindowPostMessageOptions { includeUserActivation?: boolean }
}
