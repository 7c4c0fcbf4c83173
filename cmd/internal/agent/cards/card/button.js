import { element } from "../ui/dom.js";
import { words } from "./words.js";

/** @typedef {"source" | "dismiss" | "handBack" | "comment" | "save" | "edit" | "delete" | "add" | "connect" | "rename" | "undo" | "redo" | "runScripts"} Word */

/** Makes a button that says one of our words. @param {Word} name @param {() => void} onclick */
export const button = (name, onclick, className = "") => element("button", { name, className, onclick }, words()[name]);

/** Puts such buttons into the page's present language. @param {ParentNode} root */
export function relabel(root) {
  for (const each of root.querySelectorAll("button")) {
    if (each.name) each.textContent = words()[/** @type {Word} */ (each.name)];
  }
}
