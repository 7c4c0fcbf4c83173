// The server writes this module, so that a new shape, mood or ink shows by itself.

/** The widget's frame rate. */
export const FPS: number;

/** The states, moods, shapes and inks. The first of a list is the default. Inks have a `hex`. */
export const lists: Record<string, { name: string; hex?: string }[]>;
