// The services, as one token's holder calls them.
import { MethodOptions_IdempotencyLevel } from "@bufbuild/protobuf/wkt";
import { createClient, type Interceptor } from "@connectrpc/connect";
import { ArchiveService } from "@muster/archive_service_pb";
import { BulletinService } from "@muster/bulletin_service_pb";
import { CampaignService } from "@muster/campaign_service_pb";
import { CorrectionService } from "@muster/correction_service_pb";
import { DisputeService } from "@muster/dispute_service_pb";
import { FileService } from "@muster/file_service_pb";
import { LedgerService } from "@muster/ledger_service_pb";
import { MemberService } from "@muster/member_service_pb";
import { PlayService } from "@muster/play_service_pb";
import { ScenarioService } from "@muster/scenario_service_pb";
import { ServerService } from "@muster/server_service_pb";
import { fetchInParts } from "./parts";
import { withRetries } from "./retry";
import { createTransport } from "./transport";

export type Api = ReturnType<typeof connect>;

/** Each call passes through `first` before it is sent. */
export function connect(token: string, ...first: Interceptor[]) {
  const authorise: Interceptor = (next) => (request) => {
    request.header.set("authorization", `Bearer ${token}`);
    return next(request);
  };
  // Only reads and previews: a write is tried again by the outbox.
  const retry: Interceptor = (next) => (request) => {
    const reads =
      request.method.idempotency === MethodOptions_IdempotencyLevel.NO_SIDE_EFFECTS ||
      ("validateOnly" in request.message && request.message.validateOnly);
    return reads && !request.stream
      ? withRetries(() => next(request), request.signal)
      : next(request);
  };
  const transport = createTransport({
    baseUrl: location.origin,
    useBinaryFormat: true,
    fetch: fetchInParts,
    interceptors: [...first, authorise, retry],
  });
  return {
    archives: createClient(ArchiveService, transport),
    bulletins: createClient(BulletinService, transport),
    campaigns: createClient(CampaignService, transport),
    corrections: createClient(CorrectionService, transport),
    disputes: createClient(DisputeService, transport),
    files: createClient(FileService, transport),
    ledger: createClient(LedgerService, transport),
    members: createClient(MemberService, transport),
    play: createClient(PlayService, transport),
    scenarios: createClient(ScenarioService, transport),
    server: createClient(ServerService, transport),
    /** For a service that is no part of the first load. */
    transport,
  };
}

/** Follows `next_page_token` to the end of a list. */
export async function allPages<Page extends { nextPageToken: string }, Item>(
  fetchPage: (page: { pageToken: string; pageSize: number }) => Promise<Page>,
  itemsOf: (page: Page) => Item[],
): Promise<Item[]> {
  const items: Item[] = [];
  let pageToken = "";
  do {
    const page = await fetchPage({ pageToken, pageSize: 1000 });
    items.push(...itemsOf(page));
    pageToken = page.nextPageToken;
  } while (pageToken);
  return items;
}
