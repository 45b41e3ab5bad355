// Where the replay stands, and moving it.
import { useMemo, useRef, useState } from "preact/hooks";
import type { Refusal } from "@muster/error_pb";
import type { ShownEntry } from "@muster/log_pb";
import { refusalOf } from "../api/refusal";
import { useCampaign } from "../shell/campaign";
import { useQuery } from "../ui/hooks";
import { readerOf } from "./log-reader";
import { Timeline } from "./timeline";

/** Finds the step to go to. With none, the replay stays where it is. */
export type Move = (timeline: Timeline, from: ShownEntry) => Promise<ShownEntry | undefined>;

export interface ReplayPlace {
  /** An entry's number. Without it the replay is at the start of `turn`, or else follows play. */
  at: string;
  turn: string;
  onMove: (at: string) => void;
}

export function useReplay({ at, turn, onMove }: ReplayPlace) {
  const open = useCampaign();
  const { api, campaign, view: now } = open;
  const reader = readerOf(open);
  const timeline = useMemo(() => new Timeline(reader, now.turn), [reader, now]);
  const locate = async () => {
    if (at) return (await timeline.at(BigInt(at))) ?? timeline.startOf(0);
    return turn ? timeline.startOf(Number(turn)) : timeline.latest();
  };
  const isLatest = async ({ number }: ShownEntry) => number === (await timeline.latest())?.number;

  const shown = useQuery(
    async (signal) => {
      const entry = await locate();
      if (!entry) return undefined;
      const latest = await isLatest(entry);
      const then = { kind: { case: "entry" as const, value: entry.number } };
      const [position, { view = now }] = await Promise.all([
        latest ? now.turn + 1 : timeline.positionOf(entry),
        latest ? { view: now } : api.play.getView({ campaign, at: then }, { signal }),
      ]);
      return { entry, view, position, latest };
    },
    [timeline, at, turn],
  );

  // Each move starts where the one before it ends, so that quick presses all count.
  const moving = useRef<Promise<ShownEntry | undefined>>();
  const [refusal, setRefusal] = useState<Refusal>();
  const move = async (find: Move) => {
    const step = (moving.current ?? locate()).then(
      async (from) => from && ((await find(timeline, from)) ?? from),
    );
    moving.current = step;
    try {
      const to = await step;
      const follows = !to || (!turn && (await isLatest(to)));
      if (moving.current === step) onMove(follows ? "" : String(to.number));
      setRefusal(undefined);
    } catch (error) {
      setRefusal(refusalOf(error));
    }
    if (moving.current === step) moving.current = undefined;
  };
  return { ...shown, refusal: shown.refusal ?? refusal, move };
}
