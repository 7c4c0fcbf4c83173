// The script that DSH loads into its pages. The rest comes from buddy serve,
// and so always matches the widget and the routes.
/** @import {ClientContext} from "../harness" */

window.__ModuleLoader__.load({
  id: "dsh-buddy",
  factory: (require) => ({
    name: "dsh-buddy",
    inject: ["slots", "sessions", "workspaces"],
    apply(/** @type {ClientContext} */ ctx) {
      const unloading = new AbortController(), { signal } = unloading;
      const entry = "/buddy/dsh/main.js";
      let explained = false;

      /** A failed import cannot be repeated, so ask first. Without the plugin, any path gives DSH's index page. */
      async function served() {
        const response = await fetch(entry, { signal }).catch(() => undefined);
        if (response?.status === 501 && !explained) console.warn(`buddy: ${(await response.json()).error}`);
        explained ||= response?.status === 501;
        return response?.ok && response.headers.get("content-type")?.includes("javascript");
      }

      async function load() {
        while (!signal.aborted && !await served()) await new Promise((resume) => setTimeout(resume, 2000));
        if (signal.aborted) return;
        /** @type {typeof import("../page/main.js")} */
        const { start } = await import(entry);
        if (!signal.aborted) start(ctx, require("react"), unloading);
      }

      ctx.effect(() => () => unloading.abort());
      // Thrown, an error would replace the whole of DSH's page.
      load().catch((error) => {
        unloading.abort();
        console.warn("buddy:", error);
      });
    },
  }),
});
