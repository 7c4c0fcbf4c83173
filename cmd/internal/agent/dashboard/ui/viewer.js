// What one viewer makes of the server's rows. It reads no clock and touches no page.
/** @import {Row, View} from "./types" */

/** In milliseconds: how long a short tool call shows as working, and how old it may be. */
const CALL_SHOWN = 650, CALL_MAX_AGE = 1500;

export class Viewer {
  /** The id of the session that the user has chosen. @type {string | null} */
  selected = null;
  visible = true;
  reducedMotion = false;

  /** The outcome that has been viewed, and the last tool call seen, by session.
   * @type {Map<string, {viewed: string, left: boolean, call: string, workingUntil: number}>} */
  #memory = new Map();

  /**
   * Returns how to show a row. Call it when the row, its selection or a field above has changed.
   * @param {Row} row @param {number} now the server's clock @returns {View}
   */
  sync(row, now) {
    const memory = this.#memory.get(row.id) ?? { viewed: "", left: false, call: "", workingUntil: 0 };
    this.#memory.set(row.id, memory);
    const { phase } = row, selected = row.id === this.selected;

    // An outcome is seen once its session has been opened and then left. This shows ahead of the server's word.
    const outcome = row.outcome ? [row.outcome, row.turnKey, row.completedAt].join() : "";
    if (memory.viewed !== outcome) Object.assign(memory, { viewed: "", left: false });
    if (selected && this.visible) memory.viewed = outcome;
    else if (!selected && memory.viewed) memory.left = true;

    // A call can be over before any snapshot shows it open.
    const call = row.toolActivityKey, age = now - (row.toolActivityAt ?? NaN);
    const fresh = this.visible && !this.reducedMotion && (phase === "thinking" || phase === "working") && call && age >= 0 && age <= CALL_MAX_AGE;
    if (!fresh) memory.workingUntil = 0;
    else if (call !== memory.call) memory.workingUntil = now + CALL_SHOWN;
    memory.call = call || memory.call;

    const seen = row.seen || memory.left, viewed = memory.viewed !== "", unread = row.unread && !viewed;
    const display = seen && phase !== "waiting" ? "idle" : phase;
    const workingUntil = phase === "thinking" && now < memory.workingUntil ? memory.workingUntil : 0;
    const active = selected || unread || display !== "idle";
    return { row, display, motion: workingUntil ? "working" : display, selected, active, viewed, seen, unread, workingUntil, outcome };
  }

  /** Drops a session that the server no longer has. @param {string} id */
  forget(id) { this.#memory.delete(id); }
}
