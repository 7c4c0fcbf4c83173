// Every session's open cards, for the dashboard. One that ends stays until it is dismissed.
/** @import {Live} from "../ui/live.js" */
import { element, find } from "../ui/dom.js";
import { watch } from "../ui/live.js";
import { CardView } from "./view.js";
import { words } from "./words.js";

/** Cards drawn at a time, and ended ones kept. Each of HTML is two frames. */
const BATCH = 12;

/** @param {import("./types").Key} key */
const idOf = ({ session, call }) => JSON.stringify([session, call]);

/** @param {HTMLElement} container */
function showCards(container) {
  /** @type {Map<string, {view: CardView, session: string, asker: HTMLElement, dismiss: () => void}>} */
  const shown = new Map();
  let room = BATCH;
  const more = element("button", { hidden: true, onclick: () => { room += BATCH; update(live); } });
  container.ariaLabel = words().inbox;
  container.append(more);

  // The dashboard asks for a session's card, which may lie beyond those that are drawn.
  container.addEventListener("reveal", (event) => {
    const card = live.cards?.find(({ session }) => session === /** @type {CustomEvent} */ (event).detail), id = card && idOf(card);
    update(live, id);
    const target = shown.get(id ?? "")?.view.element;
    if (!target) return;
    event.preventDefault();
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  });

  /** @param {Live} live @param {string} [wanted] a card to draw in any case */
  function update({ cards = [], views, status }, wanted) {
    if (status === "refused") {
      for (const { dismiss } of shown.values()) dismiss();
      return;
    }
    const open = new Map(cards.map(({ session, call }) => [idOf({ session, call }), { session, call }]));
    const ended = [...shown].filter(([id]) => !open.has(id));
    let drawn = shown.size - ended.length;
    for (const [, { dismiss }] of ended.slice(0, -BATCH)) dismiss();
    for (const [id, key] of open) {
      if (drawn >= room && id !== wanted || shown.has(id)) continue;
      const stop = new AbortController(), asker = element("span", {});
      const dismiss = () => {
        stop.abort();
        shown.delete(id);
        view.element.remove();
      };
      const view = new CardView(key, { signal: stop.signal, aside: asker, dismiss });
      view.element.tabIndex = -1;
      // Behind the other open cards, but ahead of those that have ended.
      const [, last] = [...shown].findLast(([other]) => open.has(other)) ?? [];
      if (last) last.view.element.after(view.element);
      else container.prepend(view.element);
      shown.set(id, { view, session: key.session, asker, dismiss });
      drawn++;
    }
    for (const { session, asker } of shown.values()) {
      const row = views.get(session)?.row;
      const name = session.startsWith("ask:") ? row?.cwd?.split(/[\\/]/).at(-1) : row?.title;
      if (name && name !== asker.textContent) asker.textContent = name;
    }
    more.hidden = drawn >= open.size;
    more.textContent = words().more(open.size - drawn);
  }

  const live = watch((_, changed) => update(changed), { guest: false });
  update(live);
}

showCards(find("#questions"));
