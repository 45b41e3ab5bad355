// Complaints and rulings, the referee's ways to put things right, and what each correction changed.
import { useState } from "preact/hooks";
import type { Dispute } from "@muster/dispute_pb";
import { Change } from "../chronicle/change";
import { EntryCard } from "../chronicle/entry-card";
import { isCorrection } from "../chronicle/log";
import { turnsOf } from "../chronicle/turn-picker";
import { useEntries } from "../chronicle/use-entries";
import { AdjustButton } from "../corrections/adjust";
import { RewindButton } from "../corrections/rewind";
import { UnsealButton } from "../corrections/unseal";
import { isOpen, useForms } from "../forms/offers";
import { FormList } from "../now/now-page";
import { href } from "../shell/address";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page, Section } from "../ui/components";
import { useFirstFew } from "../ui/long-list";
import { turnWord } from "../view/turns";
import { DisputeCard } from "./dispute-card";
import { DisputeButton } from "./dispute-forms";
import { useDisputes } from "./use-disputes";

const DISPUTES_AT_FIRST = 10;
const CORRECTIONS_AT_A_TIME = 10;

function CorrectionTools() {
  const { referee, seat, view, about } = useCampaign();
  const overrides = useForms("").data?.filter((form) => form.override && isOpen(form)) ?? [];
  const word = turnWord(view).toLowerCase();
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
        <DisputeButton
          label={`Dispute this ${word}`}
          subject={{ case: "turn", value: view.turn }}
        />
        {turnsOf(view).length > 1 && (
          <DisputeButton
            label={`Dispute an earlier ${word}`}
            subject={{ case: "turn", value: view.turn - 1 }}
          />
        )}
      </div>
      {referee && <FormList forms={overrides} seat="" />}
    </Section>
  );
}

/** `overrides` are the verbs that correct. A referee's other commands, such as pairing players, do not. */
function Corrections({ overrides }: { overrides: string[] }) {
  const corrections = useEntries(overrides.join(), {
    selection: { onlyCorrections: true },
    atATime: CORRECTIONS_AT_A_TIME,
    keep: (entry) => isCorrection(entry) || overrides.includes(entry.verb),
  });
  // One is unfolded at a time, the latest at first: each draws two maps.
  const [chosen, setChosen] = useState<bigint>();
  const unfolded = chosen ?? corrections.data?.[0]?.number;
  return (
    <>
      <Loaded query={corrections}>
        {(entries) =>
          entries.map((entry) => (
            <article key={entry.number} class="card">
              <EntryCard entry={entry} />
              {entry.number === unfolded ? (
                <Change entry={entry} />
              ) : (
                <button type="button" class="link" onClick={() => setChosen(entry.number)}>
                  Show before and after
                </button>
              )}
            </article>
          ))
        }
      </Loaded>
      {corrections.more ? (
        <button type="button" onClick={corrections.more}>
          Show earlier corrections
        </button>
      ) : (
        corrections.data?.length === 0 && <p class="empty">Nothing has been corrected.</p>
      )}
    </>
  );
}

function Disputes({ all, wanted }: { all: Dispute[]; wanted?: string }) {
  const rank = ({ id, ruling }: Dispute) => (id === wanted ? 0 : ruling ? 2 : 1);
  const ranked = all.toReversed().sort((a, b) => rank(a) - rank(b));
  const { shown, more } = useFirstFew(ranked, DISPUTES_AT_FIRST);
  if (all.length === 0) return <p class="empty">No one has disputed anything.</p>;
  return (
    <>
      {shown.map((dispute) => (
        <DisputeCard key={dispute.id} dispute={dispute} />
      ))}
      {more}
    </>
  );
}

export function DisputesPage({ route: [wanted] }: { route: string[] }) {
  return (
    <Page title="Disputes and corrections" lead="All of it is public, with its reason.">
      <div class="columns">
        <Section title="Disputes">
          <Loaded query={useDisputes()}>{(all) => <Disputes {...{ all, wanted }} />}</Loaded>
        </Section>
        <CorrectionTools />
      </div>
      <Section title="Corrections">
        <Loaded query={useForms("")}>
          {(forms) => (
            <Corrections
              overrides={forms.filter((form) => form.override).map(({ verb }) => verb)}
            />
          )}
        </Loaded>
      </Section>
    </Page>
  );
}
