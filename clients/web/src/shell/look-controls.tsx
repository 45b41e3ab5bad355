// Starting a look as a seat, and the banner that ends it.
import { useState } from "preact/hooks";
import { Labelled } from "../ui/components";
import { seatName } from "../ui/text";
import { parseAddress } from "./address";
import { Unsent } from "./link-list";
import { setLook, SPECTATOR } from "./look";
import { useSession } from "./session";
import { arriveAgain } from "./sign-in";

function lookAs(token: string, seenBy: string | undefined) {
  setLook(parseAddress(location).campaign, token, seenBy);
  arriveAgain();
}

export function StopLookingButton({ token }: { token: string }) {
  return (
    <button type="button" onClick={() => lookAs(token, undefined)}>
      Stop looking
    </button>
  );
}

export function LookBanner() {
  const { token, about, seenBy } = useSession();
  if (!seenBy) return null;
  const viewer = about.seats.find(({ id }) => id === seenBy)?.name ?? "a spectator";
  return (
    <section class="look-banner" aria-label="Looking as someone else">
      <div>
        <p>
          <b>Looking as {viewer}.</b> Nothing can be sent.
        </p>
        <Unsent token={token} until="when you stop" />
      </div>
      <StopLookingButton token={token} />
    </section>
  );
}

/** For a referee. A sealed one may look only as their own seat, or as a spectator. */
export function LookForm({ onDone }: { onDone: () => void }) {
  const { token, about, seenBy } = useSession();
  const [viewer, setViewer] = useState(seenBy ?? SPECTATOR);
  const seats = about.seats.filter(({ id }) => about.seesEverything || id === about.caller?.seat);
  const onSubmit = (event: SubmitEvent) => {
    event.preventDefault();
    onDone();
    lookAs(token, viewer);
  };
  return (
    <form class="stack" onSubmit={onSubmit}>
      <p class="quiet">
        Every page then shows only what they may see, and nothing can be sent.
        {seats.length < about.seats.length &&
          " To look as another side, first press Unseal on the Disputes page."}
      </p>
      <div class="row">
        <Labelled title="Look as">
          <select value={viewer} onChange={(event) => setViewer(event.currentTarget.value)}>
            <option value={SPECTATOR}>A spectator</option>
            {seats.map(({ id }) => (
              <option key={id} value={id}>
                {seatName(seats, id)}
              </option>
            ))}
          </select>
        </Labelled>
        <button>Look</button>
      </div>
    </form>
  );
}
