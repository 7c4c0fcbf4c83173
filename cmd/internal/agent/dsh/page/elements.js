// Small parts of what the plugin adds to DSH's page.

/** Returns a 16 px line drawing like DSH's own. @param {string} path */
export function icon(path) {
  const template = document.createElement("template");
  template.innerHTML = `<svg class="buddy-icon" width="16" height="16" aria-hidden="true"><path d="${path}"/></svg>`;
  return template.content;
}

/** A Flag is an attribute on some of DSH's elements, which remembers where it is. */
export class Flag {
  #name;
  /** @type {Set<Element>} */ #marked = new Set();

  /** @param {string} name */
  constructor(name) { this.#name = name; }

  /** Sets it on these elements, and on no others. @param {Element[]} elements */
  keepOn(elements) {
    const marked = new Set(elements);
    for (const element of this.#marked) if (!marked.has(element)) element.removeAttribute(this.#name);
    for (const element of marked) element.toggleAttribute(this.#name, true);
    this.#marked = marked;
  }
}
