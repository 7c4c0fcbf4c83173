// Importing this module fills in the page's lists of characters, states, moods, shapes and inks.
import { lists } from "./catalogue.js";
import { character, characters } from "./characters.js";

const isMood = (/** @type {string} */ name) => lists.moods.some((mood) => mood.name.toLowerCase() === name.toLowerCase());
lists.moods.unshift(...(character?.motions ?? []).filter((name) => !isMood(name)).map((name) => ({ name })));
lists.characters = characters.map(({ name }) => ({ name }));

/** Replaces each $word in a node's attributes and text. @param {Node} node @param {Record<string, string>} words */
function fill(node, words) {
  if (node.nodeValue) node.nodeValue = node.nodeValue.replace(/\$(\w+)/g, (_, word) => words[word]);
  for (const part of [...node instanceof Element ? node.attributes : [], ...node.childNodes]) fill(part, words);
}

/** Repeats each <template data-each> for the items of the list that it names. @param {ParentNode} root */
function expand(root) {
  for (const template of root.querySelectorAll("template")) {
    expand(template.content);
    const { each } = template.dataset;
    if (!each) continue;
    template.replaceWith(...lists[each].map((item, i) => {
      const copy = /** @type {DocumentFragment} */ (template.content.cloneNode(true));
      fill(copy, { ...item, id: item.name.toLowerCase(), number: `${i + 1}` });
      if (i > 0) copy.querySelector("[checked]")?.removeAttribute("checked");
      return copy;
    }));
  }
}

expand(document);
