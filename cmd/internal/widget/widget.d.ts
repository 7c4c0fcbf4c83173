export type BuddyState = "idle" | "working" | "waiting" | "blocked" | "thinking" | "done";

/** The attributes of `<buddy-avatar>`. Each is also a property. */
export interface BuddyAttributes {
  /** What the agent is doing: one of the six, a mood such as listening, or a character's own motion. Anything unknown is idle. */
  state?: BuddyState | (string & {});
  /** With `buddy serve`: the id of a live session, which then sets `state`, `label`, `project` and `color`. */
  session?: string;
  /** A mood such as happy, shown instead of the state. */
  mood?: string;
  /** The side in CSS pixels, 8 to 2048, unless CSS gives a width or height. The default is 64. */
  size?: number | string;
  /** An ink's name, or a CSS colour such as `var(--brand)`, drawn exactly. It wins over `project`, and that over `seed`. */
  color?: string;
  /** A project's id, which picks an ink. */
  project?: string;
  /** Any text, which picks an ink, shape, choreography and phase. */
  seed?: string;
  shape?: string;
  /** With the npm package, the URL of a packed character. With sprites, the name of one that was served or exported. */
  character?: string;
  /** Give each state a sign that is there in every frame. */
  cue?: boolean;
  /** The margin of a round body at rest, 0 to 0.4 of the side. Below the default of 1/6, ribbons and props may pass the edge. */
  padding?: number | string;
  /** Where it looks: "x,y", each from -1 to 1, or with the npm package "pointer". */
  gaze?: "pointer" | `${number},${number}`;
  /** A voice's loudness, 0 to 1. The default is simulated. */
  level?: number | string;
  /** With the npm package: the sound that sets `level`, or the id of a media element. */
  audio?: MediaStream | HTMLMediaElement | string;
  /** 0 to 1. The default is indeterminate. */
  progress?: number | string;
  /** The page that a picked ink must be legible on. The default follows CSS `color-scheme`. */
  theme?: "light" | "dark";
  /** The accessible name. The default is the state's; an empty one marks decoration. */
  label?: string;
  /** The default is strips up to 72 px, and otherwise SVG from sprites or a canvas from the npm package. */
  renderer?: "svg" | "strip" | "canvas";
  /** Show stills, as when the user prefers reduced motion. */
  motion?: "reduced";
  paused?: boolean;
  /** A factor on time, above 0. The default is 1. */
  speed?: number | string;
  /** The default is 30. */
  fps?: number | string;
  /** "once" stays on a resting pose and fires "end". */
  loop?: "short" | "full" | "once";
  dots?: "bold" | "slim";
  "keep-body"?: boolean;
}

type Reflected = {
  -readonly [Name in keyof BuddyAttributes]-?: BuddyAttributes[Name] | null;
};

export interface BuddyAvatar extends Reflected {}

/**
 * It fires "show" when new frames go on screen, "end" when `loop="once"` has come to rest,
 * and an `ErrorEvent` named "error" for a bad attribute or a failed download.
 */
export class BuddyAvatar extends HTMLElement {
  /** The `state`, or "mood-" and the `mood`, that is on screen; undefined while nothing is. */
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
