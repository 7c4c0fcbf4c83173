// The Lottie players as peers, each with its default settings, on the file that buddy writes of the same loop.

const FILE = `${location.origin}/loop.json`, PEERS = `${location.origin}/node_modules`;

/** Returns a function that plays the loop in a box, from a phase, and settles once it does.
 * @param {string} player @returns {Promise<(box: HTMLElement, phase: number) => Promise<unknown>>} */
async function loadPlayer(player) {
  if (player === "lottie-web") {
    const { default: lottie } = await import(`${PEERS}/lottie-web/build/player/esm/lottie.min.js`);
    return async (container, phase) => {
      const animation = lottie.loadAnimation({ container, path: FILE, loop: true });
      await new Promise((resolve) => animation.addEventListener("DOMLoaded", resolve));
      animation.goToAndPlay(phase * animation.totalFrames, true);
    };
  }
  const { DotLottie, DotLottieWorker } = await import(`${PEERS}/@lottiefiles/dotlottie-web/dist/index.js`);
  const Player = player === "dotlottie" ? DotLottie : DotLottieWorker;
  Player.setWasmUrl(`${PEERS}/@lottiefiles/dotlottie-web/dist/dotlottie-player.wasm`);
  return async (box, phase) => {
    const canvas = box.appendChild(document.createElement("canvas"));
    canvas.style.cssText = "display: block; width: 100%; height: 100%";
    // By default it draws fewer pixels than the screen has.
    const animation = new Player({ canvas, src: FILE, loop: true, autoplay: true, renderConfig: { devicePixelRatio } });
    await new Promise((resolve) => animation.addEventListener("play", resolve));
    await animation.setFrame(phase * animation.totalFrames);
  };
}

/** Defines an element that takes the widget's `size`. @param {string} name @param {string} player */
export async function defineLottieAvatar(name, player) {
  const play = await loadPlayer(player);
  let created = 0;
  customElements.define(name, class extends HTMLElement {
    showing = false;

    async connectedCallback() {
      const side = `${this.getAttribute("size")}px`;
      Object.assign(this.style, { flex: "none", width: side, height: side });
      await play(this, (created++ * 0.618034) % 1);
      this.showing = true;
    }
  });
}
