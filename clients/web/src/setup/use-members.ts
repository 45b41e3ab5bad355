// Everyone who has been invited, kept up to date.
import type { Member } from "@muster/member_pb";
import { allPages } from "../api/client";
import { useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";

export function useMembers(): Query<Member[]> {
  const { api, campaign, head } = useCampaign();
  return useQuery(
    (signal) =>
      allPages(
        (page) => api.members.listMembers({ campaign, ...page }, { signal }),
        (page) => page.members,
      ),
    [api, campaign, head],
  );
}
