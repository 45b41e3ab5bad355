// The replay's slider, with a mark for each turn, and its buttons.
import { useEffect, useRef, useState } from "preact/hooks";
import type { ShownEntry } from "@muster/log_pb";
import { Icon } from "../art/icons";
import { useCampaign } from "../shell/campaign";
import { turnName, turnWord } from "../view/turns";
import { turnsOf } from "./turn-picker";
import type { Move } from "./use-replay";
import "./replay.css";

/** A slider that is being dragged asks the server only when it pauses. */
const LINGER_MS = 80;
const MOST_MARKS = 60;
const MOST_NUMBERS = 10;

export const toStart: Move = (timeline) => timeline.startOf(0);
export const entryOn: Move = (timeline, from) => timeline.after(from);
const entryBack: Move = (timeline, from) => timeline.before(from);
const turnOn: Move = (timeline, from) => timeline.startOf(from.turn + 1);
const turnBack: Move = (timeline, from) => timeline.turnBefore(from);

const KEYS: Partial<Record<string, Move>> = {
  ArrowLeft: entryBack,
  ArrowDown: entryBack,
  ArrowRight: entryOn,
  ArrowUp: entryOn,
  PageDown: turnBack,
  PageUp: turnOn,
  Home: toStart,
  End: (timeline) => timeline.latest(),
};

/** Each turn has an equal share of the slider. In a long campaign only some are marked and numbered. */
function TurnMarks({ turns }: { turns: number[] }) {
  const markEvery = Math.ceil(turns.length / MOST_MARKS);
  const numberEvery = markEvery * Math.ceil(turns.length / markEvery / MOST_NUMBERS);
  return (
    <svg class="turn-marks" aria-hidden="true">
      {turns.map((turn, index) => {
        const x = `${(100 * index) / turns.length}%`;
        const numbered = turn > 0 && turn % numberEvery === 0;
        return (
          turn % markEvery === 0 && (
            <g key={turn}>
              <line x1={x} x2={x} y2={numbered ? 8 : 5} />
              {numbered && (
                <text x={x} y="20">
                  {turn}
                </text>
              )}
            </g>
          )
        );
      })}
    </svg>
  );
}

interface Props {
  entry: ShownEntry;
  /** In turns: 3.5 is halfway through turn 3. */
  position: number;
  playing: boolean;
  onToggle: () => void;
  onMove: (move: Move) => Promise<void>;
}

export function ReplayControls({ entry, position, playing, onToggle, onMove }: Props) {
  const { view } = useCampaign();
  const turns = turnsOf(view);
  const word = turnWord(view).toLowerCase();

  // The thumb stays under the finger until it is let go and the replay has caught up.
  const [dragged, setDragged] = useState<{ to: number; from: bigint; held: boolean }>();
  const timer = useRef<ReturnType<typeof setTimeout>>();
  useEffect(() => () => clearTimeout(timer.current), []);
  const drag = (to: number, held: boolean) => {
    setDragged({ to, from: entry.number, held });
    clearTimeout(timer.current);
    timer.current = setTimeout(() => void onMove((timeline) => timeline.atPosition(to)), LINGER_MS);
  };
  if (dragged && !dragged.held && dragged.from !== entry.number) setDragged(undefined);

  const step = (label: string, move: Move, drawing: string) => (
    <button
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      onClick={() => void onMove(move)}
    >
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={drawing} />
      </svg>
    </button>
  );
  return (
    <div class="replay-controls">
      <input
        type="range"
        min={turns[0]}
        max={view.turn + 1}
        step="any"
        value={dragged?.to ?? position}
        aria-label="Replay"
        aria-valuetext={`${turnName(view, entry.turn)}, entry ${entry.number}`}
        onInput={(event) => drag(event.currentTarget.valueAsNumber, true)}
        onChange={(event) => drag(event.currentTarget.valueAsNumber, false)}
        onKeyDown={(event) => {
          const move = !event.altKey && !event.metaKey && KEYS[event.key];
          if (!move) return;
          event.preventDefault();
          void onMove(move);
        }}
      />
      <TurnMarks turns={turns} />
      <div class="replay-steps">
        {step(`Back one ${word}`, turnBack, "M18 6l-6 6 6 6M11 6l-6 6 6 6")}
        {step("Back one entry", entryBack, "M15 6l-6 6 6 6")}
        <button
          type="button"
          class="icon-button primary"
          aria-label={playing ? "Pause" : "Play the campaign"}
          onClick={onToggle}
        >
          <Icon name={playing ? "pause" : "play"} />
        </button>
        {step("Forward one entry", entryOn, "M9 6l6 6-6 6")}
        {step(`Forward one ${word}`, turnOn, "M6 6l6 6-6 6M13 6l6 6-6 6")}
      </div>
    </div>
  );
}
