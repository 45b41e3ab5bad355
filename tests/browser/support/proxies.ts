// Real reverse proxies in front of a test's server, on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eventually } from "./fixture";
import { reservePort } from "./reserved-port";
import type { Server } from "./server";

interface Proxy {
  origin: string;
  words: [string, ...string[]];
}

/** With nothing set but where to pass requests. */
export function nginx(server: Server, address: string): Promise<Proxy> {
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path temporary;`,
  );
  server.write(
    "nginx.conf",
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; ${temporary.join(" ")}
       server { listen ${address}; location / { proxy_pass http://${server.web}; } } }`,
  );
  return Promise.resolve({
    origin: `http://${address}`,
    words: ["/usr/sbin/nginx", "-p", server.folder, "-c", "nginx.conf", "-e", "nginx.log"],
  });
}

/** As muster-host sets it up. It keeps to loopback, and leaves this machine's authorities alone. */
export async function caddy(server: Server, address: string): Promise<Proxy> {
  mkdirSync(join(server.folder, "etc/caddy"), { recursive: true });
  server.write(
    "etc/caddy/Caddyfile",
    "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n}\n",
  );
  const script = join(process.env.MUSTER_SOURCE_DIR ?? ".", "packaging/muster-host");
  await server.run(script, address, "--internal", "--root", ".");
  const site = join(server.folder, "etc/caddy/muster.caddy");
  writeFileSync(
    site,
    readFileSync(site, "utf8").replace(/127.0.0.1:746(\d)/g, (_, last) =>
      last === "0" ? server.grpc : server.web,
    ),
  );
  return {
    origin: `https://${address}`,
    words: ["caddy", "run", "--config", "etc/caddy/Caddyfile"],
  };
}

/** Runs `work` with the proxy's origin, which the server then gives as its public address. */
export async function behind(
  server: Server,
  configure: typeof nginx,
  work: (origin: string) => Promise<void>,
) {
  const port = await reservePort();
  const {
    origin,
    words: [program, ...words],
  } = await configure(server, port.address);
  await server.restart("--public-url", origin, "--proxy", "127.0.0.1");
  const env = { PATH: process.env.PATH, HOME: server.folder };
  const child = spawn(program, words, { cwd: server.folder, env, stdio: "ignore" });
  process.once("exit", () => child.kill("SIGKILL"));
  try {
    await eventually(async () => void (await server.run("curl", "--fail", "--insecure", origin)));
    await work(origin);
  } finally {
    if (child.kill("SIGKILL")) await once(child, "exit");
    port.release();
  }
}
