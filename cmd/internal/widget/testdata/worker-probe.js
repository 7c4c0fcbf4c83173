// It runs before the engine's worker, to count its callbacks for probe.js.
{
  let callbacks = 0;
  for (const name of ["setTimeout", "requestAnimationFrame"]) {
    const call = self[name].bind(self);
    self[name] = (...args) => (callbacks++, call(...args));
  }
  addEventListener("message", (event) => {
    if (event.data !== "probe") return;
    event.stopImmediatePropagation();
    event.ports[0].postMessage(callbacks);
  });
}
