// One campaign on Home: where it stands, and what awaits each person whose link is held.
import type { ComponentChildren } from "preact";
import type { Refusal } from "@muster/error_pb";
import { connect } from "../api/client";
import { refusalOf } from "../api/refusal";
import { readSeen } from "../proof/history";
import { useQuery } from "../ui/hooks";
import { refusalText } from "../ui/text";
import { awaitingCaller, stageOf, type Standing } from "./awaited";
import { identify, isEnded } from "./identity";
import { HeldLink } from "./link-list";
import { awaitsAdmission, pathOf } from "./sign-in";
import { askedAs } from "./sign-in-invitations";
import { type Link, linksTo } from "./tokens";

const NAMED_AT_MOST = 3;

interface Reading {
  standing?: Standing;
  refusal?: Refusal;
}

async function readStanding(
  token: string,
  campaign: string,
  signal: AbortSignal,
): Promise<Reading> {
  try {
    const about = await identify(token, campaign, signal);
    const { view } = await connect(token).play.getView({ campaign }, { signal });
    return { standing: view && { about, view } };
  } catch (error) {
    return { refusal: refusalOf(error) };
  }
}

function WhatAwaits({ standing, refusal }: Reading) {
  if (refusal) {
    const text = awaitsAdmission(refusal)
      ? "A referee has yet to let you in."
      : refusalText(refusal);
    return isEnded(refusal) ? null : <p class="held-link-note">{text}</p>;
  }
  if (!standing || standing.about.closed) return null;
  const awaited = awaitingCaller(standing).map(({ what }) => what);
  if (awaited.length === 0) return <p class="held-link-note quiet">Nothing waits for you.</p>;
  const more = awaited.length - NAMED_AT_MOST;
  return (
    <p class="held-link-note awaited">
      <b>Waits for you:</b> {awaited.slice(0, NAMED_AT_MOST).join("; ")}
      {more > 0 && `; and ${more} more`}
    </p>
  );
}

interface Props {
  id: string;
  name?: string;
  /** The card is read again when this changes. */
  readings: number;
  children?: ComponentChildren;
}

export function CampaignCard({ id, name, readings, children }: Props) {
  const links = linksTo(id);
  const tokens = links.map(({ token }) => token).sort();
  const { data } = useQuery(
    async (signal) => {
      const read = async (token: string) => [token, await readStanding(token, id, signal)] as const;
      return new Map(await Promise.all(tokens.map(read)));
    },
    [id, tokens.join(), readings],
  );
  const standing = [...(data?.values() ?? [])].find((reading) => reading.standing)?.standing;
  const asked = tokens.map((token) => askedAs(token).read()).find(Boolean);
  const named = (link: Link) => ({
    ...link,
    person: link.person ?? askedAs(link.token).read()?.name,
  });
  return (
    <li class="card">
      <h2>
        <a href={pathOf(id)}>
          {standing?.about.campaign?.name ?? name ?? asked?.campaignName ?? id}
        </a>
      </h2>
      {standing && <p>{stageOf(standing)}</p>}
      {readSeen(id)?.changedTo && <p class="refusal">This campaign's history has changed.</p>}
      {!data && <p class="quiet">Reading the ledger…</p>}
      {links.map((link) =>
        links.length === 1 && !link.campaign ? (
          <WhatAwaits key={link.token} {...data?.get(link.token)} />
        ) : (
          <HeldLink
            key={link.token}
            link={named(link)}
            campaign={id}
            verb="Open as"
            kept={!link.campaign}
          >
            <WhatAwaits {...data?.get(link.token)} />
          </HeldLink>
        ),
      )}
      {children}
    </li>
  );
}
