// A Content Security Policy stops neither WebRTC nor a connection opened on a hint, and
// a script can get back from a new frame whatever is taken from its own. Only the
// header Connection-Allowlist stops those. Where it has no effect, a card's scripts stay off.

let isolated = false;

/** Reports whether that header binds the outer frame: it then cannot fetch what this page can. @param {Window} outer */
export async function isIsolated(outer) {
  const reaches = (/** @type {Window} */ from) => from.fetch(import.meta.url, { cache: "no-store" }).then(() => true, () => false);
  const page = outer.document;
  // A frame that has been moved or removed meanwhile fails too.
  return isolated ||= !await reaches(outer) && await reaches(window) && page.defaultView !== null;
}

/** A guess, which only decides whether the user is offered to run them. @param {string} html */
export const hasScripts = (html) => /<script|<[^<>]*\son[a-z]+\s*=/i.test(html);

/**
 * Runs in a card's frame, whose policy holds back the card's scripts, and shows the
 * HTML without what else could open a connection. It travels as text, like the bridge.
 * @param {string} html
 */
export function drawWithoutScripts(html) {
  const parsed = new DOMParser().parseFromString(html, "text/html"), { body, documentElement } = document;
  for (const each of parsed.querySelectorAll("link, meta, iframe, frame, object, embed, noscript")) each.remove();
  for (const link of parsed.querySelectorAll(":is(a, area)[href]:not([href^='#'])")) link.setAttribute("href", "#");
  for (const [from, to] of [[parsed.documentElement, documentElement], [parsed.body, body]]) {
    for (const attribute of [...from.attributes]) to.setAttributeNode(from.removeAttributeNode(attribute));
  }
  body.append(...parsed.head.childNodes, ...parsed.body.childNodes);
}
