// A poster for the shop's wall. It is drawn from a spectator's view, whoever prints it.
import { readBalances } from "../books/balances";
import { fingerprintOf } from "../proof/chain";
import { LoopbackWarning } from "../setup/invitation-card";
import { useCampaign } from "../shell/campaign";
import { Loaded, Page } from "../ui/components";
import { useQuery } from "../ui/hooks";
import { Poster } from "./poster";

export function PosterPage() {
  const open = useCampaign();
  const { api, campaign, about } = open;
  const fingerprint = fingerprintOf(about.head);
  const sheet = useQuery(
    async (signal) => {
      // All at one entry, so that the fingerprint is that of these very totals.
      const at = { kind: { case: "entry" as const, value: open.head } };
      const [{ view }, balances] = await Promise.all([
        api.play.getView({ campaign, at, seenBy: "spectator" }, { signal }),
        readBalances(open, signal, at.kind),
      ]);
      return { view, balances, fingerprint };
    },
    [fingerprint.hash, open.live],
  );
  return (
    <Page
      title="Poster"
      lead="For the wall. It shows nothing secret."
      tools={
        <button type="button" class="primary" onClick={() => print()}>
          Print
        </button>
      }
    >
      <p class="notice poster-notice">
        <LoopbackWarning />
      </p>
      <Loaded query={sheet}>
        {({ view, ...rest }) => view && <Poster view={view} {...rest} />}
      </Loaded>
    </Page>
  );
}
