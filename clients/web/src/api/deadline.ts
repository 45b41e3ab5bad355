// A deadline on every call. It is a limit on silence, so a large file on a slow line still arrives.
import { Code, ConnectError } from "@connectrpc/connect";

export const HEARTBEAT_SECONDS = 5;
/** Two heartbeats, and time to spare. */
const SILENCE_MS = 12_000;
/** These read a whole log, or play whole seasons, before they answer. */
const SLOW_CALLS = /\/(Audit|Amend|Export|Import|Fork|Backup|CheckRules)$/;
const SLOW_SILENCE_MS = 60_000;
/** A browser does not say how an upload is going, so it is given the time that it needs at this rate. */
const UPLOAD_BYTES_PER_MS = 20;

/** As `fetch`, but fails with `DeadlineExceeded` when the server has sent nothing for too long. */
export async function fetchWithDeadline(
  url: RequestInfo | URL,
  init: RequestInit = {},
  silenceMs = SILENCE_MS,
): Promise<Response> {
  const silence = typeof url === "string" && SLOW_CALLS.test(url) ? SLOW_SILENCE_MS : silenceMs;
  const call = new AbortController();
  init.signal?.throwIfAborted();
  init.signal?.addEventListener("abort", () => call.abort(init.signal?.reason));

  async function within<T>(ms: number, step: Promise<T>): Promise<T> {
    const timer = setTimeout(
      () =>
        call.abort(new ConnectError("the server did not answer in time", Code.DeadlineExceeded)),
      ms,
    );
    try {
      return await step;
    } catch (error) {
      throw call.signal.aborted ? call.signal.reason : error;
    } finally {
      clearTimeout(timer);
    }
  }

  const upload = init.body instanceof Uint8Array ? init.body.length / UPLOAD_BYTES_PER_MS : 0;
  const response = await within(silence + upload, fetch(url, { ...init, signal: call.signal }));
  const reader = response.body?.getReader();
  if (!reader) return response;
  const body = new ReadableStream<Uint8Array>({
    async pull(stream) {
      const { done, value } = await within(silence, reader.read());
      if (done) stream.close();
      else stream.enqueue(value);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, { status: response.status, headers: response.headers });
}
