// A view that lists one seat's things, which a large campaign's usual view may leave out.
import { type Table, TableRole, type View } from "@muster/view_pb";
import { type Campaign, useCampaign } from "../shell/campaign";
import { type Query, useQuery } from "../ui/hooks";

const isCutShort = ({ role, rowsLeftOut }: Table) =>
  rowsLeftOut > 0n && (role === TableRole.THINGS || role === TableRole.SECRET_VALUES);

async function readThings({ api, campaign, view }: Campaign, seat: string, signal: AbortSignal) {
  if (seat) return (await api.play.getView({ campaign, thingsOf: seat }, { signal })).view ?? view;
  // Nobody's things can be asked for only with everyone else's.
  const whole = async (table: Table) =>
    (await api.play.getView({ campaign, table: table.key }, { signal })).view?.tables[0] ?? table;
  const tables = view.tables.map(async (table) => (isCutShort(table) ? whole(table) : table));
  return { ...view, tables: await Promise.all(tables) };
}

/** `seat` is empty for the things that are nobody's. */
export function useViewOfThings(seat: string): Query<View> {
  const campaign = useCampaign();
  const { view } = campaign;
  const listed = (!!seat && seat === campaign.seat) || !view.tables.some(isCutShort);
  const read = useQuery(
    async (signal) => (listed ? undefined : readThings(campaign, seat, signal)),
    [view, seat, listed],
  );
  return listed ? { data: view, loading: false } : (read as Query<View>);
}
