// What an entry changed, on the map and in the books.
import type { ShownEntry } from "@muster/log_pb";
import { BeforeAndAfter } from "../corrections/before-and-after";
import { useCampaign } from "../shell/campaign";
import { Loaded } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { readerOf } from "./log-reader";
import { momentsAround } from "./moments";

export function Change({ entry }: { entry: ShownEntry }) {
  const open = useCampaign();
  const { api, campaign } = open;
  const change = useQuery(
    async (signal) => {
      const moments = await momentsAround(readerOf(open), entry, signal);
      if (!moments) return {};
      const [before, after] = moments.map((value) => ({ kind: { case: "entry" as const, value } }));
      const [{ comparison }, { view }] = await Promise.all([
        api.play.compare({ campaign, before, after }, { signal }),
        api.play.getView({ campaign, at: before }, { signal }),
      ]);
      return { comparison, view };
    },
    [api, entry.number],
  );
  return (
    <Loaded query={change}>
      {({ comparison, view }) =>
        comparison && view && <BeforeAndAfter change={comparison} before={view} />
      }
    </Loaded>
  );
}
