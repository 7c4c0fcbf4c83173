// Draws each call of buddy_card in the message stream.
/** @import {React, ToolBlock, ToolViewProps} from "../harness" */
/** @import {Ending} from "../card/types" */
import { CardView } from "../card/view.js";
import { argumentsOf, parse } from "./call.js";

/** @param {React} react */
export function toolView(react) {
  /** @param {ToolViewProps} props */
  return function Card({ sessionId: session, callId: call, block }) {
    const holder = react.useRef(/** @type {Element | null} */ (null)), view = react.useRef(/** @type {CardView | null} */ (null));
    react.useLayoutEffect(() => {
      const stop = new AbortController();
      const { element } = view.current = new CardView({ session, call }, { signal: stop.signal, given: argumentsOf(block) });
      holder.current?.append(element);
      return () => {
        stop.abort();
        element.remove();
      };
    }, [session, call]);
    react.useLayoutEffect(() => {
      if (block.kind) view.current?.settle(endingOf(block));
    }, [session, call, block.kind]);
    return react.createElement("div", { ref: holder, style: { margin: "8px 0" } });
  };
}

/** @param {ToolBlock} block @returns {Ending} */
function endingOf({ content = [], isError, error }) {
  const text = content.map((part) => part.text ?? "").join("");
  if (!isError) return { answer: parse(text)?.answer };
  if (error?.code?.startsWith("ABORTED")) return { answer: { action: "cancelled", payload: { fields: {} }, state: null, comments: [] } };
  return error?.code === "TOOL_OUTCOME_UNKNOWN" ? {} : { error: text };
}
