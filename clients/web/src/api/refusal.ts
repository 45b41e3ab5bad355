// Every failure as a Refusal, so that pages show them all one way.
import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { type Refusal, RefusalSchema } from "@muster/error_pb";
import { isUnanswered } from "./retry";

/** The request could not be encoded, so it never left the page. */
const wasNotEncoded = ({ rawMessage }: ConnectError) => rawMessage.startsWith("serialize binary");

/** Words for a failure that is no refusal. Only a plain `Error`, as the page's own code throws, has any of its own. */
function causeOf(error: unknown): { sentence: string; hint?: string } {
  if (error instanceof Error && error.constructor === Error) return { sentence: error.message };
  const name = error instanceof Error ? error.name : "";
  if (name === "NotReadableError" || name === "NotFoundError")
    return { sentence: "the file could not be read", hint: "choosing it again" };
  if (name === "QuotaExceededError")
    return { sentence: "this browser has no room left to store it" };
  if (!(error instanceof ConnectError))
    return {
      sentence: "this page could not do that",
      hint: "checking what you typed, or reloading",
    };
  if (wasNotEncoded(error))
    return { sentence: "a number in it is too large, or is not a whole number" };
  if (error.rawMessage === "HTTP 413")
    return { sentence: "it is too large to send", hint: "a smaller file" };
  if (error.code === Code.Canceled)
    return { sentence: "it was stopped before the server answered" };
  return {
    sentence: "the server's answer could not be read",
    hint: "again, or reloading the page",
  };
}

export function refusalOf(error: unknown): Refusal {
  const [refusal] = ConnectError.from(error).findDetails(RefusalSchema);
  if (refusal) return refusal;
  if (!isUnanswered(error)) return create(RefusalSchema, { reason: "FAILED", ...causeOf(error) });
  return create(RefusalSchema, {
    reason: "NO_ANSWER",
    sentence: "the server did not answer",
    hint: "again",
  });
}

/**
 * Whether a write that failed so may have been made all the same. `again` says that it was sent before,
 * so a refusal of the token or by a rate limit says nothing about the first try.
 */
export function leavesOutcomeUnknown(error: unknown, again: boolean): boolean {
  const failure = ConnectError.from(error);
  if (wasNotEncoded(failure)) return false;
  if (isUnanswered(error) || failure.code === Code.Canceled) return true;
  // What is too large now was too large before.
  if (refusalOf(error).reason === "REQUEST_TOO_LARGE") return false;
  if (again && [Code.Unauthenticated, Code.ResourceExhausted].includes(failure.code)) return true;
  // A proxy's own page, or half of a reply. A proxy that answers 4xx has not passed the request on.
  const garbled =
    [Code.Unknown, Code.Internal].includes(failure.code) &&
    failure.findDetails(RefusalSchema).length === 0;
  return garbled && !failure.rawMessage.startsWith("HTTP 4");
}

/** The token will work again once the server's owner has confirmed the members, after a restore. */
export const awaitsConfirmation = ({ reason }: Refusal) => reason === "MEMBERS_UNCONFIRMED";

/** Whether the token does not open this campaign, so that trying again is no use. */
export function isAccessDenied(error: unknown): boolean {
  return [Code.Unauthenticated, Code.PermissionDenied, Code.NotFound].includes(
    ConnectError.from(error).code,
  );
}
