// The services during a look as a seat. Every read is that viewer's, and nothing is written.
import { create } from "@bufbuild/protobuf";
import { Code, ConnectError, type Interceptor } from "@connectrpc/connect";
import { RefusalSchema } from "@muster/error_pb";
import { ListFormsResponseSchema } from "@muster/play_service_pb";
import { type Api, connect } from "../api/client";

/** The calls that take no `seen_by` and are let through, since they tell no seat's secret. Any other is refused. */
const WITHOUT_SECRETS = new Set([
  "Audit",
  // Only a file of an entry that was shown is asked for.
  "GetAttachment",
  "GetBulletin",
  "GetCampaign",
  "GetHead",
  "GetSettings",
  "GetStatement",
  "GetTemplates",
  "ListBalances",
  "ListComments",
  "ListDisputes",
  "ListHashes",
  "ListMembers",
  "ListScenarios",
  // Its entries are read again, below.
  "Watch",
]);

function refusal(): ConnectError {
  const sentence = "that cannot be done while you look as someone else. Press “Stop looking” first";
  return new ConnectError(sentence, Code.FailedPrecondition, undefined, [
    { desc: RefusalSchema, value: { reason: "LOOKING", sentence } },
  ]);
}

/** A request that names a viewer already, as the poster's does, keeps that one. */
function withViewer<Message extends object>(message: Message, seenBy: string): Message {
  return "seenBy" in message && message.seenBy ? message : { ...message, seenBy };
}

const lookingAs =
  (seenBy: string): Interceptor =>
  (next) =>
  (request) => {
    const { name, input } = request.method;
    if (!request.stream && "seenBy" in input.field)
      return next({ ...request, message: withViewer(request.message, seenBy) });
    return WITHOUT_SECRETS.has(name) ? next(request) : Promise.reject(refusal());
  };

export function connectLooking(token: string, seenBy: string): Api {
  const api = connect(token, lookingAs(seenBy));
  const watch: Api["ledger"]["watch"] = async function* (request, options) {
    for await (const heard of api.ledger.watch(request, options)) {
      const again = heard.entry && { campaign: request.campaign, number: heard.entry.number };
      yield { ...heard, entry: again && (await api.ledger.getEntry(again, options)).entry };
    }
  };
  // A form is drawn up from what the caller sees. With none, no page offers an order.
  const listForms = () => Promise.resolve(create(ListFormsResponseSchema));
  return { ...api, ledger: { ...api.ledger, watch }, play: { ...api.play, listForms } };
}
