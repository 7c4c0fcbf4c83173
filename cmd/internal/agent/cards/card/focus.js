/** How soon, in ms, a frame that takes the focus must show a gesture; and how lately the user must not have typed. */
const PROOF = 500, TYPING = 300;

/**
 * Notices a frame that takes the focus from one of the page's text fields unasked.
 * Browsers allow that, and would count the user's next key as a gesture in the frame.
 * @param {Element} frame @param {() => void} caught @param {AbortSignal} signal
 * @returns {() => void} to be called whenever the frame shows a gesture
 */
export function guardFocus(frame, caught, signal) {
  let typedAt = -Infinity, tabbing = false, provedAt = -Infinity;
  addEventListener("keydown", ({ key }) => {
    typedAt = performance.now();
    tabbing = key === "Tab";
  }, { capture: true, signal });
  addEventListener("focusout", (event) => {
    const [field] = event.composedPath(), now = performance.now(), typing = now - typedAt < TYPING;
    const card = /** @type {ShadowRoot} */ (frame.getRootNode());
    if (!(field instanceof HTMLElement) || !field.matches(":read-write") || typing && tabbing) return;
    setTimeout(() => {
      if (card.activeElement !== frame) return;
      setTimeout(() => {
        if (!typing && provedAt > now - PROOF) return;
        caught();
        field.focus();
      }, typing ? 0 : PROOF);
    });
  }, { capture: true, signal });
  return () => { provedAt = performance.now(); };
}
