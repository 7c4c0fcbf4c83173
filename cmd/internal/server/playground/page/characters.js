// The server's characters, and the edits that are saved to their files.
import { write } from "./dom.js";

/** @typedef {{characters: {name: string, file: string, motions: string[]}[] | null, revision: number, error?: string}} Roster */

const POLL_MS = 200;

/** @returns {Promise<Roster>} */
const download = async () => (await fetch(new URL("characters.json", import.meta.url))).json();

const first = await download();

export const characters = first.characters ?? [];

/** Returns the one that the address names. A new visit gets the server's first, as does one that has been renamed. */
export function addressedCharacter() {
  const wanted = new URLSearchParams(location.search).get("character");
  return characters.find(({ name }) => name === wanted) ?? (wanted || !location.search ? characters[0] : undefined);
}

/** The one whose motions the page lists. */
export const character = addressedCharacter();

/** Shows what is wrong with the files, and calls a listener once they hold other characters.
 * @param {() => void} listener */
export async function watchCharacters(listener) {
  for (let roster = first; roster.revision; roster = await download().catch(() => roster)) {
    write("#problem", roster.error ?? "");
    if (roster.revision !== first.revision) return listener();
    await new Promise((resume) => setTimeout(resume, POLL_MS));
  }
}
