// The demo page: a form whose fields are the avatar's attributes.
/** @import {BuddyAvatar} from "../../internal/widget/widget" */
import { LABELS, STILLS } from "./builtin.js";

/** @param {string} selector @returns {any} */
const find = (selector) => document.querySelector(selector);
/** @type {BuddyAvatar} */ const lead = find("#lead");
/** @type {HTMLFormElement} */ const form = find("#controls");
const SEEDS = "ada basil clover dune ember fern gale hazel iris juno kit lumen moss nova olive pip quill reed".split(" ");
const states = [...new Set([...Object.keys(STILLS), ...Object.keys(LABELS).map((act) => act.slice("mood-".length))])];

function apply() {
  const values = new FormData(form);
  let tag = "<buddy-avatar";
  for (const field of form.querySelectorAll("[name]")) {
    const name = field.getAttribute("name") ?? "", value = values.get(name);
    const isSet = !field.hasAttribute("data-unset") && (name === "cue" ? value !== null : value);
    Reflect.set(lead, name, isSet ? value : null);
    if (isSet) tag += value ? ` ${name}="${value}"` : ` ${name}`;
  }
  find("#tag").textContent = `${tag}>`;
}

/** @param {string} name @param {string} value */
function choose(name, value) {
  form[name].value = value;
  apply();
}

/** @param {string} section @param {string} name @param {string[]} values */
function fillGallery(section, name, values) {
  find(`${section} div`).append(...values.map((value) => {
    const button = Object.assign(document.createElement("button"), { onclick: () => { choose(name, value); lead.scrollIntoView({ block: "nearest" }); } });
    button.append(Object.assign(document.createElement("buddy-avatar"), { [name]: value, size: 56, label: "" }), value);
    return button;
  }));
}

/** Returns a hum that comes in syllables, and how to stop it. @returns {[MediaStream, () => void]} */
function synthesise() {
  const context = new AudioContext(), out = new MediaStreamAudioDestinationNode(context), mouth = new GainNode(context, { gain: 0.06 });
  const hum = new OscillatorNode(context, { type: "triangle", frequency: 170 });
  hum.connect(mouth).connect(out);
  mouth.connect(context.destination);
  hum.start();
  for (const frequency of [2.3, 0.6]) {
    const swell = new OscillatorNode(context, { frequency });
    swell.connect(new GainNode(context, { gain: 0.03 })).connect(mouth.gain);
    swell.start();
  }
  return [out.stream, () => context.close()];
}

/** @returns {Promise<[MediaStream, () => void]>} */
async function openMicrophone() {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  return [stream, () => stream.getTracks().forEach((track) => track.stop())];
}

let silence = () => {};

/** @param {HTMLElement} button @param {string} state @param {() => ReturnType<typeof synthesise> | ReturnType<typeof openMicrophone>} open */
function offerAudio(button, state, open) {
  button.onclick = async () => {
    const wasOn = button.ariaPressed === "true";
    silence();
    if (wasOn) return;
    try {
      const [stream, stop] = await open();
      [lead.audio, button.ariaPressed] = [stream, "true"];
      silence = () => {
        stop();
        [lead.audio, button.ariaPressed, silence] = [null, "false", () => {}];
      };
      choose("state", state);
    } catch (error) {
      find("#news").value = `${error}`;
    }
  };
}

form.state.append(...states.map((state) => new Option(state, state, state === "listening", state === "listening")));
fillGallery("#acts", "state", states);
fillGallery("#seeds", "seed", SEEDS);
offerAudio(find("#voice"), "speaking", synthesise);
offerAudio(find("#microphone"), "listening", openMicrophone);

form.oninput = ({ target }) => {
  const field = /** @type {HTMLInputElement} */ (target);
  if (field.hasAttribute("data-unset")) form.state.value = field.name === "level" ? "speaking" : "progress"; // one that shows it
  field.removeAttribute("data-unset");
  apply();
};
form.onreset = () => {
  silence();
  for (const slider of form.querySelectorAll("[type=range]")) slider.setAttribute("data-unset", "");
  setTimeout(apply); // the fields change after this event
};
form.onsubmit = (event) => event.preventDefault();
lead.onclick = () => { lead.currentTime = 0; };
lead.addEventListener("show", () => { find("#news").value = ""; });
lead.addEventListener("end", () => { find("#news").value = "It fired “end”. Click it to play again."; });
lead.addEventListener("error", ({ message }) => { find("#news").value = message; });
apply();
