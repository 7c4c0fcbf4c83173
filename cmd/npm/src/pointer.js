// Turns the pointer's place into a gaze.

/** Where the pointer last was in each document, for an avatar that starts to follow it. @type {WeakMap<Document, PointerEvent>} */
const lastSeen = new WeakMap();

/** Calls back with "x,y" whenever the pointer or the element moves, and with "" when the pointer leaves.
 * @param {Element} element @param {(gaze: string) => void} onGaze @param {AbortSignal} signal */
export function followPointer(element, onGaze, signal) {
  const document = element.ownerDocument;
  const aim = () => {
    const pointer = lastSeen.get(document);
    if (!pointer) return onGaze("");
    const { x, y, width, height } = element.getBoundingClientRect();
    const across = pointer.clientX - x - width / 2, down = pointer.clientY - y - height / 2;
    // As if the pointer were a little in front of the screen: further for a larger avatar.
    const distance = Math.hypot(across, down, 40 + Math.min(width, height) / 2);
    onGaze(`${(across / distance).toFixed(3)},${(down / distance).toFixed(3)}`);
  };
  const options = { signal, passive: true, capture: true };
  for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
    document.addEventListener(type, (event) => { lastSeen.set(document, event); aim(); }, options);
  }
  document.addEventListener("pointerout", ({ relatedTarget }) => {
    if (relatedTarget) return;
    lastSeen.delete(document);
    aim();
  }, options);
  document.addEventListener("scroll", aim, options);
  aim();
}
