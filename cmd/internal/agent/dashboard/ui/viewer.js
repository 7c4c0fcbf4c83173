// What one viewer makes of the server's rows. It reads no clock and touches no page.
/** @import {Phase, Row, View} from "./types" */

/** In milliseconds: how long a tool call is cued, and how old it may be. */
const CUE_LENGTH = 650, CUE_MAX_AGE = 1500;

/** A failure is shown only if it is certain, and of this turn. @param {Row} row @returns {Phase} */
function phaseOf(row) {
  switch (row.phase) {
    case "blocked": return row.stopCertain && row.stopTurnKey === row.turnKey ? row.phase : "idle";
    case "working": case "thinking": case "waiting": case "done": return row.phase;
    default: return "idle";
  }
}

export class Viewer {
  /** The id of the session that the user has chosen. @type {string | null} */
  selected = null;
  visible = true;
  reducedMotion = false;

  /** The outcome that has been viewed, and the last tool call seen, by session.
   * @type {Map<string, {viewed: string, left: boolean, call: string, cueEnd: number}>} */
  #memory = new Map();

  /**
   * Returns how to show a row. Call it when the row, its selection or a field above has changed.
   * @param {Row} row @param {number} now the server's clock @returns {View}
   */
  sync(row, now) {
    const memory = this.#memory.get(row.id) ?? { viewed: "", left: false, call: "", cueEnd: 0 };
    this.#memory.set(row.id, memory);
    const phase = phaseOf(row), selected = row.id === this.selected;

    // An outcome is seen once its session has been opened and then left. This shows ahead of the server's word.
    const outcome = row.outcome ? [row.outcome, row.turnKey, row.completedAt].join() : "";
    if (memory.viewed !== outcome) Object.assign(memory, { viewed: "", left: false });
    if (selected && this.visible) memory.viewed = outcome;
    else if (!selected && memory.viewed) memory.left = true;

    // A call can be over before any snapshot shows it open.
    const call = row.toolActivityKey, age = now - (row.toolActivityAt ?? NaN);
    const fresh = this.visible && !this.reducedMotion && (phase === "thinking" || phase === "working") && call && age >= 0 && age <= CUE_MAX_AGE;
    if (!fresh) memory.cueEnd = 0;
    else if (call !== memory.call) memory.cueEnd = now + CUE_LENGTH;
    memory.call = call || memory.call;

    const seen = row.seen || memory.left, viewed = memory.viewed !== "", unread = row.unread && !viewed;
    const display = seen && phase !== "waiting" ? "idle" : phase;
    const cueEnd = phase === "thinking" && now < memory.cueEnd ? memory.cueEnd : 0;
    const active = selected || unread || display !== "idle";
    return { row, display, motion: cueEnd ? "working" : display, selected, active, viewed, seen, unread, cueEnd, outcome };
  }

  /** Drops a session that the server no longer has. @param {string} id */
  forget(id) { this.#memory.delete(id); }
}
