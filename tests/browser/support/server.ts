// A real musterd on loopback, and the real command line.
import assert from "node:assert/strict";
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { type ReservedPort, reservePort } from "./reserved-port";

const programs = resolve(process.env.MUSTER_BIN_DIR ?? "build/bin");

export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), "muster-browser-"));
  /** All that it has logged. */
  log = "";
  grpc = "";
  web = "";
  #ports?: [ReservedPort, ReservedPort];
  #process?: ChildProcess;

  get ownerToken(): string {
    return readFileSync(join(this.folder, "data/owner.token"), "utf8").trim();
  }

  get ownerLink(): string {
    return `http://${this.web}/#${this.ownerToken}`;
  }

  /** Always on the same ports. */
  async start(...flags: string[]) {
    this.#ports ??= await Promise.all([reservePort(), reservePort()]);
    this.grpc = this.#ports[0].address;
    this.web = this.#ports[1].address;
    const child = spawn(
      join(programs, "musterd"),
      ["--data", "data", "--listen", this.grpc, "--web", this.web, ...flags],
      { cwd: this.folder },
    );
    this.#process = child;
    process.once("exit", () => child.kill("SIGKILL"));
    child.stderr.on("data", (text) => (this.log += String(text)));
    const first = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
    assert.equal(
      first.value,
      `listening grpc=${this.grpc} web=http://${this.web}`,
      `musterd did not start: ${this.log}`,
    );
  }

  async stop(signal: NodeJS.Signals) {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  async restart(...flags: string[]) {
    await this.stop("SIGTERM");
    await this.start(...flags);
  }

  /** Stops the server, and starts it again from a backup, with nothing else of its data folder. */
  async restore(backup: string) {
    await this.stop("SIGTERM");
    rmSync(join(this.folder, "data"), { recursive: true });
    await promisify(execFile)(join(programs, "musterd"), ["restore", backup, "--data", "data"], {
      cwd: this.folder,
    });
    await this.start();
  }

  async remove() {
    await this.stop("SIGKILL");
    for (const port of this.#ports ?? []) port.release();
    rmSync(this.folder, { recursive: true });
  }

  /** Writes a file where programs are run, and gives its name. */
  write(name: string, content: string | Buffer): string {
    writeFileSync(join(this.folder, name), content);
    return name;
  }

  /** Runs a program as the owner, with `muster` on its path, and gives what it printed. */
  async run(program: string, ...words: string[]): Promise<string> {
    const env = {
      PATH: programs + delimiter + (process.env.PATH ?? ""),
      XDG_CONFIG_HOME: this.folder,
      XDG_STATE_HOME: this.folder,
      HOME: this.folder,
      MUSTER_SERVER: this.grpc,
      MUSTER_TOKEN: this.ownerToken,
    };
    return (
      await promisify(execFile)(program, words, { env, cwd: this.folder, maxBuffer: 1 << 26 })
    ).stdout.trim();
  }

  /** `muster` in one campaign. `line` is split at spaces, and each of `more` is one word. */
  in(campaign: string) {
    return (line: string, ...more: string[]) =>
      this.run(join(programs, "muster"), ...line.split(" "), ...more, "--campaign", campaign);
  }

  /** Creates a campaign, and gives `muster` in it. */
  async create(name: string, options: string) {
    await this.run(join(programs, "muster"), "new", name, ...options.split(" "));
    return this.in(name);
  }

  /** Plays tools/demo, and gives `muster` in its campaign. */
  async demo() {
    await this.run(join(process.env.MUSTER_SOURCE_DIR ?? ".", "tools/demo"));
    return this.in("demo");
  }
}
