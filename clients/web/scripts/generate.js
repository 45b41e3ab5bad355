// Generates the API's TypeScript into gen/. Only muster.v1 is needed: the client knows no rule system.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";

const protos = "../../proto";
const files = readdirSync(`${protos}/muster/v1`).filter((name) => name.endsWith(".proto"));

mkdirSync("gen", { recursive: true });
execFileSync(
  process.env.PROTOC ?? "protoc",
  [
    `--proto_path=${protos}`,
    "--plugin=protoc-gen-es=node_modules/.bin/protoc-gen-es",
    "--es_out=gen",
    "--es_opt=target=ts",
    ...files.map((name) => `muster/v1/${name}`),
  ],
  { stdio: "inherit" },
);
