// What the page, the worker and the Go engine pass each other.
import type { Clock } from "../../internal/widget/script/clock.js";
import type { Play, Shades } from "../../internal/widget/script/types";

/** An act that the engine has got ready. Times are in milliseconds. */
export interface Track extends Pick<Play, "step" | "frames" | "entry" | "linger" | "once"> {
  handle: number;
  /** Equal for tracks whose loops have the same frames. */
  key: string;
  /** In device pixels. */
  side: number;
  /** How far the body extends, where the blob's is 1. */
  radius: number;
  /** The seed's place in every loop. */
  phase?: number;
  ink: Shades;
}

/** The gaze's x and y, the level and the progress, and after each of the three how far it has taken over from the avatar's own. */
export type Inputs = number[];

/** All that the worker needs to play a track on a canvas by itself. */
export interface Direction {
  play: Play & { handle: number; still: boolean };
  clock: Clock;
  /** A CSS colour. */
  ink: string;
  runs: boolean;
  /** Whether the canvas is in another window, which may be showing while the worker's own is not. */
  away: boolean;
}
