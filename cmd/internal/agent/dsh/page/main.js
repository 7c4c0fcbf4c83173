// Where the plugin's client begins, once buddy is serving.
/** @import {ClientContext, ListProps, React} from "../harness" */
import "../widget.js";
import { Sidebar } from "./sidebar.js";

const LIST_SLOT = "sidebar.workspaces", TOOL_SLOT = "tool.call.toolview";

/** Adds to DSH's page all that the plugin shows. Aborting takes it away again.
 * @param {ClientContext} ctx @param {React} react @param {AbortController} unloading */
export function start(ctx, react, unloading) {
  const sidebar = new Sidebar(unloading);
  // Loaded apart, so that the sidebar does not wait for them.
  for (const [key, loading] of Object.entries({ buddy_card: import("./card.js"), buddy_vitals: import("./vitals.js") })) {
    loading.then(({ toolView }) => {
      if (unloading.signal.aborted) return;
      const leave = ctx.slots.inject(TOOL_SLOT, () => ctx.slots.register({ name: TOOL_SLOT, key }, toolView(react)));
      unloading.signal.addEventListener("abort", leave);
    }).catch((error) => console.warn("buddy:", error));
  }

  /** @template T @param {import("../harness").Source<T>} source */
  const hookFor = (source) => {
    const subscribe = source.subscribe.bind(source), getSnapshot = source.getSnapshot.bind(source);
    return () => react.useSyncExternalStore(subscribe, getSnapshot);
  };
  const useSessions = hookFor(ctx.sessions.list), useWorkspaces = hookFor(ctx.workspaces.list);

  // React commits this with DSH's own list, so the sidebar is never told of an
  // order that the page does not have yet.
  /** @param {ListProps} props */
  function ListObserver({ useStore, actions }) {
    const lists = { sessions: useSessions(), workspaces: useWorkspaces(), view: useStore?.((view) => view) };
    react.useLayoutEffect(() => sidebar.update(lists, actions));
    return null;
  }

  const leave = ctx.slots.inject(LIST_SLOT, () => ctx.slots.inject("shell.overlay", () => {
    let unregister = () => {};
    const register = () => {
      unregister();
      unregister = ctx.slots.register({ name: "shell.overlay", id: "buddy", store: ctx.slots.entries(LIST_SLOT)[0]?.store }, ListObserver);
    };
    register();
    const unsubscribe = ctx.slots.subscribe(LIST_SLOT, register);
    return () => {
      unsubscribe();
      unregister();
    };
  }));
  unloading.signal.addEventListener("abort", leave);
}
