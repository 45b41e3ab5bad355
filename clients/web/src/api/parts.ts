// A large request goes in several small ones, because nginx passes no more than 1 MiB by default.
import { fetchWithDeadline } from "./deadline";
import { newRequestId } from "./retry";

const PART_BYTES = 1_000_000;
const PART_TAKEN = 202;

export async function fetchInParts(
  url: RequestInfo | URL,
  init: RequestInit = {},
): Promise<Response> {
  const { body } = init;
  if (!(body instanceof Uint8Array) || body.length <= PART_BYTES)
    return fetchWithDeadline(url, init);
  const id = newRequestId();
  for (let offset = 0; ; offset += PART_BYTES) {
    const headers = new Headers(init.headers);
    headers.set("muster-part", `${id} ${offset} ${body.length}`);
    const part = body.subarray(offset, offset + PART_BYTES);
    const response = await fetchWithDeadline(url, { ...init, headers, body: part });
    // A load balancer has sent the parts to different servers.
    if (response.headers.get("muster-part") === "missing") return fetchWithDeadline(url, init);
    if (response.status !== PART_TAKEN) return response;
    await response.arrayBuffer();
  }
}
