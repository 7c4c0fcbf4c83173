// What the tests ask of DSH's page. Ids come from React's own tree, which the plugin never reads.
{
  const $ = (selector, parent = document) => parent?.querySelector(selector);
  const $$ = (selector, parent = document) => [...parent.querySelectorAll(selector)];
  const REGION = '[data-slot="sidebar.workspaces"]';

  function prop(element, read) {
    const key = Object.keys(element).find((name) => name.startsWith("__reactFiber"));
    for (let fiber = element[key]; fiber; fiber = fiber.return) {
      const value = read(fiber.memoizedProps ?? {});
      if (value !== undefined) return value;
    }
  }
  const idOf = (row) => prop(row, (props) => props.node?.id);
  const keyOf = (heading) => prop(heading, (props) => props.group?.key);
  const rows = () => $$(`${REGION} div[role=treeitem][aria-selected]`);
  const headings = () => $$(`${REGION} [role=treeitem][aria-expanded]`);
  const row = (id) => rows().find((each) => idOf(each) === id);
  const heading = (key) => headings().find((each) => keyOf(each) === key);
  const avatar = (id) => $("buddy-avatar", row(id) ?? null);
  const drawing = (id) => $("[role=img]", avatar(id)?.shadowRoot ?? null);
  const visible = (element) => element?.checkVisibility() ?? false;
  const hex = (element) => element &&
    `#${getComputedStyle(element).color.match(/\d+/g).slice(0, 3).map((n) => (+n).toString(16).padStart(2, "0")).join("")}`;
  const folder = (key) => $("[class*=_folder]", heading(key) ?? null);
  const overflow = (key) => $("[class*=_sessionOverflowButton]", heading(key)?.closest("[class*=_groupSection]") ?? null);

  Object.assign(window, {
    $, $$, idOf, keyOf, rows, headings, row, heading, avatar, visible, folder, overflow,
    region: () => $(REGION),
    label: (id) => drawing(id)?.ariaLabel,
    ink: (id) => hex(drawing(id)),
    tint: (key) => hex(folder(key)),
    isOpen: (key) => heading(key)?.ariaExpanded === "true",
    dot: (id) => $$("[data-state]", row(id) ?? new DocumentFragment()).find(visible)?.dataset.state,
    named: (text) => $$("button, [role^=menuitem], [role=radio]").find((each) => visible(each) && (each.ariaLabel === text || each.textContent.trim() === text)),
    palette: (selector) => $(selector, $(".buddy-palette")?.shadowRoot ?? null),
    inCard: (i, selector) => $$(selector, $$("buddy-vitals")[i]?.shadowRoot ?? new DocumentFragment()),
    shown: () => rows().filter(visible).map(idOf),
    identified: () => rows().length > 0 && rows().every((each) => $("buddy-avatar", each)?.dataset.session === idOf(each)),
    misidentified: () => $$("buddy-avatar").filter((each) => each.dataset.session !== idOf(each.closest("[role=treeitem]"))).length,
    native: () => !/buddy/.test($(REGION).outerHTML) && !$(".buddy-palette") && !document.adoptedStyleSheets.length,
    get: async (path) => (await fetch(`/buddy/${path}`)).json(),
    phase: async (id) => (await window.get("state.json")).sessions?.find((each) => each.id === id)?.phase,
  });
}
