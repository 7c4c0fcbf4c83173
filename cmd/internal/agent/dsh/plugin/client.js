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

      // A failed import cannot be repeated, so ask first. Without the plugin, any path gives DSH's index page.
      const served = () => fetch(entry, { signal }).then((r) => r.ok && r.headers.get("content-type")?.includes("javascript"), () => false);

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
