// Package bundle writes this module, so that the element has something to show before the engine runs.
import type { Ink } from "../../internal/widget/manifest";
import type { Shades } from "../../internal/widget/script/types";

export const INKS: Ink[];
/** For an avatar whose ink only the engine can tell. */
export const GREY: Shades;
/** The moods' names, by act. */
export const LABELS: Record<string, { en: string; zh: string } | undefined>;
/** The round avatar in each state, as the attributes of paths on a canvas of STILL_SIDE. */
export const STILLS: Record<string, Record<string, string>[] | undefined>;
export const STILL_SIDE: number;
