export type BuddyState = "idle" | "working" | "waiting" | "blocked" | "thinking" | "done";

/** The attributes of `<buddy-avatar>`. Each is also a property. */
export interface BuddyAttributes {
  /** What the agent is doing. The default, and anything unknown, is idle. */
  state?: BuddyState;
  /** The id of a live session, which then sets `state`, `label`, `project` and `color`. */
  session?: string;
  /** A mood such as happy, shown instead of the state. */
  mood?: string;
  /** The side in CSS pixels, 8 to 2048. The default is 64. */
  size?: number | string;
  /** An ink's name, hex or `currentcolor`, drawn exactly. It wins over `project`, and that over `seed`. */
  color?: string;
  /** A project's id, which picks an ink. */
  project?: string;
  /** Any text, which picks an ink, shape, choreography and phase. */
  seed?: string;
  shape?: string;
  /** The page that a picked ink must be legible on. The default follows CSS `color-scheme`. */
  theme?: "light" | "dark";
  /** The accessible name. The default is the state's; an empty one marks decoration. */
  label?: string;
  /** The default is strips up to 72 px, and SVG above that and for stills. */
  renderer?: "svg" | "strip";
  /** Show stills, as when the user prefers reduced motion. */
  motion?: "reduced";
  paused?: boolean;
  /** A factor on time, above 0. The default is 1. */
  speed?: number | string;
  /** The default is 30. */
  fps?: number | string;
  loop?: "short" | "full";
  dots?: "bold" | "slim";
  "keep-body"?: boolean;
}

type Reflected = {
  -readonly [Name in keyof BuddyAttributes]-?: BuddyAttributes[Name] | null;
};

export interface BuddyAvatar extends Reflected {}

/** It fires "show" when new frames go on screen, and an `ErrorEvent` named "error" for a bad attribute or a failed download. */
export class BuddyAvatar extends HTMLElement {
  /** The state, or "mood-" and the mood, that is on screen; undefined while nothing is. */
  readonly showing: string | undefined;
  /** The length of its loop in milliseconds. */
  readonly duration: number;
  /** Milliseconds into the state, the change to it included. Setting it needs something to be showing. */
  currentTime: number;
}

declare global {
  interface HTMLElementTagNameMap {
    "buddy-avatar": BuddyAvatar;
  }
}
