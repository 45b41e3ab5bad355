// The question that a link meets when the browser is already someone else in its campaign.
import { useEffect } from "preact/hooks";
import type { GetCampaignResponse } from "@muster/campaign_service_pb";
import { useQuery } from "../ui/hooks";
import { inSentence, personOf, workingLinksTo } from "./identity";
import { LinkList } from "./link-list";
import { keepToken } from "./sign-in";
import { Doorway } from "./sign-in-page";
import { linksTo } from "./tokens";

export function NewLink({ token, about }: { token: string; about: GetCampaignResponse }) {
  const { id = "", name } = about.campaign ?? {};
  const tried = useQuery((signal) => workingLinksTo(id, signal), [id]);
  const others = linksTo(id).filter(({ ended }) => !ended);
  // A link that replaces one which has been ended takes nobody's place.
  const alone = !tried.loading && others.length === 0;
  useEffect(() => {
    if (alone) keepToken(token);
  }, [alone, token]);
  if (tried.loading || alone) return <p class="loading">Unrolling the map…</p>;
  const person = inSentence(personOf(about));
  return (
    <Doorway title={name}>
      <p class="notice" role="status">
        This link belongs to <b>{person}</b>, and this browser is signed in as someone else.
      </p>
      <LinkList links={others} campaign={id} verb="Stay as" />
      <button type="button" onClick={() => keepToken(token)}>
        Switch to {person}
      </button>
      <p class="quiet">
        If you switch, this browser keeps every link, and anyone who uses it can switch between
        them: press the name at the top of any page. Before you hand it over, forget your own.
      </p>
    </Doorway>
  );
}
