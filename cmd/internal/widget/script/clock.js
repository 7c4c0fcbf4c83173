// An act's time. It is plain data, so that the engine's worker can read a copy.
/** @import {Play} from "./types" */

/** When the act began on the script's timeline, or else the time that it is held at.
 * @typedef {{origin: number, speed: number, held?: number}} Clock */

/** @param {Clock} clock @param {number} now */
export const elapsed = ({ origin, speed, held }, now) => held ?? Math.max(0, now - origin) * speed;

/** Returns the time into an act: the clock's, less the halt after a change. @param {Play} play @param {number} time */
export const timeInto = ({ entry, linger }, time) => time < entry ? time : Math.max(entry, time - linger);

/** Returns the time from which an act no longer moves. @param {Play} play */
export const restsAt = ({ frames, step, entry, once }) => once || frames < 2 ? Math.max(entry, (frames - 1) * step) : Infinity;

/** Returns the frame at a time, counting on through the loop's repeats. @param {Play} play @param {number} time */
export const frameAt = (play, time) => Math.floor(Math.min(time, restsAt(play)) / play.step + 1e-6);
