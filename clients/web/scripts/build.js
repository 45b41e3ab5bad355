// Bundles the client into dist/, or into the folder that MUSTER_WEB_OUT names.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const FIRST_LOAD_LIMIT = 200_000;
const out = process.env.MUSTER_WEB_OUT ?? "dist";

cpSync("public", out, { recursive: true });
await build({
  entryPoints: { app: "src/main.tsx" },
  outdir: join(out, "assets"),
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
});

const compressed = ["index.html", "assets/app.js", "assets/app.css", "assets/icon.svg"]
  .map((name) => gzipSync(readFileSync(join(out, name))).length)
  .reduce((sum, size) => sum + size);
console.log(`The first load is ${Math.round(compressed / 1000)} KB with gzip.`);
if (compressed > FIRST_LOAD_LIMIT) {
  console.error(`That is over the limit of ${FIRST_LOAD_LIMIT / 1000} KB.`);
  process.exitCode = 1;
}
