// Makes any rule system look like another, whose tables, columns and verbs all have other names.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  createFileRegistry,
  type DescMessage,
  type FileRegistry,
  fromBinary,
  toBinary,
} from "@bufbuild/protobuf";
import { reflect, type ReflectMessage } from "@bufbuild/protobuf/reflect";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import type { Rewriter } from "./relay";

/** The fields that hold a name of the rule system's. */
const NAMES =
  /\.(\w+\.verbs?|Table\.key|Column\.key|Difference\.(table|column)|GetViewRequest\.table)$/;
/** The ledger's own commands, and the tables of a comparison that are in no view. */
const LEDGER_VERBS = ["start", "adjust", "change-settings"];
const LEDGER_TABLES = ["status", "names", "settings"];
const PREFIX = "renamed-";

const reversed = (name: string) => [...name].reverse().join("");
const renamed = (name: string) => PREFIX + reversed(name);
/** A name that the page made up itself is one that this rule system does not have. */
const original = (name: string) =>
  name.startsWith(PREFIX) ? reversed(name.slice(PREFIX.length)) : `unknown-${reversed(name)}`;

function readApi(folder: string): FileRegistry {
  const protos = join(process.env.MUSTER_SOURCE_DIR ?? ".", "proto");
  const files = readdirSync(join(protos, "muster/v1")).map((name) => `muster/v1/${name}`);
  const out = join(folder, "api.binpb");
  execFileSync(process.env.PROTOC ?? "protoc", [
    `-I${protos}`,
    "--include_imports",
    `-o${out}`,
    ...files,
  ]);
  return createFileRegistry(fromBinary(FileDescriptorSetSchema, readFileSync(out)));
}

export class Renamer implements Rewriter {
  /** The role of each form, and of each table with rows, that has gone to the page. */
  readonly rolesSent = new Set<string>();
  readonly #api: FileRegistry;

  /** It may write in `folder`. */
  constructor(folder: string) {
    this.#api = readApi(folder);
  }

  /** The roles that the API gives to tables and forms. */
  get everyRole(): string[] {
    return ["TableRole", "FormRole"].flatMap(
      (name) => this.#api.getEnum(`muster.v1.${name}`)?.values.map((value) => value.name) ?? [],
    );
  }

  request(path: string, message: Uint8Array) {
    return this.#translate(this.#method(path).input, message, original);
  }

  reply(path: string, message: Uint8Array) {
    return this.#translate(this.#method(path).output, message, renamed);
  }

  #method(path: string) {
    const [, service = "", name] = path.split("/");
    const method = this.#api.getService(service)?.methods.find((each) => each.name === name);
    if (!method) throw new Error(`the API has no ${path}`);
    return method;
  }

  #translate(type: DescMessage, bytes: Uint8Array, rename: (name: string) => string) {
    const message = fromBinary(type, bytes);
    this.#walk(reflect(type, message), rename);
    return toBinary(type, message);
  }

  #walk(message: ReflectMessage, rename: (name: string) => string) {
    const { name } = message.desc;
    const plain = message.message as { table?: string; rows?: unknown[]; role?: number };
    if (name === "Difference" && LEDGER_TABLES.includes(plain.table ?? "")) return;
    if (name === "Form" || (name === "Table" && plain.rows?.length)) {
      this.rolesSent.add(
        this.#api.getEnum(`muster.v1.${name}Role`)?.value[plain.role ?? 0]?.name ?? "",
      );
    }
    for (const field of message.fields.filter((each) => message.isSet(each))) {
      const isName = NAMES.test(`${message.desc.typeName}.${field.name}`);
      if (field.fieldKind === "message") {
        this.#walk(message.get(field), rename);
      } else if (field.fieldKind === "list") {
        const list = message.get(field);
        for (const [index, item] of list.entries()) {
          if (field.listKind === "message") this.#walk(item as ReflectMessage, rename);
          else if (isName) list.set(index, rename(item as string));
        }
      } else if (isName && field.fieldKind === "scalar") {
        const value = message.get(field) as string;
        if (!LEDGER_VERBS.includes(value)) message.set(field, rename(value));
      }
    }
  }
}
