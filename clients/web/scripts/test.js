// Runs test/*.test.ts with Node's test runner, which cannot read TypeScript in Node 18.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";

const out = mkdtempSync(join(tmpdir(), "muster-web-"));
try {
  await build({
    entryPoints: ["test/*.test.ts"],
    outdir: out,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    inject: ["test/node-18.js"],
    platform: "node",
    format: "esm",
    sourcemap: "inline",
  });
  const files = readdirSync(out).map((name) => join(out, name));
  const run = spawnSync(process.execPath, ["--enable-source-maps", "--test", ...files], {
    stdio: "inherit",
  });
  process.exitCode = run.status ?? 1;
} finally {
  rmSync(out, { recursive: true });
}
