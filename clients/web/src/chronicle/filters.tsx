// The chronicle's search and filters, and what they ask of the log.
import { allPages } from "../api/client";
import { useCampaign } from "../shell/campaign";
import { Labelled } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { actorName, seatName } from "../ui/text";
import type { ChronicleAddress } from "./address";
import type { Listing } from "./latest-entries";
import { isVoid } from "./log";
import { SearchField } from "./search-field";
import { TurnPicker } from "./turn-picker";

const ENTRIES_AT_A_TIME = 40;

const KINDS: ({ id: string; title: string } & Partial<Listing>)[] = [
  { id: "", title: "Everything" },
  { id: "standing", title: "What stands", selection: { withVoid: false } },
  { id: "dice", title: "Dice", keep: ({ rolls }) => rolls.length > 0 },
  {
    id: "points",
    title: "Points moved",
    keep: ({ events }) => events.some(({ postings }) => postings.length > 0),
  },
  {
    id: "corrections",
    title: "Corrections",
    selection: { withVoid: false, onlyCorrections: true },
  },
  { id: "void", title: "What is void", keep: isVoid },
];

export function listingFor({ search, turn, seat, member, only }: ChronicleAddress): Listing {
  const { selection, keep } = KINDS.find(({ id }) => id === only) ?? {};
  return {
    selection: {
      withVoid: true,
      turn: turn ? Number(turn) : undefined,
      ...{ search, seat, member, ...selection },
    },
    atATime: ENTRIES_AT_A_TIME,
    keep,
  };
}

/** Each member's id and name, in the order of the names. */
function useMembers(): string[][] {
  const { api, campaign, revision, view, news } = useCampaign();
  const joined = news.findLast(({ record }) =>
    ["invited", "admitted"].includes(record?.kind.case ?? ""),
  );
  const members = useQuery(
    (signal) =>
      allPages(
        (page) => api.members.listMembers({ campaign, ...page }, { signal }),
        (page) => page.members,
      ),
    [api, revision, joined],
  );
  const named = (members.data ?? [])
    .filter(({ openInvitation, waiting }) => !openInvitation && !waiting)
    .map(({ id, name, role, seat }) => ({
      id,
      name: name || actorName(view.seats, { role, seat, name }),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  return [...named.map(({ id, name }) => [id, name]), ["owner", "The server's owner"]];
}

interface Props {
  address: ChronicleAddress;
  onChange: (changes: Partial<ChronicleAddress>) => void;
}

export function Filters({ address, onChange }: Props) {
  const { seats } = useCampaign().view;
  const members = useMembers();
  const menu = (title: string, key: keyof ChronicleAddress, options: string[][]) => (
    <Labelled title={title}>
      <select
        value={address[key]}
        onChange={(event) => onChange({ [key]: event.currentTarget.value })}
      >
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </Labelled>
  );
  return (
    <div class="filters" role="search">
      <SearchField
        title="Search"
        value={address.search}
        onSearch={(search) => onChange({ search })}
      />
      <TurnPicker value={address.turn} blank="All" onPick={(turn) => onChange({ turn, at: "" })} />
      {menu("By", "seat", [
        ["", "Anyone"],
        ...seats.map(({ id }) => [id, seatName(seats, id)]),
        ["referee", "Referee"],
      ])}
      {menu("Member", "member", [["", "Anyone"], ...members])}
      {menu(
        "Show",
        "only",
        KINDS.map(({ id, title }) => [id, title]),
      )}
    </div>
  );
}
