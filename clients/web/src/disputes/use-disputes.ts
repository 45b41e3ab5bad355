// Every dispute, oldest first.
import type { Dispute } from "@muster/dispute_pb";
import { allPages } from "../api/client";
import { type Campaign, useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";

// Each battle's sheet on a page asks for the same list.
const asked = new WeakMap<Campaign["about"], Promise<Dispute[]>>();

function listDisputes({ api, campaign, about }: Campaign): Promise<Dispute[]> {
  const list =
    asked.get(about) ??
    allPages(
      (page) => api.disputes.listDisputes({ campaign, ...page }),
      (page) => page.disputes,
    );
  asked.set(about, list);
  list.catch(() => asked.delete(about));
  return list;
}

export function useDisputes(): Query<Dispute[]> {
  const campaign = useCampaign();
  return useQuery(() => listDisputes(campaign), [campaign.head, campaign.live]);
}

/** The entry that a dispute is against, under the number that it has now; 0 if it is against none. */
export const disputedEntry = ({ subject, subjectStandsAs }: Dispute) =>
  subjectStandsAs || (subject?.kind.case === "entry" ? subject.kind.value : 0n);
