// The shapes of the script's own data. Package sprite documents the manifest.

export interface Manifest {
  version: string;
  shape: string;
  size: number;
  cell: number;
  fps: number;
  phase?: number;
  ink: Ink;
  inks: Ink[];
  dissolve: number;
  acts: Record<string, Act | undefined>;
}

export interface Ink {
  name?: string;
  exact: string;
  light: string;
  dark: string;
}

export interface Act {
  labels?: { en: string; zh: string };
  still: Still;
  loop: Sprite;
  from: Record<string, (Sprite & { dissolve: number; linger?: number }) | undefined>;
}

export interface Still {
  svg: string;
  frame: number;
}

export interface Sprite {
  frames: number;
  svg: string;
  ink?: string;
  ribbons?: string;
}

/** What an exported folder has in place of a manifest. */
export interface Index {
  sets: { shape: string; size: number; cell: number; manifest: string }[];
  /** All the shapes that a seed chooses from. */
  shapes: string[];
}

/** A sprite that is ready to show: as SVG frames, or as strips of ink and ribbons. */
export interface Loaded {
  id: string;
  frames: number;
  svgs?: Element[];
  strips?: (HTMLImageElement | undefined)[];
}

/** An act being played. Times are in milliseconds. */
export interface Play {
  act: string;
  /** How long a frame lasts. */
  step: number;
  loop: Loaded;
  /** The change into the act, which stands in for the loop until `entry`. */
  clip?: Loaded;
  entry: number;
  /** How long the loop halts at `entry`. */
  linger: number;
}
