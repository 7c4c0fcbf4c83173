import type { ForwardRefExoticComponent, HTMLAttributes, RefAttributes } from "react";
import type { BuddyAttributes, BuddyAvatar } from "./widget.js";

export type { BuddyAvatar, BuddyState } from "./widget.js";

type Own = Omit<BuddyAttributes, "keep-body" | "session" | "audio">;

export interface BuddyProps extends Own, Omit<HTMLAttributes<BuddyAvatar>, keyof Own | "onError" | "children" | "dangerouslySetInnerHTML"> {
  /** Thinking and blocked keep the silhouette, with the symbol on it. */
  keepBody?: boolean;
  /** The sound that sets `level`, or the id of a media element. */
  audio?: BuddyAttributes["audio"] | null;
  /** New frames have gone on screen. */
  onShow?: (event: Event) => void;
  /** With `loop="once"`, the avatar has come to rest. */
  onEnd?: (event: Event) => void;
  /** A value was bad, or the engine could not start. */
  onError?: (event: ErrorEvent) => void;
}

/** An avatar. Rendered on a server it holds its place, and shows its still until the engine is ready. */
export const Buddy: ForwardRefExoticComponent<BuddyProps & RefAttributes<BuddyAvatar>>;
