// The log, newest first, beside a replay of it.
import { useEffect, useRef } from "preact/hooks";
import { Page } from "../ui/components";
import { DialogButton } from "../ui/dialog-button";
import { counted } from "../ui/text";
import { type ChronicleAddress, chronicleHref, useChronicleAddress } from "./address";
import { Bulletin } from "./bulletin";
import { EntryList } from "./entry-list";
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
      <EntryList found={found} />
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
