/** Returns an element that is known to exist, as the class that it is known to be.
 * @template {Element} T @param {string} selector @param {new () => T} _class @param {ParentNode} [root] */
export const find = (selector, _class, root = document) => /** @type {T} */ (root.querySelector(selector));

/** Writes text only if it is new, which spares layout and keeps a selection. @param {string} selector @param {string} text */
export function write(selector, text) {
  const element = find(selector, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

let noticeTimer = 0;

/** Tells the user something for a few seconds. @param {string} message */
export function notify(message) {
  write("#notice", message);
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => write("#notice", ""), 1500 + 60 * message.length);
}
