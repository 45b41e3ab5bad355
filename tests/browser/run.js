// Runs one file of tests. Node 18 cannot read TypeScript, so it is bundled first.
//
//   MUSTER_BIN_DIR=build/bin node tests/browser/run.js storm.test.ts
import { rmSync } from "node:fs";
import process from "node:process";
import { fileURLToPath, pathToFileURL, URL } from "node:url";
import { buildSync } from "esbuild";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
// Beside the packages, which it imports.
const outfile = here(`node_modules/.cache/${process.pid}.mjs`);

buildSync({
  entryPoints: [here(process.argv[2])],
  outfile,
  bundle: true,
  packages: "external",
  platform: "node",
  format: "esm",
  sourcemap: "inline",
});
process.setSourceMapsEnabled(true);
process.env.MUSTER_SOURCE_DIR = here("../..");
process.on("exit", () => rmSync(outfile));
await import(pathToFileURL(outfile).href);
