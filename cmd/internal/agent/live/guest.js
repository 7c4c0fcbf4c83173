// Runs in a frame of buddy's origin, where the dashboard's key is stored. It
// trades that for the key of one allowed origin, which alone can receive it.
const guest = new URLSearchParams(location.search).get("origin") ?? "";

async function requestKey() {
  const headers = { "Buddy-Key": localStorage.getItem(`buddy key ${new URL(".", location.href)}`) ?? "" };
  const { key = "" } = await (await fetch(location.href, { method: "POST", headers })).json();
  parent.postMessage({ buddyKey: key }, guest);
}

/** The server may be restarting. */
const keepTrying = () => void requestKey().catch(() => setTimeout(keepTrying, 1000));
addEventListener("storage", keepTrying); // the browser has signed in
keepTrying();

export {};
