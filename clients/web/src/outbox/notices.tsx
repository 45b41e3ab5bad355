// What is waiting in the outbox, and what became of each write that was late.
import { useContext, useEffect, useState } from "preact/hooks";
import { save } from "../api/files";
import { InvitationCard, linkTo } from "../setup/invitation-card";
import { capitalised, refusalText } from "../ui/text";
import { OutboxContext, useOutbox } from "./context";
import type { Item, Status } from "./outbox";
import "./outbox.css";
import { type ReplyOf, writeOf } from "./writes";

const WORDS: Record<Status, string> = {
  sending: "",
  waiting: "No answer yet. It is kept, and will be made once only.",
  stopped: "It will not be sent again, but it may have arrived.",
  made: "That order was made.",
  sent: "That order has now been sent.",
  refused: "That order was refused.",
  unsent: "That order was not made.",
};

/** What the form would have shown, had it still been open. */
function Reply({ kind, reply }: Item) {
  if (kind === "takeArchive") {
    const { file, name } = reply as ReplyOf<typeof kind>;
    return (
      <button type="button" onClick={() => save(file, name)}>
        Save the archive
      </button>
    );
  }
  if (kind === "createCampaign") {
    const { campaign, token } = reply as ReplyOf<typeof kind>;
    return (
      <>
        {token && (
          <ul>
            <InvitationCard who="You" link={linkTo(campaign, token)} />
          </ul>
        )}
        <a href={linkTo(campaign)}>Open the campaign</a>
      </>
    );
  }
  if (kind === "fork" || kind === "importArchive")
    return <a href={linkTo((reply as ReplyOf<typeof kind>).campaign?.id)}>Open the copy</a>;
  if (kind !== "createScenario") return null;
  const { scenario, invitations } = reply as ReplyOf<typeof kind>;
  return (
    <ul class="setup-cards">
      {invitations
        .filter(({ token }) => token)
        .map(({ title, token }) => (
          <InvitationCard key={token} who={capitalised(title)} link={linkTo(scenario?.id, token)} />
        ))}
    </ul>
  );
}

function Invitation({ request, reply }: Item) {
  const { member, token } = reply as ReplyOf<"invite">;
  return (
    <ul>
      <InvitationCard
        who={member?.name || (member?.id ?? "")}
        link={linkTo((request as { campaign: string }).campaign, token)}
      />
    </ul>
  );
}

function Notice({ item }: { item: Item }) {
  const outbox = useOutbox();
  const { kind, request, status, refusal, entries = [] } = item;
  return (
    <li class="outbox-item" data-status={status}>
      <div>
        <p>
          <b>{writeOf(kind).title(request)}:</b> {WORDS[status]}
        </p>
        {item.repeated && (
          <p>It was given twice, and counts once. To make it twice, give it again after OK.</p>
        )}
        {status === "waiting" && !item.stored && (
          <p>This browser would not store it, so keep this page open.</p>
        )}
        {refusal && refusal.reason !== "NO_ANSWER" && <p>{refusalText(refusal)}</p>}
        {entries.slice(0, 3).map(
          ({ summary }, index) =>
            summary && (
              <p key={index} class="quiet">
                {summary}
              </p>
            ),
        )}
        {item.reply && (kind === "invite" ? <Invitation {...item} /> : <Reply {...item} />)}
      </div>
      {status === "waiting" ? (
        <button type="button" onClick={() => outbox.stop(item)}>
          Stop trying
        </button>
      ) : (
        <button type="button" onClick={() => outbox.dismiss(item)}>
          OK
        </button>
      )}
    </li>
  );
}

/** Home has no outbox unless the owner is signed in. */
export function OutboxNotices() {
  const outbox = useContext(OutboxContext);
  const [, setChanges] = useState(0);
  useEffect(() => {
    const redraw = () => setChanges((count) => count + 1);
    redraw();
    return outbox?.subscribe(redraw);
  }, [outbox]);
  const shown = outbox?.items.filter(({ status }) => status !== "sending") ?? [];
  return (
    <section class="outbox" aria-label="Outbox" aria-live="polite">
      {shown.length > 0 && (
        <ul>
          {shown.map((item) => (
            <Notice key={item.id} item={item} />
          ))}
        </ul>
      )}
    </section>
  );
}
