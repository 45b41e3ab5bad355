// Complaints and rulings, the referee's ways to put things right, and what each correction changed.
import { useState } from "preact/hooks";
import type { Dispute, Remark } from "@muster/dispute_pb";
import type { ShownEntry } from "@muster/log_pb";
import { allPages } from "../api/client";
import { AdjustButton } from "../corrections/adjust";
import { CommentButton, DisputeButton, RuleButton } from "./dispute-forms";
import { RewindButton } from "../corrections/rewind";
import { UnsealButton } from "../corrections/unseal";
import { isOpen, useForms } from "../forms/offers";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Attachments } from "../chronicle/attachments";
import { EntryCard, EntryLink } from "../chronicle/entry-card";
import { useQuery } from "../ui/hooks";
import { isCorrection, momentsAround } from "../chronicle/log";
import { Loaded, Page, Refused, Section } from "../ui/components";
import { useLog } from "../chronicle/use-log";
import { actorName, moment, titled } from "../ui/text";
import { Change } from "../chronicle/entry-page";
import { FormList } from "../now/now-page";

function RemarkView({ remark, as }: { remark: Remark | undefined; as: string }) {
  const { seats } = useCampaign().view;
  if (!remark) return null;
  return (
    <div class="remark">
      <p class="entry-head">
        <b>{as}</b>
        <span>{actorName(seats, remark.actor)}</span>
        <span>{moment(remark.time)}</span>
      </p>
      <blockquote>{remark.text}</blockquote>
      <Attachments entry={remark.entry} sender={remark.actor} files={remark.attachments} />
    </div>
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

function DisputeCard({ dispute, log }: { dispute: Dispute; log: ShownEntry[] }) {
  const { referee } = useCampaign();
  const { id, complaint, ruling, correction, subjectStandsAs } = dispute;
  const subject = dispute.subject?.kind;
  const against = subject?.case === "entry" ? subject.value : 0n;
  const entry = log.find(({ number }) => number === (subjectStandsAs || against));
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
          <EntryCard entry={entry} log={log} />
        </div>
      )}
      {subject?.case === "turn" && <p>Against turn {subject.value}.</p>}
      {subject?.case === "account" && (
        <p>
          Against <a href={href("books", subject.value)}>{subject.value}</a>.
        </p>
      )}
      <RemarkView remark={complaint} as="Complaint" />
      <Comments dispute={dispute} />
      <RemarkView remark={ruling} as="Ruling" />
      {correction > 0n && (
        <p>
          Put right by <EntryLink number={correction} />.
        </p>
      )}
      {!ruling && (
        <div class="row">
          <CommentButton dispute={id} />
          {referee && <RuleButton dispute={id} />}
        </div>
      )}
    </article>
  );
}

function CorrectionTools() {
  const { referee, seat, view, about } = useCampaign();
  const overrides = useForms("").data?.filter((form) => form.override && isOpen(form)) ?? [];
  if (about.closed || (!referee && !seat)) return null;
  return (
    <Section title="Put something right">
      <p class="quiet">
        {referee
          ? "Each correction is previewed before it is made. To amend a command, or rewind to it, open its entry in "
          : "You can undo your own latest entry, if it rolled nothing and no one has played since. A sealed order that is still in your draft is taken back on Now. To dispute an entry, open it in "}
        <a href={href("chronicle")}>the chronicle</a>.
      </p>
      <div class="row">
        <RewindButton label="Undo" target={{ case: "undo", value: true }} />
        <RewindButton label="Redo" target={{ case: "redo", value: true }} />
        {referee && (
          <RewindButton label="Rewind a turn" target={{ case: "toTurn", value: view.turn }} />
        )}
        {referee && <AdjustButton />}
        {referee && !about.seesEverything && <UnsealButton />}
        <DisputeButton label="Dispute this turn" subject={{ case: "turn", value: view.turn }} />
      </div>
      {referee && <FormList forms={overrides} seat="" />}
    </Section>
  );
}

function Corrections({ log }: { log: ShownEntry[] }) {
  const overrides =
    useForms("")
      .data?.filter((form) => form.override)
      .map(({ verb }) => verb) ?? [];
  const corrections = log
    .filter(
      (entry) => entry.replaces === 0n && (isCorrection(entry) || overrides.includes(entry.verb)),
    )
    .reverse();
  // One is unfolded at a time, the latest at first: each draws two maps.
  const [chosen, setChosen] = useState<bigint>();
  const unfolded = chosen ?? corrections[0]?.number;
  return (
    <Section title="Corrections">
      {corrections.map((entry) => {
        const moments = momentsAround(entry, log);
        return (
          <article key={entry.number} class="card">
            <EntryCard entry={entry} log={log} />
            {entry.number === unfolded ? (
              moments && <Change moments={moments} />
            ) : (
              <button type="button" class="link" onClick={() => setChosen(entry.number)}>
                Show before and after
              </button>
            )}
          </article>
        );
      })}
      {corrections.length === 0 && <p class="empty">Nothing has been corrected.</p>}
    </Section>
  );
}

export function DisputesPage({ route: [wanted] }: { route: string[] }) {
  const { api, campaign, head, live } = useCampaign();
  const log = useLog();
  const disputes = useQuery(
    (signal) =>
      allPages(
        (page) => api.disputes.listDisputes({ campaign, ...page }, { signal }),
        (page) => page.disputes,
      ),
    [head, live],
  );
  const rank = ({ id, ruling }: Dispute) => (id === wanted ? 0 : ruling ? 2 : 1);
  return (
    <Page title="Disputes and corrections" lead="All of it is public, with its reason.">
      <div class="columns">
        <Section title="Disputes">
          <Loaded query={disputes}>
            {(all) =>
              all.length === 0 ? (
                <p class="empty">No one has disputed anything.</p>
              ) : (
                all
                  .toReversed()
                  .sort((a, b) => rank(a) - rank(b))
                  .map((dispute) => (
                    <DisputeCard key={dispute.id} dispute={dispute} log={log.data ?? []} />
                  ))
              )
            }
          </Loaded>
        </Section>
        <CorrectionTools />
      </div>
      <Loaded query={log}>{(entries) => <Corrections log={entries} />}</Loaded>
    </Page>
  );
}
