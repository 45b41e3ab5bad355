// One dispute: what it is against, and all that was said.
import { useState } from "preact/hooks";
import type { Dispute } from "@muster/dispute_pb";
import { allPages } from "../api/client";
import { accountName, useBalances } from "../books/balances";
import { chronicleHref } from "../chronicle/address";
import { EntryCard, EntryLink } from "../chronicle/entry-card";
import { useEntry } from "../chronicle/use-entries";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Refused } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { titled } from "../ui/text";
import { turnName, turnWord } from "../view/turns";
import { CommentButton, RuleButton } from "./dispute-forms";
import { RemarkView } from "./remark";
import { disputedEntry } from "./use-disputes";

function AgainstTurn({ turn }: { turn: number }) {
  const { view } = useCampaign();
  return (
    <p>
      Against: {turnName(view, turn)}.{" "}
      <a href={chronicleHref({ turn: String(turn) })}>Replay this {turnWord(view).toLowerCase()}</a>
    </p>
  );
}

function AgainstAccount({ account }: { account: string }) {
  const { view } = useCampaign();
  const balances = useBalances().data ?? [];
  // A rewind may have taken the account away.
  const known = balances.some((balance) => balance.account === account);
  return (
    <p>
      Against:{" "}
      {known ? (
        <a href={href("books", account)}>{accountName(view, balances, account)}</a>
      ) : (
        "an account"
      )}
      .
    </p>
  );
}

/** A dispute comes with its latest comments. The rest are fetched when they are asked for. */
function Comments({ dispute: { id, comments, commentCount } }: { dispute: Dispute }) {
  const { api, campaign } = useCampaign();
  const [wantsAll, setWantsAll] = useState(false);
  const all = useQuery(
    async (signal) =>
      wantsAll
        ? allPages(
            (page) => api.disputes.listComments({ campaign, dispute: id, ...page }, { signal }),
            (page) => page.comments,
          )
        : undefined,
    [wantsAll, id, commentCount],
  );
  const shown = all.data ?? comments;
  const earlier = Number(commentCount) - shown.length;
  return (
    <>
      {earlier > 0 && !all.data && (
        <button type="button" class="link" onClick={() => setWantsAll(true)}>
          Show {earlier} earlier {earlier === 1 ? "comment" : "comments"}
        </button>
      )}
      <Refused refusal={all.refusal} />
      {shown.map((comment) => (
        <RemarkView key={comment.entry} remark={comment} as="Comment" />
      ))}
    </>
  );
}

export function DisputeCard({ dispute }: { dispute: Dispute }) {
  const { referee, about } = useCampaign();
  const { id, complaint, ruling, correction, subjectStandsAs } = dispute;
  const subject = dispute.subject?.kind;
  const against = subject?.case === "entry" ? subject.value : 0n;
  const entry = useEntry(disputedEntry(dispute)).data;
  return (
    <article class="card" data-dispute={id}>
      <h3>
        {titled(id)}
        <span class={ruling ? "tag good" : "tag alarm"}>{ruling ? "Ruled on" : "Open"}</span>
      </h3>
      {subjectStandsAs > 0n && (
        <p>
          Against <EntryLink number={against} />, which now stands as{" "}
          <EntryLink number={subjectStandsAs} />.
        </p>
      )}
      {entry && (
        <div class="disputed">
          <EntryCard entry={entry} />
        </div>
      )}
      {subject?.case === "turn" && <AgainstTurn turn={subject.value} />}
      {subject?.case === "account" && <AgainstAccount account={subject.value} />}
      <RemarkView remark={complaint} as="Complaint" />
      <Comments dispute={dispute} />
      <RemarkView remark={ruling} as="Ruling" />
      {correction > 0n && (
        <p>
          Put right by <EntryLink number={correction} />.
        </p>
      )}
      {!ruling && !about.closed && (
        <div class="row">
          <CommentButton dispute={id} />
          {referee && <RuleButton dispute={id} />}
        </div>
      )}
    </article>
  );
}
