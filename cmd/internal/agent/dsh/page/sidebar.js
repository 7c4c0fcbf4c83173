// Keeps DSH's sidebar in step with buddy, and native whenever buddy is away.
/** @import {ListProps} from "../harness" */
/** @import {Group, Lists} from "./rows.js" */
import { request } from "../ui/feed.js";
import { watch } from "../ui/live.js";
import { openPalette } from "../ui/palette.js";
import { Avatars } from "./avatars.js";
import { Filter } from "./filter.js";
import { Folders } from "./folders.js";
import { ColourItem } from "./menu.js";
import { arrange, identify } from "./rows.js";
import { sheet } from "./style.js";

const REGION = '[data-slot="sidebar.workspaces"]';

export class Sidebar {
  #unloading;
  #live;
  /** @type {Lists | undefined} */ #lists;
  /** @type {Group[]} */ #groups = [];
  /** @type {Element | null} */ #region = null;
  /** The heading of each workspace that is known for certain. @type {Map<HTMLElement, string>} */ #headings = new Map();
  #queued = false;
  /** The plugin's settings. */
  #options = { cue: false };
  /** The colours that came with the connection on which those were asked for. @type {unknown} */ #optionsFor;
  /** Aborted when the sidebar turns native. */
  #present = new AbortController();

  #observer = new MutationObserver(() => this.#redraw());
  #avatars = new Avatars();
  #folders = new Folders();
  #filter = new Filter(() => this.#redraw());
  #colourItem = new ColourItem((heading) => this.#openPalette(heading));

  /** @param {AbortController} unloading */
  constructor(unloading) {
    this.#unloading = unloading;
    this.#live = watch(() => this.#redraw(), { signal: unloading.signal });
    unloading.signal.addEventListener("abort", () => this.#clear());
    const passively = { signal: unloading.signal, capture: true, passive: true };
    addEventListener("resize", () => this.#redraw(), passively);
    addEventListener("scroll", ({ target }) => target instanceof Node && this.#region?.contains(target) && this.#redraw(), passively);
  }

  /** Takes the lists from which DSH has just rendered. @param {Lists} lists @param {ListProps["actions"]} actions */
  update(lists, actions) {
    this.#safely(() => {
      this.#lists = lists;
      this.#groups = arrange(lists);
      this.#filter.connect(actions);
      this.#live.select(lists.sessions.current ?? null);
      this.#redraw();
    });
  }

  /** Draws once for a burst of changes, and before the browser paints any of them. */
  #redraw() {
    if (this.#queued) return;
    this.#queued = true;
    queueMicrotask(() => {
      this.#queued = false;
      this.#safely(() => this.#draw());
    });
  }

  /** A release of DSH that surprises the plugin gets its own sidebar back. @param {() => void} work */
  #safely(work) {
    try {
      if (!this.#unloading.signal.aborted) work();
    } catch (error) {
      console.warn("buddy:", error);
      this.#unloading.abort();
    }
  }

  #draw() {
    const live = this.#live, lists = this.#lists, groups = this.#groups;
    if (!lists || live.status !== "live" || !live.colors) return this.#clear();
    const region = this.#findRegion();
    if (!region) return;
    if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
    if (live.colors !== this.#optionsFor) { // a change of settings restarts buddy
      this.#optionsFor = live.colors;
      request("options.json").then((options) => (this.#options = options, this.#redraw()), () => {});
    }

    const found = identify(region, lists, groups), dotted = this.#dotted(lists);
    const projects = new Map(groups.flatMap(({ key, members }) => members.map(({ id }) => [id, key])));
    this.#headings = found.headings;
    const known = lists.sessions.phase === "ready" && lists.workspaces.phase === "ready" ? groups : [];
    this.#filter.draw(region, found, known, (id) => dotted.has(id) || (live.views.get(id)?.active ?? id === live.selected));
    this.#avatars.draw([...found.rows], live, projects, { dotted, cue: this.#options.cue });
    this.#folders.draw(found.headings, live);
    this.#colourItem.draw(found.headings);
    this.#observer.takeRecords(); // those were ours: React renders later what the filter asked for
  }

  /** Returns the sessions of which DSH's mark says something that their avatar does not.
   * @param {Lists} lists */
  #dotted({ sessions: { ids, byId } }) {
    /** @type {Set<string>} */ const dotted = new Set();
    for (const { id, running, completed, pendingInteraction, origin, parentId = "" } of ids.flatMap((id) => byId[id] ?? [])) {
      const view = this.#live.views.get(id), idle = (view?.display ?? "idle") === "idle";
      if (pendingInteraction ? view?.display !== "waiting" : idle && (running || completed && !view?.row.turnKey)) dotted.add(id);
      // Subagents have no rows, so their parent's mark stands for them.
      if (running && origin === "subagent" && !byId[parentId]?.running) dotted.add(parentId);
    }
    return dotted;
  }

  /** Watches the list and the menus, but not the conversation, which changes with every word. */
  #findRegion() {
    if (this.#region?.isConnected) return this.#region;
    const region = this.#region = document.querySelector(REGION);
    this.#observer.disconnect();
    this.#observer.observe(document.body, { childList: true, subtree: !region });
    if (!region) return null;
    this.#observer.observe(document.documentElement, { attributeFilter: ["lang"] });
    this.#observer.observe(region, { subtree: true, childList: true, attributeFilter: ["data-row-key", "aria-expanded"] });
    for (let parent = region.parentElement; parent; parent = parent.parentElement) {
      if (parent !== document.documentElement) this.#observer.observe(parent, { childList: true });
    }
    return region;
  }

  /** @param {HTMLElement} anchor a group's heading */
  #openPalette(anchor) {
    const { key, title = "", path } = this.#groups.find((group) => group.key === this.#headings.get(anchor)) ?? {};
    if (key) openPalette({ project: key, name: title, path, anchor, signal: this.#present.signal });
  }

  #clear() {
    this.#present.abort();
    this.#present = new AbortController();
    this.#observer.disconnect();
    this.#region = null;
    for (const part of [this.#avatars, this.#folders, this.#colourItem, this.#filter]) part.clear();
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((other) => other !== sheet);
  }
}
