// A free port on loopback that no other test is given, even while its server is stopped.
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

export interface ReservedPort {
  address: string;
  release(): void;
}

/**
 * Node cannot bind a socket and leave it idle, so the port is the near end of a connection. A server
 * that sets SO_REUSEADDR, as Node has done here, may still listen there.
 */
export async function reservePort(): Promise<ReservedPort> {
  const host = "127.0.0.1";
  const far = createServer().listen(0, host);
  await once(far, "listening");
  const near = connect({ host, port: (far.address() as AddressInfo).port, localAddress: host });
  await Promise.all([once(near, "connect"), once(far, "connection")]);
  far.close();
  return { address: `${host}:${near.localPort}`, release: () => near.destroy() };
}
