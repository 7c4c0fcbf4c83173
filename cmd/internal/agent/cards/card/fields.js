/** @import {Fault, Fields} from "./types" */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement | HTMLElement} Control */

/** Reads, restores and checks the controls of a card's HTML. It travels as text, like the bridge. */
export function fieldAccess() {
  const CONTROLS = "input:not([type=submit], [type=button], [type=reset], [type=image]), select, textarea, [contenteditable]:not([contenteditable=false])";

  /** @param {Control} control */
  const typeOf = (control) => "type" in control ? control.type : "editable";
  /** @param {Control} control @returns {control is HTMLInputElement} */
  const isChoice = (control) => ["checkbox", "radio"].includes(typeOf(control));
  /** @param {Control} control */
  const labelOf = (control) => [...("labels" in control && control.labels?.[0]?.childNodes) || []]
    .filter((node) => !node.contains(control)).map((node) => node.textContent).join("").replace(/\s+/g, " ").trim() || control.ariaLabel;
  /** Even a control that its author did not name has what the user typed. @param {Control} control */
  const nameOf = (control) => control.dataset.visualField || control.getAttribute("name") || control.id ||
    labelOf(control) || control.getAttribute("placeholder") || "field";
  /** Without a value, all the choices of a group would read "on". @param {HTMLInputElement} choice @param {Control[]} group */
  const valueOf = (choice, group) => group.length > 1 && !choice.hasAttribute("value") && labelOf(choice) || choice.value;

  /** @param {ParentNode} root @returns {Control[]} */
  const controlsIn = (root) => [...root.querySelectorAll("*")].flatMap((each) =>
    each.shadowRoot ? controlsIn(each.shadowRoot) : each instanceof HTMLElement && each.matches(CONTROLS) ? each : []);

  function groups() {
    /** @type {Map<string, Control[]>} */ const byName = new Map();
    for (const control of controlsIn(document)) {
      const name = nameOf(control);
      if (!byName.get(name)?.push(control)) byName.set(name, [control]);
    }
    return byName;
  }

  /** @param {boolean} withPasswords */
  function read(withPasswords) {
    /** @type {Fields} */ const fields = Object.create(null);
    for (const [name, group] of groups()) {
      const values = group.flatMap((control) => {
        if (isChoice(control)) return control.checked ? valueOf(control, group) : [];
        if (control instanceof HTMLSelectElement && control.multiple) return [...control.selectedOptions].map(({ value }) => value);
        if (typeOf(control) === "password" && !withPasswords) return "";
        if (control instanceof HTMLInputElement && control.files) return control.files[0]?.name ?? ""; // its value is a false path
        return "value" in control ? control.value : control.innerText;
      });
      const types = group.map(typeOf), others = types.filter((type) => type !== "radio").length;
      const isList = values.length > 1 || others && types.length > 1 || types[0] === "checkbox" || types[0] === "select-multiple";
      if (isList || values.length) fields[name] = isList ? values : values[0];
    }
    return fields;
  }

  /** @param {Fields} fields */
  function restore(fields) {
    /** Reports whether that is a change. @template T @param {T} object @param {keyof T} key @param {any} value */
    const set = (object, key, value) => object[key] !== value && (object[key] = value, true);
    for (const [name, group] of groups()) {
      if (!Object.hasOwn(fields, name)) continue;
      const values = [fields[name]].flat(); // in the order of their controls
      const take = (/** @type {string} */ value) => values[0] === value && values.shift() !== undefined;
      /** @param {Control} control */
      const fill = (control) => {
        if (isChoice(control)) return set(control, "checked", take(valueOf(control, group))) && (control.checked || control.type === "checkbox");
        if (control instanceof HTMLSelectElement && control.multiple) return [...control.options].filter((o) => set(o, "selected", take(o.value))).length;
        const value = values.shift();
        if (value === undefined || typeOf(control) === "file" || typeOf(control) === "password" && !value) return false;
        return "value" in control ? set(control, "value", value) : set(control, "innerText", value);
      };
      // So that a script which mirrors the control catches up.
      for (const control of group.filter(fill)) for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  /** Returns the fields that break a rule such as `required`, and shows the user the first. @returns {Fault[]} */
  function check() {
    const invalid = /** @type {HTMLInputElement[]} */ (controlsIn(document)).filter((control) => control.matches(":invalid") && !control.form?.noValidate);
    invalid[0]?.reportValidity();
    return invalid.map((control) => ({ name: nameOf(control), text: `${labelOf(control) || nameOf(control)}: ${control.validationMessage}` }));
  }

  return { read, restore, check };
}
