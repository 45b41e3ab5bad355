// An entry's dice: a few in sight, and any more folded away with the sentence for each.
import { useState } from "preact/hooks";
import type { Roll } from "@muster/dice_pb";
import type { ShownEvent } from "@muster/log_pb";
import { TableRole } from "@muster/view_pb";
import { Rolls } from "../art/dice";
import { useCampaign } from "../shell/campaign";
import { counted } from "../ui/text";
import { tableOf } from "../view/rows";
import { nameOnMap } from "./order-words";
import "./entry.css";

const DICE_IN_SIGHT = 6;

interface Props {
  rolls: Roll[];
  typists?: { name: string }[];
  events?: ShownEvent[];
  /** With more dice than this, all are folded away. */
  most?: number;
}

/** A roll's label is made of ids. Each gives way to its name, and a battle's, which the entry tells of, goes. */
function NamedRolls({ rolls, typists }: Pick<Props, "rolls" | "typists">) {
  const { view } = useCampaign();
  const battles = tableOf(view, TableRole.BATTLES)?.rows ?? [];
  const named = rolls.map((roll) => ({
    ...roll,
    subject: (roll.subject || roll.label)
      .split(" / ")
      .filter((part) => !battles.some(({ key }) => key === part))
      .map((part) => nameOnMap(view, part) ?? part)
      .join(" / "),
  }));
  return <Rolls rolls={named} typedBy={typists} />;
}

export function EntryRolls({ rolls, typists = [], events = [], most = DICE_IN_SIGHT }: Props) {
  const [open, setOpen] = useState(false);
  const count = rolls.reduce((sum, { faces }) => sum + faces.length, 0);
  const details = events.filter(({ detail, sentence }) => detail && sentence);
  const dice = <NamedRolls {...{ rolls, typists }} />;
  const folded = count > most;
  return (
    <>
      {!folded && dice}
      {(folded || details.length > 0) && (
        <details class="entry-rolls" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>
            {folded
              ? `The ${counted(count, "die", "dice")}${details.length > 0 ? ", one by one" : ""}`
              : "Step by step"}
          </summary>
          {open && details.length > 0 && (
            <ol aria-label="Step by step">
              {details.map(({ sentence }, index) => (
                <li key={index}>{sentence}</li>
              ))}
            </ol>
          )}
          {open && folded && dice}
        </details>
      )}
    </>
  );
}
