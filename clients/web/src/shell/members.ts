// Everyone who has been invited to the open campaign.
import type { Member } from "@muster/member_pb";
import { allPages } from "../api/client";
import { type Query, useQuery } from "../ui/hooks";
import { type Campaign, useCampaign } from "./campaign";

// Every entry on a page may ask for the same list.
const asked = new WeakMap<Campaign["about"], Promise<Member[]>>();

function listMembers({ api, campaign, about }: Campaign): Promise<Member[]> {
  const list =
    asked.get(about) ??
    allPages(
      (page) => api.members.listMembers({ campaign, ...page }),
      (page) => page.members,
    );
  asked.set(about, list);
  list.catch(() => asked.delete(about));
  return list;
}

export function useMembers(): Query<Member[]> {
  const campaign = useCampaign();
  return useQuery(() => listMembers(campaign), [campaign.about]);
}
