// Every failure as a Refusal, so that pages show them all one way.
import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { type Refusal, RefusalSchema } from "@muster/error_pb";
import { isUnanswered } from "./retry";

export function refusalOf(error: unknown): Refusal {
  const failure = ConnectError.from(error);
  const [refusal] = failure.findDetails(RefusalSchema);
  if (refusal) return refusal;
  if (!isUnanswered(error))
    return create(RefusalSchema, { reason: "FAILED", sentence: failure.rawMessage });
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
