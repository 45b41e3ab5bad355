// Every failure as a Refusal, so that pages show them all one way.
import { create } from "@bufbuild/protobuf";
import { Code, ConnectError } from "@connectrpc/connect";
import { type Refusal, RefusalSchema } from "@muster/error_pb";
import { isUnanswered } from "./retry";

export function refusalOf(error: unknown): Refusal {
  const failure = ConnectError.from(error);
  const [refusal] = failure.findDetails(RefusalSchema);
  if (refusal) return refusal;
  if (!isUnanswered(error)) return create(RefusalSchema, { reason: "FAILED", sentence: failure.rawMessage });
  return create(RefusalSchema, {
    reason: "NO_ANSWER",
    sentence: "the server did not answer",
    hint: "again: nothing is written twice",
  });
}

/** Whether the token does not open this campaign, so that trying again is no use. */
export function isShutOut(error: unknown): boolean {
  return [Code.Unauthenticated, Code.PermissionDenied, Code.NotFound].includes(ConnectError.from(error).code);
}
