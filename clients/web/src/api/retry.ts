// Trying again when the server may not have heard, or its answer was lost.
import { Code, ConnectError } from "@connectrpc/connect";
import { hex } from "../ui/text";

const WAITS_MS = [250, 750, 1500, 3000];

/** `crypto.randomUUID` is missing on a plain-HTTP address; `getRandomValues` is not. */
export function newRequestId(): string {
  return hex(crypto.getRandomValues(new Uint8Array(16)));
}

/** Whether a call failed in a way that leaves its outcome unknown. */
export function isUnanswered(error: unknown): boolean {
  const { code, cause } = ConnectError.from(error);
  // A fetch that fails on the network throws a TypeError.
  return code === Code.Unavailable || code === Code.DeadlineExceeded || cause instanceof TypeError;
}

/** Resolves after `ms`, or as soon as `signal` aborts. */
export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, signal.aborted ? 0 : ms);
    signal.addEventListener("abort", done);
  });
}

/** A call that has waited out its deadline is not tried again, so that no button waits for long. */
export async function withRetries<T>(
  call: () => Promise<T>,
  signal: AbortSignal,
  waits = WAITS_MS,
): Promise<T> {
  for (const wait of waits) {
    try {
      return await call();
    } catch (error) {
      if (
        signal.aborted ||
        !isUnanswered(error) ||
        ConnectError.from(error).code === Code.DeadlineExceeded
      )
        throw error;
      await pause(wait, signal);
    }
  }
  return call();
}
