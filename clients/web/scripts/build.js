// Bundles the client into dist/, or into the folder that MUSTER_WEB_OUT names.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const FIRST_LOAD_LIMIT = 200_000;
const out = process.env.MUSTER_WEB_OUT ?? "dist";

rmSync(join(out, "assets"), { recursive: true, force: true });
cpSync("public", out, { recursive: true });
const { metafile } = await build({
  entryPoints: { app: "src/main.tsx" },
  outdir: join(out, "assets"),
  bundle: true,
  splitting: true,
  metafile: true,
  minify: true,
  format: "esm",
  target: ["chrome111", "firefox115", "safari16.4"],
  logLevel: "warning",
});

// The page names the code that app.js shares with the lazy parts, so that both are fetched at once.
const [, app] = Object.entries(metafile.outputs).find(([path]) => basename(path) === "app.js");
const shared = app.imports
  .filter(({ kind }) => kind === "import-statement")
  .map(({ path }) => `assets/${basename(path)}`);
const preloads = shared.map((name) => `  <link rel="modulepreload" href="/${name}" />\n  `);
const page = readFileSync("public/index.html", "utf8");
writeFileSync(join(out, "index.html"), page.replace("</head>", `${preloads.join("")}</head>`));

const compressed = ["index.html", "assets/app.js", "assets/app.css", "assets/icon.svg", ...shared]
  .map((name) => gzipSync(readFileSync(join(out, name))).length)
  .reduce((sum, size) => sum + size);
console.log(`The first load is ${Math.round(compressed / 1000)} KB with gzip.`);
if (compressed > FIRST_LOAD_LIMIT) {
  console.error(`That is over the limit of ${FIRST_LOAD_LIMIT / 1000} KB.`);
  process.exitCode = 1;
}
