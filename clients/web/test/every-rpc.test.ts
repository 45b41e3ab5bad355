// Every RPC is called by both the command line and the browser, or is exempt for a stated reason.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

/** By the RPC's name, why a client does not call it. */
type Exemptions = Record<string, string>;

const NOT_IN_THE_COMMAND_LINE: Exemptions = {
  CheckRules: "`rules check` has a local musterd answer the same request, and so needs no server.",
  GetCalendar: "A calendar program fetches it, at the address that `reminders` prints.",
  SubmitStream: "It is for programs that give orders without waiting. A script is one Submit.",
};

const NOT_IN_THE_BROWSER: Exemptions = {
  SubmitStream: "A browser cannot stream in both directions, and Submit gives the same orders.",
  GetCalendar: "A calendar program fetches it, at the address that the page shows.",
  GetDigest: "It tells a script whether two positions are equal. Compare shows a person that.",
};

/** The code of a folder's files, without comments. Tests run in clients/web. */
function codeIn(folder: string, ending: RegExp): string {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => ending.test(name))
    .map((name) => readFileSync(join(folder, name), "utf8").replace(/^\s*(\/\/|\/?\*).*$/gm, ""))
    .join("\n");
}

interface Rpc {
  service: string;
  name: string;
}

const rpcsIn = (protos: string): Rpc[] =>
  [...protos.matchAll(/^service (\w+) \{(.*?)^\}/gms)].flatMap(([, service = "", body = ""]) =>
    [...body.matchAll(/\brpc (\w+)/g)].map(([, name = ""]) => ({ service, name })),
  );

/** The command line picks a method by the reply that it asks for: `Call<v1::InviteResponse>(...)`. */
const calledByCommandLine = (code: string) => (rpc: Rpc) =>
  new RegExp(`\\w<v1::${rpc.name}Response>\\(`).test(code);

/** The browser has a client for each service, and calls `api.members.invite`. */
const calledByBrowser = (code: string) => (rpc: Rpc) => {
  const client = new RegExp(`(\\w+): createClient\\(${rpc.service}\\b`).exec(code)?.[1];
  const method = rpc.name.replace(/^./, (first) => first.toLowerCase());
  return !!client && new RegExp(`\\.${client}\\s*\\.${method}\\b`).test(code);
};

function faultsOf(rpcs: Rpc[], called: (rpc: Rpc) => boolean, exempt: Exemptions): string[] {
  const unused = rpcs.filter((rpc) => !called(rpc)).map(({ name }) => name);
  return [
    ...unused.filter((name) => !exempt[name]).map((name) => `${name} is not called, or exempt`),
    ...Object.keys(exempt)
      .filter((name) => !unused.includes(name))
      .map((name) => `${name} is exempt, but is called or is no RPC`),
  ];
}

const protos = codeIn("../../proto/muster/v1", /\.proto$/);
const RPCS = rpcsIn(protos);

void test("every RPC of the API is found", () => {
  assert.equal(RPCS.length, protos.match(/^\s*rpc /gm)?.length);
});

void test("the command line calls every RPC that is not exempt", () => {
  const called = calledByCommandLine(codeIn("../cli", /\.(cc|h)$/));
  assert.deepEqual(faultsOf(RPCS, called, NOT_IN_THE_COMMAND_LINE), []);
});

void test("the browser calls every RPC that is not exempt", () => {
  const called = calledByBrowser(codeIn("src", /\.tsx?$/));
  assert.deepEqual(faultsOf(RPCS, called, NOT_IN_THE_BROWSER), []);
});

void test("an RPC that is not called is a fault, and so is a stale exemption", () => {
  const rpcs = rpcsIn("service Shop {\n rpc Buy(A);\n rpc BuyAll(A);\n rpc Sell(A);\n}");
  const exempt = { BuyAll: "It was once not called.", Barter: "It once existed.", Sell: "Unused." };
  for (const called of [
    calledByBrowser("shop: createClient(Shop, transport); api.shop.buyAll({}); api.cart.buy({})"),
    calledByCommandLine("Call<v1::BuyAllResponse>(all); StatusOr<v1::BuyResponse> Unused();"),
  ]) {
    assert.deepEqual(faultsOf(rpcs, called, exempt), [
      "Buy is not called, or exempt",
      "BuyAll is exempt, but is called or is no RPC",
      "Barter is exempt, but is called or is no RPC",
    ]);
  }
});
