// Optimises the SVG on standard input with SVGO's defaults, whose module is the first argument.
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { optimize } = await import(pathToFileURL(process.argv[2]));
process.stdout.write(optimize(await text(process.stdin), { multipass: true }).data);
