// Draws a folder of SVG frames with resvg and writes their pixels to standard
// output, for ffmpeg to read as raw RGBA video.
import { readdirSync, readFileSync } from "node:fs";
import { once } from "node:events";
import { join } from "node:path";
import { Resvg } from "@resvg/resvg-js";

const folder = process.argv[2];
// The frames have no text, and looking for fonts would dwarf the drawing.
const options = { font: { loadSystemFonts: false } };

for (const name of readdirSync(folder).sort()) {
  const { pixels } = new Resvg(readFileSync(join(folder, name)), options).render();
  if (!process.stdout.write(pixels)) await once(process.stdout, "drain");
}
