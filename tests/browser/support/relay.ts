// A relay on loopback between a browser and the test's server. It measures, loses, delays, stalls or rewrites calls.
import { once } from "node:events";
import { createServer, type IncomingMessage, request, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { buffer } from "node:stream/consumers";

/**
 * What happens to one call. After `lose-reply` and `lose-request` the line is cut. A request that is
 * dropped or delayed has its own connection cut, and a delayed one arrives at `deliverDelayed`.
 */
export type Fault =
  "lose-reply" | "lose-request" | "drop-request" | "delay-request" | "stall-reply";

/** Changes the messages that pass. `path` is `/SERVICE/METHOD`. */
export interface Rewriter {
  request(path: string, message: Uint8Array): Uint8Array;
  reply(path: string, message: Uint8Array): Uint8Array;
}

const FRAME_HEAD = 5;

/** A Connect stream with each message rewritten. The last frame has a flag, and holds no message. */
async function* rewrittenFrames(
  stream: AsyncIterable<Buffer>,
  rewrite: (message: Uint8Array) => Uint8Array,
) {
  let pending = Buffer.alloc(0);
  for await (const chunk of stream) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= FRAME_HEAD && pending.length >= FRAME_HEAD + pending.readUInt32BE(1)) {
      const head = pending.subarray(0, FRAME_HEAD);
      const body = pending.subarray(FRAME_HEAD, FRAME_HEAD + head.readUInt32BE(1));
      pending = pending.subarray(FRAME_HEAD + body.length);
      const message = head[0] === 0 ? rewrite(body) : body;
      head.writeUInt32BE(message.length, 1);
      yield Buffer.concat([head, message]);
    }
  }
}

export class Relay {
  /** If set, it sees each reply, and each request that is not for a stream. */
  rewriter?: Rewriter;
  /** The line to the services. The page's own files always get through, so that it can be loaded again. */
  #line: "up" | "cut" | "stalled" = "up";
  #plan = { method: "", faults: [] as Fault[], done: () => {} };
  #delayed: (() => Promise<unknown>)[] = [];
  readonly #open = new Set<ServerResponse>();
  readonly #sockets: Socket[] = [];
  readonly #silenced = new WeakSet<ServerResponse>();
  readonly #server = createServer(
    (call, answer) => void this.#carry(call, answer).catch(() => answer.destroy()),
  );
  /** Each call that has reached the server. */
  readonly carried: { method: string; token: string }[] = [];

  constructor(readonly target: string) {}

  async start() {
    this.#server.on("connection", (socket: Socket) => this.#sockets.push(socket));
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** The same link, by way of the relay. */
  link(direct: string): string {
    return direct.replace(this.target, `127.0.0.1:${(this.#server.address() as AddressInfo).port}`);
  }

  /** All that browsers have been sent, as it went over the wire. */
  get bytesSent(): number {
    return this.#sockets.reduce((sum, { bytesWritten }) => sum + bytesWritten, 0);
  }

  /** A list to which each later reply of these methods is added, uncompressed, before the page has it. */
  record(...methods: string[]): Buffer[] {
    const replies: Buffer[] = [];
    this.rewriter = {
      request: (_, message) => message,
      reply(path, message) {
        if (methods.some((method) => path.endsWith(`/${method}`)))
          replies.push(Buffer.from(message));
        return message;
      },
    };
    return replies;
  }

  /** The next calls of a method meet these faults in turn. Resolves when the last has happened. */
  plan(method: string, ...faults: Fault[]): Promise<void> {
    return new Promise((done) => (this.#plan = { method, faults, done }));
  }

  cut() {
    this.#line = "cut";
    for (const answer of this.#open) answer.destroy();
  }

  /** Every call falls silent for good, and no connection is closed. */
  stall() {
    this.#line = "stalled";
    for (const answer of this.#open) this.#silenced.add(answer);
  }

  /** New calls get through again. */
  mend() {
    this.#line = "up";
  }

  async deliverDelayed() {
    for (const deliver of this.#delayed.splice(0)) await deliver();
  }

  async #forward(
    { url: path, method, headers }: IncomingMessage,
    body: Buffer,
  ): Promise<IncomingMessage> {
    this.carried.push({
      method: path?.split("/").at(-1) ?? "",
      token: headers.authorization?.replace("Bearer ", "") ?? "",
    });
    const upstream = request(`http://${this.target}`, {
      path,
      method,
      headers: { ...headers, "content-length": body.length },
      agent: false,
    }).end(body);
    // Once the reply has begun, a failure shows there.
    upstream.on("error", () => undefined);
    return ((await once(upstream, "response")) as [IncomingMessage])[0];
  }

  async #carry(call: IncomingMessage, answer: ServerResponse) {
    const body = await buffer(call);
    if (call.method === "POST") {
      this.#open.add(answer);
      answer.on("close", () => this.#open.delete(answer));
      if (this.#line === "cut") return void answer.destroy();
      if (this.#line === "stalled") return;
      const fault = call.url?.endsWith(`/${this.#plan.method}`)
        ? this.#plan.faults.shift()
        : undefined;
      if (fault)
        return this.#inflict(fault, answer, async () => buffer(await this.#forward(call, body)));
    }
    if (call.method === "POST" && this.rewriter)
      return this.#rewrite(this.rewriter, call, body, answer);
    const reply = await this.#forward(call, body);
    answer.on("close", () => reply.destroy());
    answer.writeHead(reply.statusCode ?? 502, reply.headers);
    for await (const chunk of reply) if (!this.#silenced.has(answer)) answer.write(chunk);
    if (!this.#silenced.has(answer)) answer.end();
  }

  async #rewrite(rewriter: Rewriter, call: IncomingMessage, body: Buffer, answer: ServerResponse) {
    const path = call.url ?? "";
    delete call.headers["accept-encoding"];
    const unary = call.headers["content-type"] === "application/proto";
    const reply = await this.#forward(
      call,
      unary ? Buffer.from(rewriter.request(path, body)) : body,
    );
    answer.on("close", () => reply.destroy());
    answer.writeHead(reply.statusCode ?? 502, { "content-type": reply.headers["content-type"] });
    if (!unary) {
      for await (const frame of rewrittenFrames(reply, (message) => rewriter.reply(path, message)))
        answer.write(frame);
      return void answer.end();
    }
    const content = await buffer(reply);
    answer.end(reply.statusCode === 200 ? rewriter.reply(path, content) : content);
  }

  async #inflict(fault: Fault, answer: ServerResponse, deliver: () => Promise<unknown>) {
    if (fault === "delay-request") this.#delayed.push(deliver);
    if (fault === "lose-reply" || fault === "stall-reply") await deliver();
    if (fault === "lose-reply" || fault === "lose-request") this.cut();
    if (fault !== "stall-reply") answer.destroy();
    if (this.#plan.faults.length === 0) this.#plan.done();
  }
}
