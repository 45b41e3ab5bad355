// The campaign played again on the map or in the standings, an entry at a time.
import { useEffect, useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { Page, TableRole } from "@muster/view_pb";
import { pause } from "../api/retry";
import { Rolls } from "../art/dice";
import { Icon } from "../art/icons";
import { Legend } from "../map/legend";
import { CampaignMap } from "../map/campaign-map";
import { Scoreboard } from "../tabletop/scoreboard";
import { useCampaign } from "../shell/campaign";
import { EntryLink } from "./entry-card";
import { useQuery } from "../ui/hooks";
import { RankedRows } from "../standings/standings-table";
import { rowsAround } from "../standings/ranks";
import { rowsOf, tableOf } from "../view/rows";
import { turnWord } from "../view/turns";
import { Refused } from "../ui/components";

const RANKS_SHOWN = 6;
const STEP_MS = 1100;
/** A slider that is being dragged asks the server only when it pauses. */
const LINGER_MS = 50;

/** `steps` are the play entries that stand. */
export function Replay({ steps }: { steps: ShownEntry[] }) {
  const { api, campaign, view: now, seat } = useCampaign();
  // Unset, it follows the campaign.
  const [chosen, setChosen] = useState<number>();
  const [playing, setPlaying] = useState(false);
  const last = steps.length - 1;
  const index = Math.min(chosen ?? last, last);
  const entry = steps[index];
  const then = useQuery(
    async (signal) => {
      if (!entry || index === last) return now;
      await pause(LINGER_MS, signal);
      return (
        await api.play.getView(
          { campaign, at: { kind: { case: "entry", value: entry.number } } },
          { signal },
        )
      ).view;
    },
    [entry?.number, index === last && now],
  );
  const view = then.data ?? now;

  useEffect(() => {
    if (!playing || then.loading) return undefined;
    const timer = setTimeout(
      () => (index < last ? setChosen(index + 1) : setPlaying(false)),
      STEP_MS,
    );
    return () => clearTimeout(timer);
  }, [playing, then.loading, index, last]);

  const toggle = () => {
    if (!playing && index === last) setChosen(0);
    setPlaying(!playing);
  };
  const slide = (to: number) => {
    setPlaying(false);
    setChosen(to === last ? undefined : to);
  };
  if (!entry) return null;
  const standings = view.pages.includes(Page.STANDINGS)
    ? tableOf(view, TableRole.STANDINGS)
    : undefined;
  const ranks = rowsOf(standings);
  return (
    <section class="replay" aria-label="Replay">
      {!!view.map?.places.length && (
        <CampaignMap
          map={view.map}
          seats={view.seats}
          title={`The map after entry ${view.entry}`}
        />
      )}
      <div class="replay-controls">
        <button
          type="button"
          class="icon-button primary"
          aria-label={playing ? "Pause" : "Play the campaign"}
          onClick={toggle}
        >
          <Icon name={playing ? "pause" : "play"} />
        </button>
        <input
          type="range"
          min={0}
          max={last}
          value={index}
          aria-label="Replay"
          aria-valuetext={`${turnWord(now)} ${entry.turn}, entry ${entry.number}`}
          onInput={(event) => slide(event.currentTarget.valueAsNumber)}
        />
        <b>
          {turnWord(now)} {entry.turn}
        </b>
      </div>
      <Refused refusal={then.refusal} />
      {view.map?.places.length ? (
        <Legend view={view} />
      ) : standings?.rows.length ? (
        <RankedRows
          table={standings}
          runs={[ranks.slice(0, RANKS_SHOWN), rowsAround(ranks, seat, RANKS_SHOWN)]}
          own={seat}
        />
      ) : (
        <Scoreboard view={view} title="Score at this entry" />
      )}
      <p>
        <EntryLink number={entry.number} /> {entry.summary}
      </p>
      <Rolls rolls={entry.rolls} typedBy={entry.typists} most={4} />
    </section>
  );
}
