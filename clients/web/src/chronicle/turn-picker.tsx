// A menu of the turns so far.
import type { View } from "@muster/view_pb";
import { useCampaign } from "../shell/campaign";
import { Labelled } from "../ui/components";
import { turnName, turnWord } from "../view/turns";

/** In order. Open play has no time before its first turn. */
export function turnsOf({ turn, openPlay }: View): number[] {
  const first = openPlay ? Math.min(turn, 1) : 0;
  return Array.from({ length: turn - first + 1 }, (_, later) => first + later);
}

interface Props {
  /** A turn's number, or empty for `blank`. */
  value: string;
  blank?: string;
  onPick: (turn: string) => void;
}

export function TurnPicker({ value, blank, onPick }: Props) {
  const { view } = useCampaign();
  const turns = turnsOf(view).reverse();
  // A link may name a turn that a rewind has since taken away.
  if (value && !turns.includes(Number(value))) turns.unshift(Number(value));
  return (
    <Labelled title={turnWord(view)}>
      <select value={value} onChange={(event) => onPick(event.currentTarget.value)}>
        {blank && <option value="">{blank}</option>}
        {turns.map((turn) => (
          <option key={turn} value={turn}>
            {turnName(view, turn)}
          </option>
        ))}
      </select>
    </Labelled>
  );
}
