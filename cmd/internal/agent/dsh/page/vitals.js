// Draws each call of buddy_vitals in the message stream.
/** @import {React, ToolViewProps} from "../harness" */
import { argumentsOf } from "./call.js";

await import(new URL("../vitals/card.js", import.meta.url).href);

/** @param {React} react */
export function toolView(react) {
  /** @param {ToolViewProps} props */
  return function Vitals({ callId, block }) {
    const { kind, meta, isError, content = [] } = block, card = react.useRef(/** @type {Element | null} */ (null));
    react.useLayoutEffect(() => {
      if (card.current && meta) Object.assign(card.current, { saved: meta });
    }, [callId, kind]);
    // In PTC mode DSH stores no reading with the call, so the card takes its own.
    if (kind && !isError) {
      return react.createElement("buddy-vitals", { ref: card, scope: argumentsOf(block)?.scope, style: { maxWidth: 560, margin: "8px 0" } });
    }
    // The call is under way, or has failed.
    const children = ["buddy_vitals", ...content.map(({ text }) => text)].join(" · ");
    return react.createElement("p", { children, style: { margin: "4px 0", color: "var(--dsw-alias-label-secondary)", fontSize: 13 } });
  };
}
