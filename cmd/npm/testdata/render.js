// Answers a JSON list of options with the SVG or error of each. A character is its bytes in base64.
import { readFileSync } from "node:fs";
import { renderSVG } from "buddy-avatar/render";

const answers = [];
for (const { character, ...options } of JSON.parse(readFileSync(0, "utf8"))) {
  if (character) options.character = Buffer.from(character, "base64");
  answers.push(await renderSVG(options).catch(({ message }) => `error: ${message}`));
}
console.log(JSON.stringify(answers));
