// Notes on the elements of a card of HTML. Pins and text stay in the page, where
// the card can neither read nor forge them; the frame only says where things are.
/** @import {Box, Comment, Order, Spot} from "./types" */
import { element } from "../ui/dom.js";
import { button } from "./button.js";
import { words } from "./words.js";

/** @typedef {Comment & {id: number, box?: Box, pin: HTMLButtonElement}} Note */

/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Enter: 0, " ": 0 };

export class Comments {
  /** It lies over the frame. */
  layer = element("div", { className: "layer" });
  list = element("ol", { className: "notes" });
  /** It begins the choice of an element, for touch and keyboard. */
  button = button("comment", () => this.#choose(Boolean(this.#picker.hidden)), "quiet");

  #order;
  #changed;
  #frozen = false;
  #lastId = 0;
  /** @type {Note[]} */ #notes;
  /** The one being written, which is not among the notes while it is new. @type {Note | undefined} */ #editing;

  #outline = element("div", { className: "outline", hidden: true });
  #hint = element("p", { role: "status" });
  #picker = element("div", { className: "picker", tabIndex: -1, role: "application", hidden: true }, this.#hint);
  #about = element("p", {});
  #text = element("textarea", { rows: 3 });
  #keys = element("small", {});
  #box = element("div", { className: "note-box", role: "dialog", hidden: true },
    this.#about, this.#text, element("div", {}, this.#keys, button("save", () => this.finish(), "primary")));

  /** @param {Comment[]} saved @param {(order: Order) => void} order @param {() => void} changed */
  constructor(saved, order, changed) {
    this.#order = order;
    this.#changed = changed;
    this.#notes = saved.map((comment) => this.#newNote(comment));
    this.layer.append(this.#outline, this.#picker, this.#box);

    const picker = this.#picker;
    /** @param {boolean} pick */
    const point = (pick) => (/** @type {MouseEvent} */ { offsetX: x, offsetY: y }) => order({ type: "point", x, y, pick });
    picker.onpointermove = point(false);
    picker.onclick = point(true);
    picker.onkeydown = (event) => {
      if (event.key === "Escape") this.#choose(false);
      else if (Object.hasOwn(STEPS, event.key)) order({ type: "step", by: STEPS[event.key] });
      else return;
      event.preventDefault();
    };
    this.#text.oninput = changed;
    this.#box.onkeydown = (event) => {
      if (event.isComposing) return;
      if (event.key === "Escape") this.#close();
      else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.finish();
      else return;
      event.preventDefault();
    };
  }

  /** The comments, with the one being written. @returns {Comment[]} */
  get value() {
    return this.#all
      .map((note) => ({ selector: note.selector, label: note.label, text: note === this.#editing ? this.#text.value.trim() : note.text }))
      .filter(({ text }) => text);
  }

  get #all() { return [...new Set([...this.#notes, this.#editing ?? []].flat())]; }

  /** @param {boolean} frozen */
  freeze(frozen) {
    this.#frozen = frozen;
    this.button.disabled = frozen;
    if (frozen) this.#picker.hidden = this.#outline.hidden = true;
    if (frozen && this.#editing) this.finish();
    this.#render();
  }

  /** Shows another tab's comments. @param {Comment[]} saved */
  replace(saved) {
    if (JSON.stringify(saved) === JSON.stringify(this.value)) return;
    this.#notes = saved.map((comment) => this.#newNote(comment));
    this.#editing = undefined;
    this.#box.hidden = this.#outline.hidden = true;
    this.track();
    this.#render();
  }

  /** Asks the frame to report where the notes' elements are. */
  track() { this.#order({ type: "track", anchors: this.#all.map(({ id, selector }) => ({ id, selector })) }); }

  /** @param {Map<unknown, Spot>} places by id */
  place(places) {
    for (const note of this.#all) {
      const spot = places.get(note.id);
      Object.assign(note, { box: spot?.box, selector: spot?.selector ?? note.selector });
      this.#placePin(note);
    }
  }

  /** @param {Spot} spot */
  point({ box, label }) {
    if (this.#picker.hidden) return;
    this.#show(box);
    this.#picker.ariaLabel = label;
  }

  /** Begins a note. That moves the focus, which a card may not do unasked. @param {Spot} spot @param {boolean} gesture */
  pick(spot, gesture) {
    if (!this.#frozen && (gesture || !this.#picker.hidden)) this.#edit(this.#newNote({ ...spot, text: "" }));
  }

  /** Saves the note being written. An empty one is deleted. */
  finish() {
    if (this.#editing) this.#editing.text = this.#text.value.trim();
    this.#notes = this.#all.filter(({ text }) => text);
    this.#close();
  }

  /** @param {Comment & {box?: Box}} comment @returns {Note} */
  #newNote(comment) {
    const note = { ...comment, id: ++this.#lastId, pin: element("button", { className: "pin", hidden: true }) };
    note.pin.onclick = () => this.#frozen || this.#edit(note);
    return note;
  }

  /** @param {boolean} choosing */
  #choose(choosing) {
    if (this.#editing) this.finish();
    this.#picker.hidden = !choosing;
    this.#outline.hidden = true;
    (choosing ? this.#picker : this.button).focus({ preventScroll: true });
    this.#render();
  }

  /** @param {Note} note */
  #edit(note) {
    this.#choose(false);
    this.#editing = note;
    this.#about.textContent = note.label;
    this.#text.value = note.text;
    this.#box.hidden = false;
    const { x = 0, y = 0, height = 0 } = note.box ?? {}, { offsetWidth, offsetHeight } = this.#box;
    // Below its element if there is room, else above, and in any case inside the frame.
    const top = y + height + offsetHeight + 16 <= this.layer.clientHeight ? y + height + 8 : y - offsetHeight - 8;
    this.#box.style.left = `clamp(8px, ${x}px, 100% - ${offsetWidth + 8}px)`;
    this.#box.style.top = `clamp(4px, ${top}px, 100% - ${offsetHeight + 4}px)`;
    if (note.box) this.#show(note.box);
    this.#text.focus();
    this.track();
  }

  #close() {
    if (this.#box.matches(":focus-within")) this.button.focus({ preventScroll: true });
    this.#editing = undefined;
    this.#box.hidden = this.#outline.hidden = true;
    this.track();
    this.#render();
    this.#changed();
  }

  /** @param {Box} box */
  #show({ x, y, width, height }) {
    this.#outline.hidden = false;
    Object.assign(this.#outline.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  }

  /** @param {Note} note */
  #placePin({ pin, box }) {
    pin.hidden = !box?.width || box.y + box.height < 0 || box.y > this.layer.clientHeight;
    if (!box) return;
    pin.style.left = `clamp(21px, ${box.x - 2}px, 100%)`;
    pin.style.top = `clamp(21px, ${box.y}px, 100%)`;
    pin.classList.toggle("east", box.x > this.layer.clientWidth / 2);
    pin.classList.toggle("south", box.y > this.layer.clientHeight / 2);
  }

  #render() {
    const say = words();
    this.#hint.textContent = this.#picker.ariaLabel = say.pickHint;
    this.#text.placeholder = this.#text.ariaLabel = this.#box.ariaLabel = say.note;
    this.#keys.textContent = say.noteHint;
    this.button.ariaPressed = String(!this.#picker.hidden);
    for (const pin of this.layer.querySelectorAll(".pin")) pin.remove();
    this.list.replaceChildren(...this.#notes.map((note, i) => {
      const twins = this.#notes.slice(0, i).filter(({ selector }) => selector === note.selector).length;
      note.pin.style.marginLeft = `${22 * twins}px`;
      note.pin.replaceChildren(`${i + 1}`, element("span", { role: "tooltip" }, note.text));
      this.#picker.before(note.pin);
      this.#placePin(note);
      const remove = () => {
        this.#notes = this.#notes.filter((other) => other !== note);
        if (this.#editing === note) this.#editing = undefined;
        this.finish();
        this.button.focus();
      };
      return element("li", {}, element("b", {}, `${i + 1}`), element("p", {}, element("q", {}, note.label), note.text),
        ...this.#frozen ? [] : [button("edit", () => this.#edit(note), "quiet"), button("delete", remove, "quiet")]);
    }));
  }
}
