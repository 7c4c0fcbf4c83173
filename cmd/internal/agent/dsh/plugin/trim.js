// What of an event may leave DSH: ids, names and codes, but no prompt,
// argument, output or error message.

/** How deep buddy looks for an error's code. */
const MAX_CAUSES = 8;

/** @param {any} error @returns {object | undefined} */
function trimError(error, depth = MAX_CAUSES) {
  if (!error || !depth) return undefined;
  return { name: word(error.name), code: word(error.code), cause: trimError(error.error ?? error.cause, depth - 1) };
}

/** @param {unknown} value */
const word = (value) => typeof value === "string" ? value : undefined;

const nothing = () => ({});

/** The fields that buddy reads of each type, besides `turn`. @type {Record<string, (data: any) => object>} */
const FIELDS = {
  "turn/start": nothing,
  "step/start": nothing,
  "step/end": nothing,
  "assistant/chunk": nothing,
  "assistant/message": nothing,
  "assistant/attempt": nothing,
  "tool/call": ({ callId, name }) => ({ callId, name }),
  "tool/result": ({ message, callId, isError, error }) => ({
    callId: message?.source?.callId || message?.toolCallId || callId,
    isError: [message?.content?.[0]?.isError, message?.isError, isError].includes(true),
    error: trimError(error),
  }),
  "approval/asked": ({ id, toolName }) => ({ id, toolName }),
  "approval/decided": ({ id }) => ({ id }),
  "llm/retry": ({ retryId, delayMs, failure }) => ({ retryId, delayMs, failure: trimError(failure) }),
  "llm/retry-started": ({ retryId }) => ({ retryId }),
  "turn/end": ({ reason }) => ({ reason: { kind: reason?.kind, error: trimError(reason?.error) } }),
  "session/title": ({ title }) => ({ title }),
  "agent/status": ({ status }) => ({ status }),
  "agent/error": ({ error }) => ({ error: trimError(error) }),
};

/** In PTC mode the model's program calls the tools, questions among them. @type {Record<string, string>} */
const FROM_CODE = { "tool/code-dispatch-start": "tool/call", "tool/code-dispatch": "tool/result" };

/** Returns nothing for an event that means nothing to buddy, or that compaction has restated.
 * @param {import("../harness").SessionEvent} event @returns {object | undefined} */
export function trim({ type, seq, time, data, surfaceOp }) {
  if (Object.hasOwn(FROM_CODE, type)) return trim({ type: FROM_CODE[type], seq, time, data: { ...data, callId: data?.subCallId } });
  if (!Object.hasOwn(FIELDS, type) || surfaceOp instanceof Object) return undefined;
  return { type, seq, time, data: { turn: data?.turn, ...FIELDS[type](data ?? {}) } };
}
