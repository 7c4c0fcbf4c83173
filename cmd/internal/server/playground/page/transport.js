// The buttons and the scrubber under the stage.
import { FPS } from "./catalogue.js";
import { clock, milliseconds } from "./clock.js";
import { find, write } from "./dom.js";
import { position, seek, step } from "./stage.js";

const play = find("#play", HTMLElement), slow = find("#slow", HTMLElement), scrubber = find("#scrubber", HTMLInputElement);

/** @param {number} frames */
export const seconds = (frames) => (frames / FPS).toFixed(2);

export function showPosition() {
  const { frame, length } = position();
  scrubber.max = `${length - 1}`;
  scrubber.valueAsNumber = frame;
  scrubber.style.setProperty("--progress", `${frame / (length - 1)}`);
  write("#time", `${seconds(frame)} / ${seconds(length)} s`);
}

export function wireTransport() {
  play.addEventListener("click", () => clock.set({ paused: !clock.paused }));
  slow.addEventListener("click", () => clock.set({ speed: clock.speed === 1 ? 0.25 : 1 }));
  find("#replay", HTMLElement).addEventListener("click", () => seek(0));
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber, true));
  for (const button of find("#transport", HTMLElement).querySelectorAll("button")) {
    const frames = Number(button.dataset.frames) || Math.round(Number(button.dataset.ms) / milliseconds(1));
    if (frames) button.addEventListener("click", () => step(frames));
  }
  clock.addEventListener("change", () => {
    play.ariaLabel = clock.paused ? "Play" : "Pause";
    slow.ariaPressed = `${clock.speed !== 1}`;
  });
}
