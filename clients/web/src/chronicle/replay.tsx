// The campaign played again on the map or in the standings, an entry at a time.
import { useEffect, useRef, useState } from "preact/hooks";
import { Page, TableRole, type View } from "@muster/view_pb";
import { DisputeButton } from "../disputes/dispute-forms";
import { CampaignMap } from "../map/campaign-map";
import { Legend } from "../map/legend";
import { useCampaign } from "../shell/campaign";
import { rowsAround } from "../standings/ranks";
import { RankedRows } from "../standings/standings-table";
import { Scoreboard } from "../tabletop/scoreboard";
import { Refused } from "../ui/components";
import { rowsOf, tableOf } from "../view/rows";
import { turnName, turnWord } from "../view/turns";
import { EntryCard } from "./entry-card";
import { entryOn, ReplayControls, toStart } from "./replay-controls";
import { type Move, type ReplayPlace, useReplay } from "./use-replay";

const RANKS_SHOWN = 6;
const STEP_MS = 1100;

function Totals({ view }: { view: View }) {
  const { seat } = useCampaign();
  if (view.map?.places.length) return <Legend view={view} />;
  const standings = view.pages.includes(Page.STANDINGS) && tableOf(view, TableRole.STANDINGS);
  if (!standings || standings.rows.length === 0)
    return <Scoreboard view={view} title="Score at this entry" />;
  const ranks = rowsOf(standings);
  const runs = [ranks.slice(0, RANKS_SHOWN), rowsAround(ranks, seat, RANKS_SHOWN)];
  return <RankedRows table={standings} runs={runs} own={seat} />;
}

export function Replay(place: ReplayPlace) {
  const { view: now } = useCampaign();
  const { data: shown, loading, refusal, move } = useReplay(place);
  const [playing, setPlaying] = useState(false);
  const view = shown?.view ?? now;

  const latestMove = useRef(move);
  latestMove.current = move;
  useEffect(() => {
    if (!playing || loading) return undefined;
    const next = () =>
      shown && !shown.latest ? void latestMove.current(entryOn) : setPlaying(false);
    const timer = setTimeout(next, STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, loading, shown]);

  const toggle = () => {
    if (!playing && shown?.latest) void move(toStart);
    setPlaying(!playing);
  };
  const moveByHand = (to: Move) => {
    setPlaying(false);
    return move(to);
  };
  return (
    <section class="replay" aria-label="Replay">
      {!!view.map?.places.length && (
        <CampaignMap
          map={view.map}
          seats={view.seats}
          title={`The map after entry ${view.entry}`}
        />
      )}
      {shown && (
        <>
          <ReplayControls {...shown} playing={playing} onToggle={toggle} onMove={moveByHand} />
          <div class="replay-turn">
            <b>{turnName(view, shown.entry.turn)}</b>
            <DisputeButton
              label={`Dispute the ${turnWord(now).toLowerCase()}`}
              subject={{ case: "turn", value: shown.entry.turn }}
            />
          </div>
          <div aria-live={playing ? "off" : "polite"}>
            <EntryCard key={shown.entry.number} entry={shown.entry} />
          </div>
        </>
      )}
      <Refused refusal={refusal} />
      <Totals view={view} />
    </section>
  );
}
