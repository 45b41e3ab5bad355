// A throwaway campaign in which an author plays every seat. A browser has one at a time.
import { Code, ConnectError } from "@connectrpc/connect";
import { FieldType, FormRole } from "@muster/form_pb";
import { Role } from "@muster/member_pb";
import { allPages, type Api, connect } from "../api/client";
import { newRequestId } from "../api/retry";
import { linkTo } from "../setup/invitation-card";
import { parseAddress } from "../shell/address";
import { readStored, writeStored } from "../shell/storage";
import { forgetTokensOf, heldFor, heldForSeat, holdForSeat, holdToken } from "../shell/tokens";
import { shortened } from "../ui/text";
import { TRIAL_KEY } from "./trial-key";

const EDITOR_KEY = "trial-editor";
const PLAYERS = ["Ash", "Birch", "Cedar", "Dogwood"];

/** The owner's token is held as that of no seat. */
function ownersApi(trial: string): Api {
  const token = heldForSeat(trial, "") ?? heldFor("");
  if (!token) throw new Error("this browser no longer holds the owner's token");
  return connect(token);
}

/** Deletes this browser's trial, if it has one. */
export async function endTrial(api?: Api) {
  const campaign = readStored(TRIAL_KEY);
  if (!campaign) return;
  try {
    const { campaigns } = api ?? ownersApi(campaign);
    await campaigns.deleteCampaign({ campaign, requestId: newRequestId() });
  } catch (error) {
    if (ConnectError.from(error).code !== Code.NotFound) throw error;
  }
  forgetTokensOf(campaign);
  writeStored(TRIAL_KEY, undefined);
}

async function addPlayers(api: Api, campaign: string, names: string[]) {
  const forms = await allPages(
    (page) => api.play.listForms({ campaign, ...page }),
    (page) => page.forms,
  );
  const form = forms.find(({ role }) => role === FormRole.ADD_SEAT);
  const key = form?.fields.find(({ type, required }) => required && type === FieldType.TEXT)?.key;
  if (!form || !key) return;
  // One at a time, since a hook may roll for each.
  for (const value of names) {
    const order = { verb: form.verb, arguments: [{ key, value }] };
    await api.play.submit({ campaign, submissions: [{ order }], requestId: newRequestId() });
  }
}

/** From now on this browser opens the trial as that seat's player, or with no seat as the owner. */
export async function playAs(campaign: string, seat: string) {
  let token = heldForSeat(campaign, seat);
  if (!token) {
    const invitation = { campaign, role: Role.PLAYER, seat, requestId: newRequestId() };
    token = (await ownersApi(campaign).members.invite(invitation)).token;
    holdForSeat(campaign, seat, token);
  }
  holdToken(campaign, token);
}

/** Replaces the last trial, and opens the new one. Its writes skip the outbox, which might send them days later. */
export async function startTrial(api: Api, name: string, text: string) {
  const began = new Date().toLocaleTimeString("en-GB");
  const request = {
    name: `Trial of ${shortened(name.trim() || "new rules", 30)} (${began})`,
    source: { case: "toml" as const, value: new TextEncoder().encode(text) },
  };
  const { view } = await api.campaigns.createCampaign({ ...request, validateOnly: true });
  await endTrial(api);
  // So that the author can try any roll from any seat.
  const settings = [{ key: "physical_dice", value: "anyone" }];
  const made = await api.campaigns.createCampaign({
    ...request,
    settings,
    requestId: newRequestId(),
  });
  const campaign = made.campaign?.id ?? "";
  const here = parseAddress(location).campaign;
  writeStored(TRIAL_KEY, campaign);
  writeStored(EDITOR_KEY, here ? location.pathname + location.hash : "/#/new");
  holdForSeat(campaign, "", heldFor(here) ?? "");

  const given = view?.seats ?? [];
  const free = PLAYERS.filter((player) => !given.some(({ name }) => name === player));
  if (given.length < 2)
    await addPlayers(api, campaign, free.slice(0, PLAYERS.length - given.length));
  const { seats } = await api.campaigns.getCampaign({ campaign });
  await playAs(campaign, seats[0]?.id ?? "");
  location.assign(linkTo(campaign));
}

/** Where the trial was started. */
export const editorAddress = () => readStored(EDITOR_KEY) ?? "/#/new";
