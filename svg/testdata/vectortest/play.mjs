// Draws frames of a Lottie file with ThorVG or Skottie, and writes their straight RGBA
// to standard output. Standard input has {player, modules, file, side, steps}. A step
// is a frame's number or, for ThorVG and a dotLottie, {theme}, {state} or {machine}.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { json } from "node:stream/consumers";

const { player, modules, file, side, steps } = await json(process.stdin);
const require = createRequire(`${modules}/`);
const data = readFileSync(file);

const players = {
  async thorvg() {
    const { DotLottie } = require("@lottiefiles/dotlottie-web");
    const wasm = readFileSync(`${modules}/@lottiefiles/dotlottie-web/dist/dotlottie-player.wasm`);
    DotLottie.setWasmUrl(`data:application/wasm;base64,${wasm.toString("base64")}`);
    const lottie = new DotLottie({
      canvas: { width: side, height: side },
      data: data.toString("latin1", 0, 2) === "PK" ? new Uint8Array(data).buffer : data.toString(),
      useFrameInterpolation: true,
      renderConfig: { devicePixelRatio: 1 },
    });
    await new Promise((resolve, reject) => {
      lottie.addEventListener("load", resolve);
      lottie.addEventListener("loadError", (event) => reject(event.error));
    });
    const must = (done, step) => {
      if (!done) throw new Error(`refused: ${JSON.stringify(step)}`);
    };
    return (step) => {
      if (step.theme) must(lottie.setTheme(step.theme), step);
      if (step.machine) must(lottie.stateMachineLoad(step.machine) && lottie.stateMachineStart(), step);
      if (step.state) must(lottie.stateMachineSetStringInput("state", step.state), step);
      // The buffer is drawn only when the frame changes.
      const frame = typeof step === "number" ? step : lottie.currentFrame;
      lottie.setFrame(frame + (frame < 1 ? 1 : -1));
      if (typeof step !== "number") lottie.setFrame(frame + 1);
      lottie.setFrame(frame);
      return lottie.buffer;
    };
  },
  async skottie() {
    const kit = await require("canvaskit-wasm/bin/full/canvaskit.js")();
    const animation = kit.MakeManagedAnimation(data.toString());
    const canvas = kit.MakeSurface(side, side).getCanvas();
    const pixels = { width: side, height: side, colorType: kit.ColorType.RGBA_8888, alphaType: kit.AlphaType.Unpremul, colorSpace: kit.ColorSpace.SRGB };
    return (frame) => {
      canvas.clear(kit.TRANSPARENT);
      animation.seekFrame(frame);
      animation.render(canvas, kit.LTRBRect(0, 0, side, side));
      return canvas.readPixels(0, 0, pixels);
    };
  },
};

const draw = await players[player]();
process.stdout.write(Buffer.concat(steps.map((step) => Buffer.from(draw(step)))), () => process.exit());
