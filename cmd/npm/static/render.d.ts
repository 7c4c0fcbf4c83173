import type { BuddyAttributes } from "./widget.js";

/** The options of `buddy render` that suit an SVG, in camel case. */
export interface RenderOptions
  extends Pick<BuddyAttributes, "state" | "mood" | "size" | "project" | "seed" | "shape" | "cue" | "padding" | "level" | "progress" | "theme" | "loop" | "dots"> {
  /** The bytes of a file from `buddy character pack`. */
  character?: ArrayBuffer | Uint8Array;
  /** One pair of eyes, by name or number, instead of a state. */
  expression?: string | number;
  /** States or moods in turn, such as "idle:2s,working,done". */
  timeline?: string;
  /** An ink's name, or hex. */
  color?: string;
  /** A colour, or "transparent", which is the default. */
  background?: string;
  /** The device pixel ratio that curves are made smooth for, 0.5 to 4. */
  scale?: number;
  keepBody?: boolean;
  /** "x,y", each from -1 to 1. */
  gaze?: `${number},${number}`;
  /** Draw the one frame at a time such as "900ms". The default is the still pose. */
  time?: string;
  /** Make the SVG play. */
  animate?: boolean;
  fps?: number;
  /** Fit the loop to a time such as "3s". */
  duration?: string;
  /** The accessible name. The default is the state's; an empty one marks decoration. */
  label?: string;
  /** Text that starts the SVG's ids, to tell inlined copies apart. */
  idPrefix?: string;
}

/** Returns the same SVG as `buddy render`. It rejects with the same message for a bad option. */
export function renderSVG(options?: RenderOptions): Promise<string>;
