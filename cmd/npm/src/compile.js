// Fetches and compiles the engine in a browser.

export async function compileEngine() {
  const url = new URL("./engine.bin", import.meta.url); // bundlers look for exactly this form
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok || !response.body || response.headers.get("Content-Type")?.startsWith("text/html")) throw new Error(`cannot load ${url}`);
  const module = response.body.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(module, { headers: { "Content-Type": "application/wasm" } }));
}
