// The editor of a card's graph.
/** @import {Card, Collected, Edge, Flow, Input, Node, Point} from "./types" */
import { element } from "../ui/dom.js";
import { button } from "./button.js";
import { History } from "./history.js";
import { arrow, freeSpot, HEAD_LENGTH, layOut, MARGIN, NODE } from "./layout.js";
import { words } from "./words.js";

const MAX_NODES = 200, MAX_HEIGHT = 900, TOOLBAR_HEIGHT = 44;
/** @type {Record<string, [number, number]>} */
const NUDGES = { ArrowLeft: [-8, 0], ArrowRight: [8, 0], ArrowUp: [0, -8], ArrowDown: [0, 8] };

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Element | string)} children */
function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
ruler.font = "12px system-ui, sans-serif"; // of an arrow's label, which is placed before it is in a page
const widthOf = (/** @type {string} */ label) => ruler.measureText(label).width;

const nameOf = (/** @type {Node} */ { id, label }) => label || id;

export class FlowEditor {
  #flow;
  #history;
  #report;
  #frozen = false;
  /** @type {Node | Edge | undefined} */ #selected;
  /** Set while an arrow is being drawn. @type {{from?: Node} | undefined} */ #connecting;
  /** @type {Map<Node | Edge, HTMLElement | SVGElement>} */ #shapes = new Map();
  /** The canvas's top left corner, which is negative if a given position is. */
  #origin;
  #usedIds;

  #add = button("add", () => this.#addNode());
  #connect = button("connect", () => this.#select(undefined, this.#connecting ? undefined : {}));
  #undo = button("undo", () => this.#travel(-1));
  #redo = button("redo", () => this.#travel(1));
  #rename = button("rename", () => this.#renameSelected());
  #delete = button("delete", () => this.#deleteSelected());
  #hint = element("small", { role: "status" });
  #toolbar = element("div", { className: "toolbar" }, this.#add, this.#connect, this.#undo, this.#redo, this.#rename, this.#delete, this.#hint);
  #canvas = element("div", { className: "canvas" });
  #scroller = element("div", { className: "scroller", tabIndex: -1 }, this.#canvas);
  element = element("div", { className: "flow" }, this.#toolbar, this.#scroller);

  /** @param {Card} card @param {Input} input @param {number} width @param {(input: Input) => void} changed */
  constructor({ flow: original = { nodes: [], edges: [] }, height }, input, width, changed) {
    const given = input.flow ?? original, nodes = layOut(given.nodes, given.edges, width, height - TOOLBAR_HEIGHT);
    /** @type {Flow} */
    const flow = this.#flow = { nodes, edges: structuredClone(given.edges) };
    this.#history = new History(flow);
    this.#report = () => changed({ flow: this.#flow });
    this.#usedIds = new Set([...original.nodes, ...nodes].map(({ id }) => id));
    const least = (/** @type {"x" | "y"} */ axis) => Math.min(0, ...nodes.map((node) => node[axis] < 0 ? node[axis] - MARGIN : 0));
    this.#origin = { x: least("x"), y: least("y") };
    this.#canvas.style.setProperty("--node-width", `${NODE.width}px`);
    this.#canvas.style.setProperty("--node-height", `${NODE.height}px`);
    this.#canvas.onpointerdown = ({ target }) => { if (target === this.#canvas) this.#select(undefined); };
    this.element.onkeydown = (event) => this.#press(event);
    // Tab selects whatever it passes on its way out, and Delete must not then fall on that.
    this.element.addEventListener("focusout", ({ relatedTarget: next }) => {
      if (next instanceof Element && !this.element.contains(next)) this.#select(undefined, this.#connecting);
    });
    this.element.style.height = `${Math.max(height, Math.min(this.#extent("y") + NODE.height + MARGIN + TOOLBAR_HEIGHT, MAX_HEIGHT))}px`;
    this.#draw();
  }

  /** @returns {Promise<Collected>} */
  async collect() {
    this.#canvas.querySelector("input")?.blur();
    return { input: { flow: this.#flow }, faults: [] };
  }

  /** Shows another tab's graph. @param {Input} input */
  replace({ flow }) {
    if (!flow) return;
    this.#history.record(this.#flow = flow, "another tab");
    for (const { id } of flow.nodes) this.#usedIds.add(id);
    this.#draw();
    this.#select(undefined);
  }

  /** @param {boolean} frozen */
  freeze(frozen) {
    this.#frozen = frozen;
    if (frozen) this.#canvas.querySelector("input")?.blur();
    this.#canvas.inert = frozen;
    if (frozen) this.#select(undefined);
    else this.#select(this.#selected, this.#connecting);
  }

  /** @param {"x" | "y"} axis */
  #extent(axis) { return Math.max(0, ...this.#flow.nodes.map((node) => node[axis] - this.#origin[axis])); }

  #draw() {
    this.#canvas.querySelector("input")?.blur();
    const head = svg("marker", { id: "head", viewBox: "0 0 10 10", refX: 9, refY: 5, markerUnits: "userSpaceOnUse", orient: "auto",
      markerWidth: HEAD_LENGTH, markerHeight: HEAD_LENGTH }, svg("path", { d: "M0 0L10 5L0 10L2 5z" }));
    this.#shapes.clear();
    const nodes = this.#flow.nodes.map((node) => this.#drawNode(node)), edges = this.#flow.edges.map((edge) => this.#drawEdge(edge));
    this.#canvas.replaceChildren(...nodes, svg("svg", {}, head, svg("g", { transform: `translate(${-this.#origin.x} ${-this.#origin.y})` }, ...edges)));
    this.#canvas.style.width = `${this.#extent("x") + NODE.width}px`;
    this.#canvas.style.height = `${this.#extent("y") + NODE.height + MARGIN}px`;
    this.#place();
  }

  /** @param {Node} node */
  #drawNode(node) {
    const shape = element("button", { className: "node", title: nameOf(node) }, element("span", {}, nameOf(node)));
    shape.dataset.id = node.id;
    shape.onfocus = () => this.#select(node, this.#connecting);
    shape.onclick = () => this.#choose(node);
    shape.ondblclick = () => this.#renameSelected();
    shape.onpointerdown = (down) => {
      if (down.button || this.#connecting) return;
      const { x, y } = node;
      shape.setPointerCapture(down.pointerId);
      shape.onpointermove = ({ clientX, clientY }) => this.#move(node, { x: x + clientX - down.clientX, y: y + clientY - down.clientY }, down);
      shape.onlostpointercapture = () => { shape.onpointermove = null; };
    };
    this.#shapes.set(node, shape);
    return shape;
  }

  /** @param {Edge} edge */
  #drawEdge(edge) {
    const shape = svg("g", { class: "edge", tabindex: 0, role: "button", "aria-label": this.#describe(edge) },
      svg("path", { class: "grip" }), svg("path", { "marker-end": "url(#head)" }), svg("text", {}, edge.label ?? ""));
    shape.onfocus = shape.onclick = () => this.#select(edge, this.#connecting);
    shape.ondblclick = () => this.#renameSelected();
    this.#shapes.set(edge, shape);
    return shape;
  }

  /** @param {string} id */
  #node(id) { return /** @type {Node} */ (this.#flow.nodes.find((node) => node.id === id)); }

  /** @param {Edge} edge */
  #arrowOf(edge) {
    const { nodes, edges } = this.#flow, returned = edges.some(({ from, to }) => from === edge.to && to === edge.from);
    return arrow(this.#node(edge.from), this.#node(edge.to), nodes, returned, widthOf(edge.label ?? ""));
  }

  /** @param {Node} [moved] the only node that has */
  #place(moved) {
    const { nodes, edges } = this.#flow;
    for (const node of moved ? [moved] : nodes) this.#put(this.#shapes.get(node), node);
    for (const edge of edges.filter(({ from, to }) => !moved || from === moved.id || to === moved.id)) {
      const { path, middle } = this.#arrowOf(edge), [grip, line, label] = this.#shapes.get(edge)?.children ?? [];
      for (const each of [grip, line]) each.setAttribute("d", path);
      label.setAttribute("transform", `translate(${middle.x} ${middle.y})`);
    }
  }

  /** @param {ElementCSSInlineStyle | undefined} shape @param {Point} at */
  #put(shape, { x, y }) { shape?.style.setProperty("translate", `${x - this.#origin.x}px ${y - this.#origin.y}px`); }

  /** @param {Node} node @param {Point} to @param {unknown} gesture */
  #move(node, to, gesture) {
    const { x, y } = this.#origin, { clientWidth, clientHeight } = this.#canvas;
    node.x = Math.round(Math.min(Math.max(to.x, x), x + clientWidth - NODE.width));
    node.y = Math.round(Math.min(Math.max(to.y, y), y + clientHeight - NODE.height));
    this.#place(node);
    this.#changed(gesture);
  }

  /** @param {unknown} [gesture] the edits of one are undone together */
  #changed(gesture) {
    this.#history.record(this.#flow, gesture);
    this.#enableButtons();
    this.#report();
  }

  /** Undoes or redoes an edit. @param {-1 | 1} by */
  #travel(by) {
    this.#flow = this.#history.step(by);
    const pressed = [this.#undo, this.#redo].find((each) => each.matches(":focus"));
    this.#commit();
    if (!pressed?.disabled) pressed?.focus();
  }

  /** @param {Node | Edge | undefined} selected @param {{from?: Node}} [connecting] */
  #select(selected, connecting) {
    this.#selected = selected;
    this.#connecting = connecting;
    for (const [part, shape] of this.#shapes) shape.classList.toggle("selected", part === selected || part === connecting?.from);
    this.#connect.ariaPressed = String(Boolean(connecting));
    this.#hint.textContent = words()[!connecting ? "flowHint" : connecting.from ? "toHint" : "fromHint"];
    this.#enableButtons();
  }

  #enableButtons() {
    this.#add.disabled = this.#frozen || this.#flow.nodes.length >= MAX_NODES;
    this.#connect.disabled = this.#frozen;
    this.#undo.disabled = this.#frozen || !this.#history.canStep(-1);
    this.#redo.disabled = this.#frozen || !this.#history.canStep(1);
    this.#rename.disabled = this.#delete.disabled = !this.#selected;
  }

  /** Shows an edit, and keeps the keyboard's place. @param {Node | Edge} [part] */
  #commit(part) {
    this.#draw();
    this.#select(part);
    (part && this.#shapes.get(part) || this.#scroller).focus();
    this.#changed();
  }

  /** @param {Node} node */
  #choose(node) {
    const from = this.#connecting?.from, { edges } = this.#flow;
    if (!from) return this.#select(node, this.#connecting && { from: node });
    if (from !== node && !edges.some((edge) => edge.from === from.id && edge.to === node.id)) edges.push({ from: from.id, to: node.id });
    this.#commit(node);
  }

  #addNode() {
    // Not even a deleted node's id, which the asker would take for that node renamed.
    let number = this.#usedIds.size + 1;
    while (this.#usedIds.has(`n${number}`)) number++;
    const node = { id: `n${number}`, label: words().newNode, ...freeSpot(this.#flow.nodes, this.#scroller.clientWidth) };
    this.#usedIds.add(node.id);
    this.#flow.nodes.push(node);
    this.#commit(node);
    this.#renameSelected();
  }

  #deleteSelected() {
    const part = this.#selected, id = part && "id" in part ? part.id : undefined, flow = this.#flow;
    flow.nodes = flow.nodes.filter((node) => node !== part);
    flow.edges = flow.edges.filter((edge) => edge !== part && edge.from !== id && edge.to !== id);
    this.#commit();
  }

  #renameSelected() {
    const part = this.#selected;
    if (!part) return;
    const before = "id" in part ? nameOf(part) : part.label ?? "";
    const field = element("input", { className: "node", value: before, ariaLabel: words().rename });
    // The shapes are kept, since the click that ends a renaming may be on its way to one.
    field.onblur = () => {
      const label = field.value.trim(), shape = this.#shapes.get(part);
      field.onblur = null;
      field.remove();
      if (label === before || !label && "id" in part) return; // an arrow needs no label
      part.label = label || undefined;
      shape?.lastElementChild?.replaceChildren(label);
      shape?.setAttribute("id" in part ? "title" : "aria-label", this.#describe(part));
      this.#place();
      this.#changed();
    };
    field.onkeydown = (event) => {
      event.stopPropagation();
      if (event.isComposing || !["Enter", "Escape", "Tab"].includes(event.key)) return;
      event.preventDefault();
      if (event.key === "Escape") field.value = before;
      field.blur();
      this.#shapes.get(part)?.focus();
    };
    const centred = (/** @type {Point} */ { x, y }) => ({ x: Math.max(x - NODE.width / 2, this.#origin.x), y: Math.max(y - NODE.height / 2, this.#origin.y) });
    this.#put(field, "id" in part ? part : centred(this.#arrowOf(part).middle));
    this.#canvas.append(field);
    field.focus();
    field.select();
  }

  /** @param {Node | Edge} part */
  #describe(part) {
    if ("id" in part) return nameOf(part);
    return [`${nameOf(this.#node(part.from))} → ${nameOf(this.#node(part.to))}`, part.label ?? []].flat().join(": ");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey } = event, shortcut = event.ctrlKey || event.metaKey ? key.toLowerCase() : "";
    const part = this.#selected && this.#shapes.get(this.#selected) === event.target ? this.#selected : undefined;
    if (this.#frozen) return;
    if (key === "Escape") this.#select(undefined);
    else if (shortcut === "z" || shortcut === "y") this.#travel(shortcut === "y" || shiftKey ? 1 : -1);
    else if (!part) return;
    else if (key === "Tab" && shiftKey) this.#delete.focus(); // past the other shapes, each of which would take the selection
    else if (key === "Delete" || key === "Backspace") this.#deleteSelected();
    else if (key === "F2") this.#renameSelected();
    else if ("id" in part && Object.hasOwn(NUDGES, key)) this.#move(part, { x: part.x + NUDGES[key][0], y: part.y + NUDGES[key][1] }, part);
    else return;
    event.preventDefault();
  }
}
