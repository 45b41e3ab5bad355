// The log, newest first, beside a replay of it.
import { useEffect, useRef } from "preact/hooks";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page, Section } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { counted } from "../ui/text";
import { runsOf } from "../view/rows";
import { turnName } from "../view/turns";
import { type ChronicleAddress, chronicleHref, useChronicleAddress } from "./address";
import { Bulletin } from "./bulletin";
import { EntryCard } from "./entry-card";
import { EntryPage } from "./entry-page";
import { Filters, listingFor } from "./filters";
import { Replay } from "./replay";
import { useEntries } from "./use-entries";

function countOf(found: number, hasMore: boolean): string {
  if (!hasMore) return counted(found, "entry", "entries");
  return found > 0
    ? `The latest ${counted(found, "entry", "entries")}`
    : "None in the latest entries";
}

interface Props {
  address: ChronicleAddress;
  onChange: (changes: Partial<ChronicleAddress>) => void;
}

function Entries({ address, onChange }: Props) {
  const { view } = useCampaign();
  const found = useEntries(chronicleHref({ ...address, at: "" }), listingFor(address));

  // On a phone the replay comes first, and would hide the search that someone has come back to.
  const list = useRef<HTMLDivElement>(null);
  const cameToSearch = useRef(!!(address.search || address.seat || address.member || address.only));
  const arrived = !!found.data;
  useEffect(() => {
    if (!arrived || !cameToSearch.current || !list.current) return;
    cameToSearch.current = false;
    if (list.current.getBoundingClientRect().top > innerHeight / 2) list.current.scrollIntoView();
  }, [arrived]);

  return (
    <div class="stack" ref={list}>
      <Filters {...{ address, onChange }} />
      <p class="quiet" role="status">
        {found.data && countOf(found.data.length, !!found.more)}
      </p>
      <Loaded query={found}>
        {(all) => (
          <div aria-busy={found.loading}>
            {runsOf(all, ({ turn }) => turn).map(([turn, entries]) => (
              <Section key={entries.at(-1)?.number} title={turnName(view, turn)}>
                <ol class="entry-list">
                  {entries.map((entry) => (
                    <li key={entry.number}>
                      <EntryCard entry={entry} />
                    </li>
                  ))}
                </ol>
              </Section>
            ))}
          </div>
        )}
      </Loaded>
      {found.more && (
        <button type="button" onClick={found.more}>
          Show earlier entries
        </button>
      )}
    </div>
  );
}

function Chronicle() {
  const [address, onChange] = useChronicleAddress();
  const bulletin = (
    <DialogButton label="Bulletin" wide>
      {() => <Bulletin />}
    </DialogButton>
  );
  return (
    <Page
      title="Chronicle"
      lead="Everything that was done, by whom, and how the dice fell. No entry is ever deleted."
      tools={bulletin}
    >
      <div class="columns">
        <Replay at={address.at} turn={address.turn} onMove={(at) => onChange({ at })} />
        <Entries {...{ address, onChange }} />
      </div>
    </Page>
  );
}

export function ChroniclePage({ route: [entry = ""] }: { route: string[] }) {
  return /^\d{1,18}$/.test(entry) ? (
    <EntryPage key={entry} number={BigInt(entry)} />
  ) : (
    <Chronicle />
  );
}
