// Every kind of write that the page makes. A request is plain data, so that it can be stored.
import type { MessageInitShape } from "@bufbuild/protobuf";
import type { CallOptions } from "@connectrpc/connect";
import { createAsyncIterable } from "@connectrpc/connect/protocol";
import { ExportFormat } from "@muster/archive_service_pb";
import type { CreateCampaignRequestSchema } from "@muster/campaign_service_pb";
import { Role } from "@muster/member_pb";
import type { Api } from "../api/client";
import { gather } from "../api/files";
import { forgetOwner, holdToken } from "../shell/tokens";
import { counted, titled } from "../ui/text";

export interface Write<Request, Reply> {
  call(api: Api, request: Request, options?: CallOptions): Promise<Reply>;
  /** A few words for the outbox. */
  title(request: Request): string;
  /** The reply holds more than the log does, such as a token, so a lost one is asked for again. */
  needsReply?: boolean;
  /** It starts a log of its own, where `FindRequest` does not look. */
  startsLog?: boolean;
}

function write<Request, Reply>(
  method: (api: Api) => (request: Request, options?: CallOptions) => Promise<Reply>,
  title: (request: Request) => string,
  traits: Pick<Write<Request, Reply>, "needsReply" | "startsLog"> = {},
): Write<Request, Reply> {
  return { call: (api, request, options) => method(api)(request, options), title, ...traits };
}

interface NewCampaignRequest {
  settings: MessageInitShape<typeof CreateCampaignRequestSchema>;
  /** The seat that the organiser plays, if any. */
  plays: string;
  requestId?: string;
}

/** An organiser who plays is left with a sealed referee's token in place of the owner's. */
const createCampaign =
  (api: Api) =>
  async ({ settings, plays, requestId = "" }: NewCampaignRequest, options?: CallOptions) => {
    const campaign =
      (await api.campaigns.createCampaign({ ...settings, requestId }, options)).campaign?.id ?? "";
    if (!plays) return { campaign, token: "" };
    const { token } = await api.members.invite(
      { campaign, role: Role.REFEREE, seat: plays, requestId: `${requestId}-organiser` },
      options,
    );
    holdToken(campaign, token);
    forgetOwner();
    return { campaign, token };
  };

const createScenario =
  (api: Api): Api["scenarios"]["createScenario"] =>
  async (request, options) => {
    const reply = await api.scenarios.createScenario(request, options);
    const [referee] = reply.invitations;
    if (reply.scenario && referee) holdToken(reply.scenario.id, referee.token);
    return reply;
  };

const takeArchive =
  (api: Api) =>
  async (request: { campaign: string; requestId?: string }, options?: CallOptions) => ({
    file: await gather(api.archives.export({ ...request, format: ExportFormat.ARCHIVE }, options)),
    name: `${request.campaign}.muster`,
  });

/** The copy's referee, unless that is the owner, gets a token of their own for it. */
const fork =
  (api: Api): Api["archives"]["fork"] =>
  async (request, options) => {
    const reply = await api.archives.fork(request, options);
    if (reply.campaign && reply.token) holdToken(reply.campaign.id, reply.token);
    return reply;
  };

interface ArchiveRequest {
  content: Uint8Array;
  /** In place of the archive's own. */
  name: string;
  validateOnly?: boolean;
  requestId?: string;
}

const ARCHIVE_PART_BYTES = 1 << 20;

const importArchive =
  (api: Api) =>
  ({ content, ...request }: ArchiveRequest, options?: CallOptions) => {
    const parts = Array.from(
      { length: Math.ceil(content.length / ARCHIVE_PART_BYTES) },
      (_, at) => ({
        chunk: content.subarray(at * ARCHIVE_PART_BYTES, (at + 1) * ARCHIVE_PART_BYTES),
      }),
    );
    return api.archives.import(createAsyncIterable([request, ...parts]), options);
  };

/** An order holds ids, and the names are in forms that a stored write no longer has. */
const inWords = (value = "") => (/^[a-z][a-z\d-]*$/.test(value) ? titled(value) : value);

function orderTitle({
  verb = "",
  arguments: fields = [],
}: { verb?: string; arguments?: { value?: string }[] } = {}): string {
  return [titled(verb), ...fields.slice(0, 3).map(({ value }) => inWords(value))].join(" · ");
}

export const WRITES = {
  submit: write(
    (api) => api.play.submit,
    ({ submissions = [] }) =>
      submissions.length > 1 ? `${submissions.length} orders` : orderTitle(submissions[0]?.order),
  ),
  rewind: write(
    (api) => api.corrections.rewind,
    ({ target }) =>
      target?.case === "undo" || target?.case === "redo" ? titled(target.case) : "Rewind",
  ),
  amend: write(
    (api) => api.corrections.amend,
    ({ edits = [] }) => `Amend ${[...new Set(edits.map(({ entry }) => `#${entry}`))].join(", ")}`,
  ),
  adjust: write(
    (api) => api.corrections.adjust,
    ({ change }) => {
      if (change?.case === "settingsFile") return "Change the rules";
      if (change?.case === "settings") return "Change the settings";
      return change?.case === "override" ? orderTitle(change.value) : "Adjust a total";
    },
  ),
  openDispute: write(
    (api) => api.disputes.openDispute,
    () => "Open a dispute",
  ),
  commentOnDispute: write(
    (api) => api.disputes.commentOnDispute,
    () => "Comment on a dispute",
  ),
  ruleOnDispute: write(
    (api) => api.disputes.ruleOnDispute,
    () => "Rule on a dispute",
  ),
  rotateSeeds: write(
    (api) => api.ledger.rotateSeeds,
    () => "Reveal the dice seed",
  ),
  withdrawAttachment: write(
    (api) => api.ledger.withdrawAttachment,
    ({ entry }) => `Withdraw a file of #${entry}`,
  ),
  invite: write(
    (api) => api.members.invite,
    ({ name, open }) => (open ? "Make an open invitation" : `Invite ${name || "a member"}`),
    { needsReply: true },
  ),
  admit: write(
    (api) => api.members.admit,
    ({ members = [] }) => `Let in ${counted(members.length, "person", "people")}`,
  ),
  revoke: write(
    (api) => api.members.revoke,
    () => "End a link",
  ),
  renameMember: write(
    (api) => api.members.renameMember,
    ({ name }) => `Change a member's name to ${name}`,
  ),
  renameCampaign: write(
    (api) => api.campaigns.renameCampaign,
    ({ name }) => `Rename the campaign to ${name}`,
  ),
  publishCampaign: write(
    (api) => api.campaigns.publishCampaign,
    ({ published }) => (published ? "Publish the campaign" : "Make the campaign private"),
  ),
  allowBot: write(
    (api) => api.members.allowBot,
    ({ allowed }) => (allowed ? "Allow a bot" : "Stop a bot"),
  ),
  setMapPicture: write(
    (api) => api.campaigns.setMapPicture,
    ({ picture }) => (picture ? "Change the map's picture" : "Remove the map's picture"),
  ),
  unseal: write(
    (api) => api.members.unseal,
    () => "Unseal",
  ),
  confirmMembers: write(
    (api) => api.members.confirmMembers,
    () => "Confirm the members",
  ),
  closeCampaign: write(
    (api) => api.campaigns.closeCampaign,
    () => "Close the campaign",
  ),
  reportScenario: write(
    (api) => api.scenarios.reportScenario,
    () => "Report a scenario's result",
  ),
  takeArchive: write(takeArchive, () => "Take an archive", { needsReply: true }),
  fork: write(fork, ({ name }) => `Make the copy ${name}`, { needsReply: true }),
  importArchive: write(importArchive, () => "Import an archive", {
    needsReply: true,
    startsLog: true,
  }),
  createScenario: write(createScenario, () => "Start a scenario", {
    needsReply: true,
    startsLog: true,
  }),
  createCampaign: write(createCampaign, ({ settings }) => `Start ${settings.name}`, {
    needsReply: true,
    startsLog: true,
  }),
};

export type Kind = keyof typeof WRITES;
export type RequestOf<K extends Kind> = Parameters<(typeof WRITES)[K]["call"]>[1];
export type ReplyOf<K extends Kind> = Awaited<ReturnType<(typeof WRITES)[K]["call"]>>;

/** For code that handles every kind alike. */
export const writeOf = (kind: Kind) => WRITES[kind] as Write<object, object>;
