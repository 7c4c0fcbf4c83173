// What the element and its two players pass each other. Times are in milliseconds.
import type { Options } from "./options.js";

/** What a player may ask of its element. */
export interface Host {
  element: HTMLElement;
  options: Options;
  /** What the element showed before any script ran. */
  placeholder?: Element;
  report(message: string): void;
  /** Says that there is a new act, ink or label, and whether new frames went on screen. */
  changed(isNew: boolean): void;
  /** Has the element load its act again. */
  reload(): void;
}

/** What an element wants shown. */
export interface Wish {
  query: string;
  act: string;
  name: string;
  still: boolean;
  /** Whether it may make an entrance. */
  enters: boolean;
  /** Its place in every loop, from 0 to 1, unless a seed has one. */
  phase: number;
  /** Set once the element wants something else. */
  stale?: boolean;
  /** Set once a still stands in for it. */
  late?: boolean;
}

/** An act being played. */
export interface Play {
  act: string;
  /** What `showing` calls it. */
  name: string;
  /** How long a frame lasts, and how many the loop has. */
  step: number;
  frames: number;
  /** How long the change into the act stands in for the loop. */
  entry: number;
  /** How long the loop halts at `entry`. */
  linger: number;
  /** Whether it stays on its last frame, and whether the element has said so. */
  once?: boolean;
  ended?: boolean;
}

/** A sprite that is ready to show: as SVG frames, or as strips of ink and ribbons. */
export interface Loaded {
  id: string;
  frames: number;
  svgs?: Element[];
  strips?: (HTMLImageElement | undefined)[];
}

/** A colour as it is drawn on each theme. */
export interface Shades {
  light: string;
  dark: string;
}
