// A card in any page: its header and footer, and its life from open to ended.
/** @import {Live} from "../ui/live.js" */
/** @import {Answer, Card, Choice, Collected, Ending, Input, Key, Status} from "./types" */
import { element } from "../ui/dom.js";
import { request } from "../ui/feed.js";
import { watch } from "../ui/live.js";
import { button, relabel } from "./button.js";
import { Comments } from "./comments.js";
import { Countdown } from "./deadline.js";
import { Draft } from "./drafts.js";
import { FlowEditor } from "./flow.js";
import { Sandbox } from "./sandbox.js";
import { onLanguage, words } from "./words.js";

const [tokens, ours, theirs] = await Promise.all(["tokens.css", "view.css", "content.css"].map(
  async (name) => (await fetch(new URL(name, import.meta.url))).text()));
const sheet = await new CSSStyleSheet().replace(tokens + ours);

export class CardView {
  /** It follows the page's `color-scheme` and `lang`. Its `data-status` is the card's. */
  element = element("div", { className: "buddy-card" });

  #key;
  #given;
  #signal;
  /** @type {Status} */ #status = "loading";
  /** @type {Card | undefined} */ #card;
  /** Of the card that the server last had open under the key. @type {number | undefined} */ #deadline;
  /** The host's word, which is final. @type {Ending | undefined} */ #verdict;
  /** @type {Answer | undefined} */ #answer;
  /** @type {Input} */ #input = {};
  /** @type {Draft | undefined} */ #draft;
  /** @type {Sandbox | FlowEditor | undefined} */ #editor;
  /** @type {Comments | undefined} */ #comments;
  /** The server's list as last acted on, or null after a failure. @type {unknown} */ #seen;
  #refreshes = 0;
  #collecting = false;
  #countdown;

  #title = element("h2", { id: "title" });
  #toggle = button("source", () => this.#showSource(Boolean(this.#source.hidden)), "quiet");
  #source = element("pre", { tabIndex: 0, hidden: true });
  #body = element("div", { className: "body" });
  #warning = element("span", {});
  #problem = element("p", { className: "problem", role: "alert" });
  #state = element("span", { className: "status", role: "status" });
  #count = element("span", { className: "count" });
  #actions = element("div", { className: "actions" });
  #confirm = element("button", { className: "primary", hidden: true });
  #anyway = element("button", { className: "anyway", hidden: true });
  #frame = element("section", {});

  /**
   * @param {Key} key
   * @param {object} options
   * @param {AbortSignal} options.signal ends the view's work
   * @param {unknown} [options.given] the card's parameters, from which it can be drawn once the server has let it go
   * @param {Node} [options.aside] goes in the header
   * @param {() => void} [options.dismiss] is offered once the card has ended
   */
  constructor(key, { signal, given, aside, dismiss }) {
    this.#key = key;
    this.#given = given;
    this.#signal = signal;
    const live = watch(() => this.#receive(live), { signal });
    this.#countdown = new Countdown(() => live.status === "connecting" ? Date.now() : live.now, signal);
    if (aside) this.element.append(aside);
    this.#frame.setAttribute("aria-labelledby", "title");
    this.#frame.append(
      element("header", {}, this.#title, element("slot", {}), this.#toggle, ...dismiss ? [button("dismiss", dismiss, "quiet")] : []),
      this.#source, this.#body,
      element("footer", {}, this.#state, this.#countdown.element, this.#count, this.#actions),
      element("div", { className: "trouble" }, this.#problem, this.#anyway)); // last, so that it moves no button from under the pointer
    const root = this.element.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame);
    // The host's shortcuts cannot see that a key went into one of our fields.
    root.addEventListener("keydown", (event) => /** @type {Element} */ (event.target).matches("input, textarea, .flow *") && event.stopPropagation());
    onLanguage(() => {
      relabel(root);
      this.#show(this.#status);
    }, signal);
    this.#show("loading");
    this.#seen = live.cards;
    this.#refresh();
  }

  /** Tells the view how its host says the card ended. @param {Ending} ending */
  settle(ending) {
    this.#verdict = ending;
    this.#refresh();
  }

  get #isOpen() { return this.#status === "open" || this.#status === "sending"; }

  /** @param {Live} live */
  #receive({ status, cards }) {
    if (status !== "live" || cards === this.#seen) return;
    const listed = cards?.find(({ session, call }) => session === this.#key.session && call === this.#key.call)?.deadline;
    const outdated = listed ? listed !== this.#deadline : this.#isOpen || this.#status === "loading";
    if (this.#seen === null || cards && outdated && !this.#verdict) this.#refresh();
    this.#seen = cards;
  }

  async #refresh() {
    const turn = ++this.#refreshes;
    try {
      /** @type {{deadline: number, card: Card | null, answer: Answer | null} | undefined} */
      const posted = this.#verdict ? undefined : await request(`cards/card.json?${new URLSearchParams({ ...this.#key })}`).catch((error) => {
        if (error.cause !== 404) throw error;
      });
      const ending = this.#verdict ?? (posted?.answer ? { answer: posted.answer } : !posted && this.#isOpen ? {} : undefined);
      const unseen = ending && !this.#card && this.#given !== undefined;
      const card = unseen ? (await request("cards/check.json", { card: this.#given })).card : this.#card;
      if (turn !== this.#refreshes) return;
      if (ending) this.#end(card, ending);
      else if (posted?.card && posted.deadline !== this.#deadline) this.#open(posted.card, posted.deadline);
    } catch (error) {
      const { cause, message } = /** @type {Error} */ (error);
      if (turn !== this.#refreshes) return;
      if (cause === 400 || cause === 413) this.#show("invalid", message);
      else this.#seen = null;
      if (cause === 401) this.#problem.textContent = words().refusals[401] ?? message;
    }
  }

  /** @param {Card} card @param {number} deadline */
  #open(card, deadline) {
    this.#deadline = deadline;
    this.#answer = undefined;
    this.#draft?.discard();
    this.#draft = new Draft(this.#key, deadline, (input, before) => this.#adopt(input, before), this.#signal);
    this.#draw(card, this.#draft.load());
    this.#show("open", "");
  }

  /** Shows what has been entered in another tab. @param {Input} input @param {Input} before */
  #adopt(input, before) {
    if (this.#status !== "open") return;
    this.#input = input;
    this.#editor?.replace(input, before);
    this.#comments?.replace(input.comments ?? []);
    this.#showCount();
  }

  /** @param {Card | undefined} card @param {Ending} ending */
  #end(card, { answer, error = "" }) {
    const action = answer?.action, status = !answer ? "interrupted" : action === "timeout" || action === "cancelled" ? action : "answered";
    const input = answer && status === "answered" ? inputOf(answer) : this.#input;
    // What was sent from here is on show already, with whatever else the card's scripts have done.
    if (card && (!this.#editor || JSON.stringify(input) !== JSON.stringify(this.#input))) this.#draw(card, input);
    this.#answer = answer;
    this.#draft?.discard();
    this.#draft = undefined;
    this.#show(status, error);
  }

  /** @param {Card} card @param {Input} input */
  #draw(card, input) {
    this.#card = card;
    this.#input = input;
    this.#source.textContent = card.html ?? JSON.stringify(card.flow, null, 2);
    const choices = (card.actions ?? []).map(({ id }, i) =>
      element("button", { value: id, className: i ? "" : "primary", onclick: () => this.#choose({ action: id }) }, this.#labelOf(id)));
    const handBack = button("handBack", () => this.#choose({ action: card.flow ? "flow" : "done" }), choices.length ? "" : "primary");
    this.#actions.replaceChildren(this.#confirm, ...choices, handBack);
    if (!card.flow) return this.#drawHTML(card, input);
    this.#comments = undefined;
    this.#editor = new FlowEditor(card, input, this.#frame.clientWidth || 640, (edited) => this.#keep(edited));
    this.#body.replaceChildren(this.#editor.element);
  }

  /** @param {Card} card @param {Input} input */
  #drawHTML(card, input) {
    /** @param {string} text */
    const complain = (text) => { if (this.#isOpen) this.#problem.textContent = text; };
    const held = element("p", { className: "held", hidden: true }, this.#warning, button("runScripts", () => sandbox.trust()));
    /** @type {Comments} */
    const comments = this.#comments = new Comments(input.comments ?? [], (order) => sandbox.order(order), () => this.#keep({ comments: comments.value }));
    /** @type {Sandbox} */
    const sandbox = this.#editor = new Sandbox(card, tokens + theirs, input, {
      draft: (typed, byUser) => this.#keep(typed, byUser),
      submit: (choice, collected, gesture) => {
        if (gesture) this.#choose(choice, { collected });
        else if (gesture === undefined) this.#offer(this.#confirm, words().confirm, choice); // no gesture can be vouched for but one in the footer
        else complain(words().noGesture);
      },
      error: (text) => complain(words().scriptError + text),
      removed: () => {
        comments.layer.parentElement?.remove();
        comments.button.remove();
        this.#problem.textContent = words().navigated;
      },
      drawn: (scriptsHeld) => {
        held.hidden = !scriptsHeld;
        comments.track();
      },
      point: (spot) => comments.point(spot),
      pick: (spot, gesture) => comments.pick(spot, gesture),
      places: (places) => comments.place(places),
    }, this.#signal);
    sandbox.element.title = card.title || words().title;
    this.#body.replaceChildren(held, element("div", { className: "stage" }, sandbox.element, comments.layer), comments.list);
    this.#actions.prepend(comments.button);
  }

  /** @param {Input} changes */
  #keep(changes, byUser = true) {
    if (this.#status !== "open") return;
    const { notKept } = words(), before = JSON.stringify(this.#input);
    this.#input = { ...this.#input, ...changes };
    if (byUser && !this.#anyway.hidden && before !== JSON.stringify(this.#input)) this.#show("open", "");
    if (!this.#draft?.save(this.#input, byUser)) this.#problem.textContent = notKept;
    else if (this.#problem.textContent === notKept) this.#problem.textContent = "";
    this.#showCount();
  }

  /** Shows a button that repeats a choice. @param {HTMLButtonElement} offer @param {string} prefix @param {Choice} choice */
  #offer(offer, prefix, choice) {
    const onclick = () => this.#choose(choice, { anyway: offer === this.#anyway });
    Object.assign(offer, { hidden: false, textContent: prefix + this.#labelOf(choice.action), onclick });
  }

  /**
   * Sends a choice, unless a field breaks its rules. The user may then insist: nobody should have to fill in a form to reject it.
   * @param {Choice} choice @param {{collected?: Collected, anyway?: boolean}} [options] what came with the choice
   */
  async #choose(choice, { collected, anyway } = {}) {
    if (this.#status !== "open" || this.#collecting || !this.#editor) return;
    this.#collecting = true;
    const { input, faults } = collected ?? await this.#editor.collect();
    this.#collecting = false;
    if (this.#status !== "open") return;
    if (anyway || !faults.length) return this.#send(choice, input, [...new Set(faults.flatMap(({ name }) => name || []))]);
    this.#problem.textContent = faults[0].text;
    this.#offer(this.#anyway, words().anyway, choice);
  }

  /** @param {Choice} choice @param {Input} input @param {string[]} invalid */
  async #send({ action, payload, message }, { fields = {}, state = null, flow }, invalid) {
    this.#comments?.finish();
    this.#show("sending", "");
    const answer = { action, payload: { ...payload, fields, flow }, state, comments: this.#comments?.value ?? [], message, invalid };
    const unsent = this.#input;
    this.#input = inputOf(answer);
    try {
      this.#end(this.#card, await request("cards/answer.json", { ...this.#key, deadline: this.#deadline, answer }));
    } catch (error) {
      const { cause, message: reason } = /** @type {Error} */ (error);
      if (!this.#isOpen) return;
      this.#input = unsent;
      this.#show("open", words().notSent + (words().refusals[Number(cause)] ?? (cause === 400 ? reason : words().noAnswer)));
      if (cause === 404 || cause === 409) this.#refresh();
    }
  }

  /** @param {string} action */
  #labelOf(action) {
    if (action === "done" || action === "flow") return words().handedBack;
    return this.#card?.actions?.find(({ id }) => id === action)?.label || action;
  }

  /** @param {boolean} shown */
  #showSource(shown) {
    this.#source.hidden = !shown;
    this.#body.classList.toggle("covered", shown);
    this.#toggle.ariaPressed = String(shown);
  }

  #showCount() {
    const count = this.#comments?.value.length;
    this.#count.textContent = count ? words().comments(count) : "";
  }

  /** @param {Status} status @param {string} [problem] */
  #show(status, problem = this.#problem.textContent) {
    const say = words(), frozen = status !== "open";
    this.#status = this.element.dataset.status = this.#frame.className = status;
    this.#title.textContent = this.#card?.title || say.title;
    this.#state.textContent = say[status] + (status === "answered" && this.#answer ? ` · ${this.#labelOf(this.#answer.action)}` : "");
    this.#problem.textContent = problem;
    this.#warning.textContent = say.scriptsHeld;
    this.#countdown.show(this.#isOpen ? this.#deadline : undefined);
    this.#anyway.hidden = true;
    this.#toggle.hidden = !this.#card;
    this.#actions.hidden = !this.#isOpen;
    // Not disabled outright, which would drop the focus before a failed attempt is over.
    for (const each of this.#actions.children) each.ariaDisabled = String(frozen);
    this.#editor?.freeze(frozen);
    this.#comments?.freeze(frozen);
    this.#showCount();
  }
}

/** @param {Answer} answer @returns {Input} */
const inputOf = ({ payload: { fields, flow }, state, comments }) => ({ fields, state, comments, flow });
