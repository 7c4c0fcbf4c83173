// What a server or an exported folder answers. Package sprite documents it.

export interface Manifest {
  version: string;
  shape: string;
  size: number;
  cell: number;
  fps: number;
  radius: number;
  once?: boolean;
  phase?: number;
  ink: Ink;
  inks: Ink[];
  dissolve: number;
  acts: Record<string, Act | undefined>;
  /** In an exported folder: what was asked for and is not there. */
  warning?: string;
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
  sets: { size: number; cell: number; options: Record<string, string | undefined>; manifest: string }[];
  /** All the shapes that a seed chooses from. */
  shapes: string[];
  /** Each option that sets differ by, the most telling first. */
  defaults: [name: string, value: string][];
}
