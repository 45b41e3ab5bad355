// A published campaign, kept up to date. The public may not hold a stream open, so it asks now and then.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import type { Api } from "../api/client";
import { isAccessDenied, refusalOf } from "../api/refusal";
import { pause } from "../api/retry";
import type { Campaign } from "../shell/campaign";

const ASK_AGAIN_MS = 10_000;

type Reading = Pick<Campaign, "about" | "view" | "head">;

interface State {
  reading?: Reading;
  refusal?: Refusal;
}

async function read(
  api: Api,
  campaign: string,
  before: Reading | undefined,
  signal: AbortSignal,
): Promise<Reading | undefined> {
  if (before) {
    const { head } = await api.ledger.getHead({ campaign }, { signal });
    if (head?.number === before.head) return before;
  }
  const about = await api.campaigns.getCampaign({ campaign }, { signal });
  const { view } = await api.play.getView({ campaign }, { signal });
  return view && { about, view, head: about.head?.number ?? 0n };
}

async function keepReading(
  api: Api,
  campaign: string,
  onState: (state: State) => void,
  signal: AbortSignal,
) {
  let reading: Reading | undefined;
  for (; !signal.aborted; await pause(ASK_AGAIN_MS, signal)) {
    if (document.hidden && reading) continue;
    try {
      reading = await read(api, campaign, reading, signal);
      onState({ reading });
    } catch (error) {
      if (isAccessDenied(error)) reading = undefined;
      onState({ reading, refusal: refusalOf(error) });
    }
  }
}

export function usePublished(api: Api, id: string): { campaign?: Campaign; refusal?: Refusal } {
  const [{ reading, refusal }, setState] = useState<State>({});
  useEffect(() => {
    const closing = new AbortController();
    void keepReading(api, id, setState, closing.signal);
    return () => closing.abort();
  }, [api, id]);
  const live = !refusal;
  const campaign = useMemo(
    () =>
      reading && {
        ...reading,
        ...{ api, live, campaign: id, referee: false, seat: "", news: [] },
        // Any of the entries that it has not seen may be a correction.
        revision: Number(reading.head),
      },
    [reading, api, live, id],
  );
  return campaign ? { campaign } : { refusal };
}
